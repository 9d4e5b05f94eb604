"""Checking several logs at once, a core for each. Most of the work is libsodium's, so threads will do."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import suppress
from io import BytesIO
from typing import BinaryIO

from p2pcards.engine.report import Report
from p2pcards.errors import Problem
from p2pcards.storage.unpack import Unpacked
from p2pcards.storage.verify import verify_log

_COPIED = 2**22
"""Bytes. A log is open only until the next is asked for, so a longer one holds up those after it."""
_TICK = 0.1


class _Job:
    def __init__(self, name: str, log: BinaryIO | Problem, pool: ThreadPoolExecutor) -> None:
        self.name, self.progress, self.is_wanted = name, (0, 0), True
        self.report = pool.submit(self._verify, log)

    def _verify(self, log: BinaryIO | Problem) -> Report:
        return Report("unreadable", log) if isinstance(log, Problem) else verify_log(log, self._note)

    def _note(self, done: int, size: int) -> None:
        if not self.is_wanted:
            raise CancelledError
        self.progress = done, size


def reports(logs: Iterable[Unpacked], show: Callable[[int, int], None]) -> Iterator[tuple[str, Report]]:
    """In the order given. `show` is told how far the next has come, and (0, 0) once it is done."""
    cores, jobs = os.cpu_count() or 1, deque[_Job]()

    def finish_all_but(left: int) -> Iterator[tuple[str, Report]]:
        while len(jobs) > left:
            while wait([jobs[0].report], _TICK).not_done:
                show(*jobs[0].progress)
            show(0, 0)
            yield jobs[0].name, jobs.popleft().report.result()

    with ThreadPoolExecutor(cores) as pool:
        try:
            for name, log in logs:
                own = log if isinstance(log, Problem) else _copy_if_short(log)
                jobs.append(_Job(name, own or log, pool))
                yield from finish_all_but(cores - 1 if own else 0)
            yield from finish_all_but(0)
        finally:
            for job in jobs:  # or Ctrl-C would wait for them
                job.is_wanted = False


def _copy_if_short(log: BinaryIO) -> BinaryIO | None:
    with suppress(OSError):
        start, end = log.tell(), log.seek(0, os.SEEK_END)
        log.seek(start)
        if 0 <= end - start <= _COPIED:
            return BytesIO(log.read(end - start))
    return None
