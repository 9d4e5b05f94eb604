"""What the table asks of a dealer. Each request names the reply that it expects."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from p2pcards.cards import Card
from p2pcards.rules.events import Hidden
from p2pcards.rules.moves import Move

RACE_LIMIT = 10_000
"""Milliseconds. A seat that hasn't reacted by then is given this time."""


class Shuffle(Struct, frozen=True):
    """Reply: the cards, face down in a secret order."""

    cards: tuple[Card, ...]


class Deal(Struct, frozen=True):
    """Reply: each card of the stock in a form that only its new holder can read."""

    cards: list[Hidden]
    holders: Sequence[int]


class TurnUp(Struct, frozen=True):
    """Reply: the faces of these cards of the stock."""

    cards: list[Hidden]


class Choose(Struct, frozen=True):
    """Reply: a `Chosen` for each seat. Several seats choose without knowing each other's choice."""

    offers: Mapping[int, Sequence[Move]]
    prompt: str
    rule: str
    automatic: bool
    if_redrawn: Mapping[int, Sequence[Move]] = {}
    """What replaces a seat's offer if its cards are redrawn before it has chosen."""


class Pick(Struct, frozen=True):
    """Each seat puts the card that it will pass first. Reply: a `Chosen` for each seat."""

    seats: Sequence[int]
    instead: Sequence[Move]


class Pass(Struct, frozen=True):
    """Each giver passes its first card. Reply: by giver, the card as only its receiver can read it."""

    receivers: Mapping[int, int]


class Race(Struct, frozen=True):
    """Reply: by seat, its time in milliseconds, or None if it reacted before the signal."""

    seats: Sequence[int]
    looks_like_pass: bool


class Chosen(Struct, frozen=True):
    move: Move | None
    """None for a card picked in secret."""
    hidden: Sequence[Hidden]
    """The face-down cards that remain where the move took its cards from, in their new order."""


Request = Shuffle | Deal | TurnUp | Choose | Pick | Pass | Race


def waits_for_player(request: Request) -> bool:
    """Whether the request is a move, and not something that happens by itself."""
    return not request.automatic if isinstance(request, Choose) else isinstance(request, Pick | Race)


T = TypeVar("T")
Play = Generator[Request, Any, T]
"""A stretch of play that ends with a value. Run it with `yield from`."""
