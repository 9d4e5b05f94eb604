"""Keeping a laptop awake while others play through it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def staying_awake(shows_table: bool) -> Iterator[None]:
    """Where the system won't, nothing happens. `shows_table` keeps the screen on too."""
    over = threading.Event()

    def hold() -> None:
        # In a thread of its own, because asking can be slow, and Windows ties the request to the thread.
        with suppress(Exception):
            from wakepy import keep

            with (keep.presenting if shows_table else keep.running)(on_fail="pass"):
                over.wait()

    threading.Thread(target=hold, daemon=True).start()
    try:
        yield
    finally:
        over.set()
