"""A limit on how often something may happen."""

from collections import deque

import trio


class Rate:
    def __init__(self, count: int, seconds: float) -> None:
        self._times: deque[float] = deque(maxlen=count)
        self._seconds = seconds

    def allows(self) -> bool:
        """Whether it may happen now. If so, it is counted."""
        now = trio.current_time()
        if len(self._times) == self._times.maxlen and now - self._times[0] < self._seconds:
            return False
        self._times.append(now)
        return True
