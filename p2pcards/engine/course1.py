"""Format 1: a hand belongs to one lineup. A successor cites the last completed hand, and deals afresh."""

from typing import Any

from p2pcards.engine.course import Course
from p2pcards.engine.dealer import Dealer
from p2pcards.engine.deck import exchange_keys
from p2pcards.engine.phase import Phase
from p2pcards.engine.step import Rounds
from p2pcards.engine.succession import Plan, Successor, Successor1
from p2pcards.rules.hand import Hand


class Course1(Course):
    miscited = "wrong-hand-cited"

    @property
    def mark(self) -> int:
        return self._score.completed

    @property
    def is_at_gate(self) -> bool:
        return self.phase is Phase.PREPARING and len(self.key_lineups) == self._score.seats - 1

    def successor(self, absent: tuple[int, ...], plan: Plan) -> Successor1:
        if plan == "finish":
            raise ValueError("in format 1 no hand outlives its lineup")
        return Successor1(self._score.completed, self._score.totals, absent, plan == "end")

    def objection(self, successor: Successor) -> str | None:
        return "after-the-end" if self.is_stopped and not successor.final else None

    def advance(self, values: dict[int, Any], head: bytes) -> None:
        before = self._score.completed
        super().advance(values, head)
        if self._score.completed > before:
            self.cited = head

    def _follow(self, successor: Successor) -> None:
        someone_left = not set(successor.absent) <= set(self.absent)
        if self.hand and self.is_in_play:
            self._void(self.hand, successor.absent)
        # Honest logs may differ in how much of a broken hand they hold, and must still agree that it is void.
        elif someone_left and self.phase is Phase.PREPARING:
            self._void(Hand(self._score), successor.absent)
        self._seat(successor)
        self._run(self._rest_of_match())

    def _next_hand(self) -> Rounds[None]:
        keys = yield from exchange_keys(range(self._score.seats))
        self.phase, self.hand = Phase.PLAYING, Hand(self._score)
        yield from Dealer(self.hand, keys, self._checks).play()
        self._record_dealing()
