"""A progress bar on a terminal, which leaves nothing behind."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, float], None]]:
    """Yields what to tell how much is done, and of how much. A total of 0 takes the bar away."""
    bar = Progress(console=Console(stderr=True), transient=True)
    task = bar.add_task(label)

    def show(done: float, total: float) -> None:
        bar.update(task, completed=done, total=total)
        is_wanted = bool(total) and sys.stderr.isatty()
        if is_wanted and not bar.live.is_started:
            bar.start()
            bar.console.show_cursor()  # Ctrl-Z would leave the shell without one.
        elif bar.live.is_started and not is_wanted:
            bar.stop()

    try:
        yield show
    finally:
        show(0, 0)
