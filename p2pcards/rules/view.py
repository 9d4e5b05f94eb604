"""The table as one seat sees it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from p2pcards.cards import Card
from p2pcards.rules.events import Event
from p2pcards.rules.layout import Mark, Spread
from p2pcards.rules.moves import Move


class SeatView(Struct, frozen=True):
    count: int
    """Cards in the hand."""
    known: tuple[Card, ...]
    """Those of them that everyone saw enter it."""
    aside: int
    marks: Mapping[str, Mark]


class PileView(Struct, frozen=True):
    name: str
    seat: int | None
    spread: Spread
    cards: tuple[Card, ...]
    """Bottom first."""
    played_by: tuple[int | None, ...]


class Prompt(Struct, frozen=True):
    """A decision that the seat owes."""

    kind: Literal["choose", "pass", "race"]
    name: str
    """The question: a key in the language files, or a plain sentence."""
    moves: tuple[Move, ...]
    """The legal moves. There is always one."""
    offered: Sequence[Move] = ()
    """Every move that the rules offer, whatever the hand."""
    rule: str = ""
    automatic: bool = False


class View(Struct, frozen=True):
    game: str
    rules: Mapping[str, str]
    seat: int | None
    """None for an onlooker."""
    hand_number: int
    dealer: int | None
    totals: tuple[int, ...]
    hand: tuple[Card, ...]
    """The seat's cards, sorted."""
    aside: tuple[Card, ...]
    seats: tuple[SeatView, ...]
    stock: int
    piles: tuple[PileView, ...]
    marks: Mapping[str, Mark]
    unseen: frozenset[Card]
    """The cards that are face down somewhere else: in the stock, or with another seat."""
    history: tuple[Event, ...]
    """This hand's events."""
    prompt: Prompt | None

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal moves, if the seat owes one."""
        return self.prompt.moves if self.prompt else ()

    def pile(self, name: str, seat: int | None = None) -> tuple[Card, ...]:
        """A pile's cards, bottom first."""
        return next((pile.cards for pile in self.piles if (pile.name, pile.seat) == (name, seat)), ())
