"""Who sits at a lineup: the match's first, or a successor that goes on without some of its players."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta

from p2pcards.engine.codec import Message
from p2pcards.engine.terms import MAX_SEATS, Count, SeatNumber, Terms
from p2pcards.rules.score import Score

Seats = Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_SEATS)]
Plan = Literal["finish", "redeal", "end"]
"""What a successor does with the hand in play: goes on with it, deals it again, or ends the match."""


class Successor1(Message, frozen=True, tag="successor"):
    """The body of every entry in a successor's first round, in format 1. It cites the last completed hand."""

    hands: Count
    """Completed so far."""
    totals: Annotated[tuple[int, ...], Meta(max_length=MAX_SEATS)]
    absent: Seats
    """The players for whom bots sit in, in seat order. Anyone else of the first lineup is present."""
    final: bool
    """Whether the match ends here, with the scores so far."""

    @staticmethod
    def of(mark: int, score: Score, absent: tuple[int, ...], plan: Plan) -> "Successor1":
        if plan == "finish":
            raise ValueError("in format 1 no hand outlives its lineup")
        return Successor1(score.completed, score.totals, absent, plan == "end")

    @property
    def mark(self) -> int:
        return self.hands

    @property
    def plan(self) -> Plan:
        return "end" if self.final else "redeal"


Successor = Successor1


def may_be_absent(terms: Terms, absent: tuple[int, ...]) -> bool:
    """Whether these are some, and not all, of the match's players, in order."""
    return list(absent) == sorted(set(absent)) and set(absent) < set(terms.players.values())


def runners(terms: Terms, absent: Collection[int]) -> tuple[int, ...]:
    """For each seat, the seat of the player who signs for it.

    The first player present takes over the seats of the absent, and their bots.
    """
    players = terms.players
    stand_in = min(set(players.values()).difference(absent))
    owners = (players[seat.key] for seat in terms.seats)
    return tuple(stand_in if owner in absent else owner for owner in owners)
