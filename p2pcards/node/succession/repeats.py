"""Counts the lineups that open while play gets no further, so that nobody can open them for ever."""

MOST_LINEUPS = 16
"""How many a laptop signs unasked for one request."""


class Repeats:
    def __init__(self) -> None:
        self.request = 0
        """Rises when play gets further than it has been, or goes on with other players."""
        self._seating: object = None
        self._furthest = 0, 0
        self._lineups: set[bytes] = set()

    @property
    def are_too_many(self) -> bool:
        return len(self._lineups) > MOST_LINEUPS

    def note(self, seating: object, progress: tuple[int, int], lineup: bytes) -> None:
        if seating != self._seating or progress > self._furthest:
            self.request, self._seating, self._furthest = self.request + 1, seating, progress
            self._lineups.clear()
        self._lineups.add(lineup)
