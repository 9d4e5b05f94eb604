"""Output that never holds the program up. A console stops taking it while text is selected, or on Ctrl-S."""

import io
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from queue import Queue
from typing import Any, TextIO, cast

_MOST_WRITES = 100_000
"""Hours of play. Past that, the program waits after all."""


class _Spool:
    def __init__(self) -> None:
        self.writes: Queue[tuple[TextIO, str] | None] = Queue(_MOST_WRITES)
        self.error: OSError | None = None

    def run(self) -> None:
        while write := self.writes.get():
            stream, text = write
            try:
                stream.write(text)
                stream.flush()
            except OSError as error:
                self.error = error
            finally:
                self.writes.task_done()


class _Spooled(io.TextIOBase):
    def __init__(self, spool: _Spool, stream: TextIO) -> None:
        self.spool = spool
        self._stream = stream

    @property
    def encoding(self) -> Any:  # type: ignore[override]
        return self._stream.encoding

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError("only text is written")
        if self.spool.error:
            raise self.spool.error
        self.spool.writes.put((self._stream, text))
        return len(text)


def drain() -> None:
    """Waits until all has been written."""
    if isinstance(sys.stdout, _Spooled):
        sys.stdout.spool.writes.join()


@contextmanager
def spooling() -> Iterator[None]:
    """A thread writes both streams, in order. Leaving waits until all has been written."""
    spool = _Spool()
    out, err = (cast(TextIO, _Spooled(spool, stream)) for stream in (sys.stdout, sys.stderr))
    writer = threading.Thread(target=spool.run, daemon=True)
    writer.start()
    try:
        with redirect_stdout(out), redirect_stderr(err):
            yield
    finally:
        spool.writes.put(None)
        writer.join()
    if spool.error:
        raise spool.error
