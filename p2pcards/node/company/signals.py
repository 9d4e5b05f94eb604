"""Pausing the table, and nudging whoever is awaited. Both travel in statuses, so none is ever lost."""

from collections.abc import Collection, Mapping

import trio

from p2pcards.node.company.messages import Pause, Status
from p2pcards.node.company.rate import Rate
from p2pcards.node.state import Nudge

NUDGE_EVERY = 5.0
_PAUSES_MISSED = 1000
"""A count that leaps further is ignored, or it could be set so high that nobody can raise it."""


class Signals:
    def __init__(self, me: int) -> None:
        self.pause = Pause(0, me)
        self.nudges = 0
        """How many this player has given."""
        self.nudge: Nudge | None = None
        """The last that this player got, for as long as they are awaited."""
        self._me = me
        self._heard: dict[int, int] = {}
        self._nudges_got = 0
        self._giving, self._getting = Rate(1, NUDGE_EVERY), Rate(1, NUDGE_EVERY / 2)
        self._pauser_seen = trio.current_time()

    @property
    def paused_by(self) -> int | None:
        return self.pause.seat if self.pause.count % 2 else None

    @property
    def pauser_missed_for(self) -> float:
        return trio.current_time() - self._pauser_seen

    def set_paused(self, paused: bool) -> None:
        """Anyone may lift anyone's pause."""
        if paused != (self.paused_by is not None):
            self.pause = Pause(self.pause.count + 1, self._me)

    def give_nudge(self) -> None:
        self.nudges += self._giving.allows()

    def hear(self, statuses: Mapping[int, Status], seated: Collection[int], is_awaited: bool) -> None:
        """`statuses` are of those on this branch. A watcher can nudge, but can't pause."""
        for player, status in statuses.items():
            is_later = 0 < status.pause.count - self.pause.count <= _PAUSES_MISSED
            is_crossed = status.pause.count == self.pause.count and status.pause.seat < self.pause.seat
            if player in seated and status.pause.seat in seated and (is_later or is_crossed):
                self.pause = status.pause
            if (
                status.nudges > self._heard.get(player, status.nudges)
                and is_awaited
                and self._getting.allows()
            ):
                self._nudges_got += 1
                self.nudge = Nudge(self._nudges_got, player)
            self._heard[player] = status.nudges
        if not is_awaited:
            self.nudge = None
        if self.paused_by in (None, self._me, *statuses):
            self._pauser_seen = trio.current_time()
