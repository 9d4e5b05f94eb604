"""Ctrl-Z gives the shell its own screen back, and `fg` the game's."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress

import trio
from rich.console import Console


async def follow_job_control(console: Console, drain: Callable[[], None], redraw: Callable[[], None]) -> None:
    if sys.platform == "win32":
        return
    import termios

    while True:
        with trio.open_signal_receiver(signal.SIGTSTP, signal.SIGCONT) as gestures:
            received = await anext(gestures)
        # Nothing here awaits, so no other task draws on the shell's screen.
        if received == signal.SIGTSTP:
            console.set_alt_screen(False)
            drain()
            signal.raise_signal(signal.SIGTSTP)
        with suppress(termios.error):
            termios.tcdrain(console.file.fileno())  # After `bg`, this stops the program again until `fg`.
        console.set_alt_screen(True)
        redraw()
