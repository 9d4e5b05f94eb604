"""Counts what happens while play gets no further, so that nobody can make it happen for ever."""

from collections import Counter
from collections.abc import Mapping

MOST_LINEUPS = 16
"""That a laptop opens unasked for one request."""
MOST_RESTARTS = 8
"""Of one player, that are believed for one request. Each makes every laptop sign again."""


class Repeats:
    def __init__(self) -> None:
        self.request = 0
        """Rises when play gets further than it has been, or goes on with other players."""
        self.nonces: dict[int, bytes] = {}
        """By player: that of its latest run that is believed."""
        self._seating: object = None
        self._furthest = 0, 0
        self._lineups: set[bytes] = set()
        self._restarts = Counter[int]()

    @property
    def are_too_many(self) -> bool:
        return len(self._lineups) > MOST_LINEUPS

    def note(
        self, seating: object, progress: tuple[int, int], lineup: bytes, nonces: Mapping[int, bytes]
    ) -> None:
        if seating != self._seating or progress > self._furthest:
            self.request, self._seating, self._furthest = self.request + 1, seating, progress
            self._lineups.clear()
            self._restarts.clear()
        self._lineups.add(lineup)
        for player, nonce in nonces.items():
            if nonce != self.nonces.get(player) and self._restarts[player] < MOST_RESTARTS:
                self.nonces[player] = nonce
                self._restarts[player] += 1
