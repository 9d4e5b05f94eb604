"""Counts the lineups that open while play gets no further, so that nobody can open them for ever."""

from collections import Counter
from collections.abc import Collection

MOST_LINEUPS = 16
"""How many a laptop signs unasked for one request: for each player's restarts, and for all other causes."""


class Repeats:
    def __init__(self) -> None:
        self.request = 0
        """Rises when play gets further than it has been, or goes on with other players."""
        self._seating: object = None
        self._furthest = 0, 0
        self._lineup = b""
        self._causes: Collection[int | None] = ()
        self._opened = Counter[int | None]()

    def allows(self, restarted: int | None = None) -> bool:
        """Whether there may be another lineup, for that player's restart or for some other cause."""
        return self._opened[restarted] < MOST_LINEUPS

    def note(
        self, seating: object, progress: tuple[int, int], lineup: bytes, restarted: Collection[int]
    ) -> None:
        if lineup != self._lineup:
            self._opened.update(self._causes or [None])
        if seating != self._seating or progress > self._furthest:
            self.request, self._seating, self._furthest = self.request + 1, seating, progress
            self._opened.clear()
        self._lineup, self._causes = lineup, [player for player in restarted if self.allows(player)]
