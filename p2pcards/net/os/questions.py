"""When to ask the network for adverts."""

from math import inf

FIRST_PAUSE, LONGEST_PAUSE = 1.0, 20.0
"""RFC 6762 lets the pause double up to an hour, but a network can come back with no sign on this laptop."""


class Questions:
    def __init__(self) -> None:
        self._asked_at = -inf
        self._pause = FIRST_PAUSE
        self._next_pause = FIRST_PAUSE

    def begin_again(self) -> None:
        """For a new search. It still keeps its distance from the last question."""
        self._pause = self._next_pause = FIRST_PAUSE

    def is_due(self, now: float) -> bool:
        """If so, it counts as asked."""
        if now < self._asked_at + self._pause:
            return False
        self._asked_at, self._pause = now, self._next_pause
        self._next_pause = min(2 * self._pause, LONGEST_PAUSE)
        return True
