"""Lines from standard input, with the moment at which each was entered.

The terminal stays in line mode, so there is nothing to restore, and Windows needs no code of its own.
"""

import io
import sys
from time import perf_counter
from typing import NamedTuple

import trio

from p2pcards.engine.terms import tidy

_LONGEST = 1000


class Line(NamedTuple):
    text: str
    entered: float
    """By `perf_counter`."""


class Keyboard:
    def __init__(self) -> None:
        self.is_person = sys.stdin is not None and sys.stdin.isatty()
        """False for a pipe or a file, whose lines wait for a prompt each."""
        self._send, self._receive = trio.open_memory_channel[Line](0)

    async def run(self) -> None:
        with self._send:
            while line := await trio.to_thread.run_sync(_read, abandon_on_cancel=True):
                await self._send.send(line)

    async def line(self) -> Line | None:
        """None at the end of input. Cancelling it loses nothing."""
        return await anext(self._receive, None)


def _read() -> Line | None:
    if sys.stdin is None:
        return None
    # Unbuffered, because Python can't exit while a waiting thread holds a buffer's lock.
    buffer = sys.stdin.buffer
    try:
        data = (buffer.raw if isinstance(buffer, io.BufferedReader) else buffer).readline(_LONGEST)
    except OSError:
        return None
    entered = perf_counter()
    text = data.decode(sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig", errors="replace")
    return Line(tidy(text, _LONGEST), entered) if data else None
