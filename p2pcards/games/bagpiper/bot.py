"""Bagpiper: cover cheaply, declare only to save a turn, and leave the next player a card it can't cover."""

from collections.abc import Hashable
from math import comb
from random import Random

from p2pcards.cards import Card, Suit
from p2pcards.games.bagpiper.covering import covers
from p2pcards.rules.bot import Bot
from p2pcards.rules.moves import Move
from p2pcards.rules.view import SeatView, View

_LONG_HAND = 400
"""Events. In a longer hand the same cards are going round, and the bot starts to vary its play."""


class SmartBagpiper(Bot):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._played: dict[Hashable, list[Move]] = {}

    def choose(self, view: View) -> Move:
        # Never the same answer to the same position while there is another, since repeating it draws.
        position = view.hand, view.pile("pile"), tuple(seat.count for seat in view.seats)
        played = self._played.setdefault(position, [])
        moves = [move for move in view.moves if move not in played] or list(view.moves)
        if self.is_careless(view):
            move = self.random.choice([move for move in moves if move.verb != "pick"] or moves)
        else:
            move = max(moves, key=lambda move: self._worth(view, move))
        played.append(move)
        return move

    def is_careless(self, view: View) -> bool:
        return len(view.history) > _LONG_HAND and self.random.random() < 0.3

    def chance_stuck(self, view: View, other: SeatView, top: Card) -> float:
        """The chance that the other seat can't cover this card, from what it was seen to pick up."""
        wanted = covers(top, _trumps(other))
        if not wanted.isdisjoint(other.known):
            return 0
        hidden = other.count - len(other.known)
        return comb(len(view.unseen - wanted), hidden) / comb(len(view.unseen), hidden)

    def _worth(self, view: View, move: Move) -> float:
        assert view.seat is not None
        pile = view.pile("pile")
        if move.verb == "pick":
            return -100 - (move.number or 0)
        (card,) = move.cards
        if move.verb == "declare":
            # Worse than any cover, since a declared player who is stuck takes the whole pile.
            saves = pile and not covers(pile[-1], card.suit).isdisjoint((*view.hand, card))
            return -50 if saves else -200
        trumps = view.aside[0].suit if view.aside else _trumps(view.seats[view.seat])
        suited = [held for held in view.hand if held.suit == card.suit]
        cost = card.rank + 9 * (card.suit == trumps)
        if move.verb == "cover":
            return -cost - 4 * (card == max(suited))
        others = view.seats[view.seat + 1 :] + view.seats[: view.seat]
        other = next(seat for seat in others if seat.count)
        burden = 4 + len(pile) + 12 / other.count
        return len(suited) - cost + burden * self.chance_stuck(view, other, card)


class EasyBagpiper(SmartBagpiper):
    """Forgets what the others picked up, and mostly plays without thinking."""

    def is_careless(self, view: View) -> bool:
        return self.random.random() < 0.7

    def chance_stuck(self, view: View, other: SeatView, top: Card) -> float:
        return 0


def _trumps(seat: SeatView) -> Suit | None:
    mark = seat.marks.get("trumps")
    return mark if isinstance(mark, Suit) else None
