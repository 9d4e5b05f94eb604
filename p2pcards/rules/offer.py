"""Moves that are offered together, prepared so that the legal ones are quick to find."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from operator import attrgetter

from msgspec import structs

from p2pcards.cards import DECK, Card
from p2pcards.rules.conditions import Holds, Lacks
from p2pcards.rules.moves import REACT, Move

Places = frozenset[tuple[int | str | None, int | None]]
"""The `to` and the `target` of some moves."""

Sieve = tuple[Move, int, int, int, bool]
"""A move; as bits, the cards that matter to it, those of them that must be held, and cards of which one must
be; and whether that says all, or its conditions must still be asked."""

_PLACES, _FACE_DOWN, _UP_TO = attrgetter("to", "target"), attrgetter("face_down"), attrgetter("up_to")
_ALWAYS = 1
_BIT = {card: 2 << number for number, card in enumerate(DECK)}
_ASIDE = len(DECK)
"""How far the bits of set-aside cards are shifted."""


class OfferedMoves(tuple[Move, ...]):
    """Games offer the same moves over and over, so what follows from them is worked out once."""

    places: Places
    has_face_down: bool
    is_plain: bool
    """Whether no move leaves a number or cards to the mover, or is a false start."""
    sieves: list[Sieve]

    @staticmethod
    def of(moves: Iterable[Move], sieves: list[Sieve] | None = None) -> "OfferedMoves":
        offer = OfferedMoves(moves)
        offer.places = frozenset(map(_PLACES, offer))
        offer.has_face_down = any(map(_FACE_DOWN, offer))
        offer.is_plain = not offer.has_face_down and set(map(_UP_TO, offer)) == {None} and REACT not in offer
        offer.sieves = list(map(sieve, offer)) if sieves is None else sieves
        return offer


def legal_moves(offered: Iterable[Move], hand: Collection[Card], aside: Collection[Card]) -> tuple[Move, ...]:
    """Those of the moves whose cards are held, and whose conditions are met.

    Each can be made as it is: one that leaves the cards to the mover is given the lowest.
    """
    moves = offered if isinstance(offered, OfferedMoves) else OfferedMoves.of(offered)
    held = _ALWAYS
    for card in hand:
        held |= _BIT[card]
    for card in aside:
        held |= _BIT[card] << _ASIDE
    legal = [
        move
        for move, looked_at, wanted, one_of, is_all in moves.sieves
        if held & looked_at == wanted
        and held & one_of
        and (is_all or not move.unmet(aside if move.aside else hand))
    ]
    return tuple(_with_lowest_cards(legal, hand) if moves.has_face_down else legal)


def sieve(move: Move) -> Sieve:
    shift = _ASIDE if move.aside else 0
    wanted, lacked, one_of, is_all = sum(_BIT[card] for card in set(move.cards)) << shift, 0, _ALWAYS, True
    for condition in move.needs:
        if isinstance(condition, Lacks):
            lacked |= _bits(condition.cards) << shift
        elif isinstance(condition, Holds) and one_of == _ALWAYS:
            one_of = _bits(condition.cards) << shift
        else:
            is_all = False
    return move, wanted | lacked, wanted, one_of, is_all and not wanted & lacked


@lru_cache(maxsize=1024)
def _bits(cards: frozenset[Card]) -> int:
    return sum(_BIT[card] for card in cards)


def _with_lowest_cards(moves: Iterable[Move], hand: Collection[Card]) -> Iterable[Move]:
    for move in moves:
        if move.face_down is None:
            yield move
        elif (fewest := move.face_down[0]) <= len(hand):
            sizes = fewest, min(move.face_down[1], len(hand))
            yield structs.replace(move, cards=tuple(sorted(hand)[:fewest]), face_down=sizes)
