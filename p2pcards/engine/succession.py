"""Who sits at a lineup: the match's first, or a successor that goes on without some of its players."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta

from p2pcards.engine.codec import Message
from p2pcards.engine.terms import MAX_SEATS, Count, SeatNumber, Terms

Seats = Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_SEATS)]


class Successor(Message, frozen=True, tag="successor"):
    """The body of every entry in a successor's first round."""

    hands: Count
    """Completed so far."""
    totals: Annotated[tuple[int, ...], Meta(max_length=MAX_SEATS)]
    absent: Seats
    """The players for whom bots sit in, in seat order. Anyone else of the first lineup is present."""
    final: bool
    """Whether the match ends here, with the scores so far."""

    def suits(self, terms: Terms) -> bool:
        """Whether the absent are some, and not all, of the match's players."""
        return list(self.absent) == sorted(set(self.absent)) and set(self.absent) < set(
            terms.players.values()
        )


def runners(terms: Terms, absent: Collection[int]) -> tuple[int, ...]:
    """For each seat, the seat of the player who signs for it.

    The first player present takes over the seats of the absent, and their bots.
    """
    players = terms.players
    stand_in = min(set(players.values()).difference(absent))
    owners = (players[seat.key] for seat in terms.seats)
    return tuple(stand_in if owner in absent else owner for owner in owners)
