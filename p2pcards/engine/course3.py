"""Format 3: as format 2, but a player can leave for good, and entries of an unfinished round can stand.

A seat with no stake holds no key: none in a hand if it is out of the match, and none once it has retired.
"""

from p2pcards.engine.course2 import Course2
from p2pcards.engine.succession import Plan, Successor, Successor3


class Course3(Course2):
    releases = True

    @property
    def out(self) -> frozenset[int]:
        return self._score.out

    @property
    def staked(self) -> frozenset[int]:
        if self.hand and self.is_in_play:
            return frozenset(self._needed) - self.hand.layout.retired
        return super().staked - self.out

    def successor(self, absent: tuple[int, ...], plan: Plan) -> Successor3:
        return Successor3(self.mark, self._score.completed, self._score.totals, absent, plan, (), (), b"")

    def objection(self, successor: Successor) -> str | None:
        if not {*self.left, *successor.left} <= set(successor.absent):
            return "left-for-good"
        stayers = sorted(set(self._terms.players.values()).difference(successor.absent))
        renewed = [player for player, _ in successor.nonces]
        if renewed != [player for player in stayers if player in renewed]:
            return "bad-opening"
        return super().objection(successor)
