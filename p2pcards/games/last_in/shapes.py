"""What a seat's play says about the shape of its hand: how many cards it has of each suit."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product
from math import comb

from p2pcards.cards import Suit

Shape = tuple[int, ...]

_PLACE = {suit: place for place, suit in enumerate(Suit)}


class Shapes:
    """Weighs every shape by how well it explains the play so far, if the seat plays any legal card."""

    def __init__(self, cards: int) -> None:
        self._weights = dict.fromkeys(_shapes_of(cards), 1.0)

    def forget(self) -> None:
        """The seat's cards were redrawn, so only their number is known."""
        self._weights = dict.fromkeys(_shapes_of(sum(next(iter(self._weights)))), 1.0)

    def gain(self, suits: Iterable[Suit]) -> None:
        """The seat gets a card of one of these suits."""
        weights: defaultdict[Shape, float] = defaultdict(float)
        for place in map(_PLACE.__getitem__, suits):
            for shape, weight in self._weights.items():
                weights[_changed(shape, place, 1)] += weight * (shape[place] + 1)
        self._weights = weights

    def play(self, suit: Suit, led: Suit | None) -> None:
        place, items = _PLACE[suit], self._weights.items()
        if suit == led:
            # With more of the suit to choose from, this very card was less likely.
            self._weights = {_changed(s, place, -1): weight / s[place] for s, weight in items if s[place]}
        else:
            possible = [(s, weight) for s, weight in items if led is None or not s[_PLACE[led]]]
            self._weights = {_changed(s, place, -1): weight for s, weight in possible if s[place]}

    def answers(self, unseen: Mapping[Suit, int], trumps: Suit) -> dict[Suit, tuple[float, float]]:
        """For each suit that might be led, the chances that the seat follows, and that it trumps instead."""
        ways = [[comb(unseen[suit], held) for held in range(8)] for suit in Suit]
        clubs, diamonds, hearts, spades = ways
        total, void, ruff = 0.0, [0.0] * 4, [0.0] * 4
        for shape, weight in self._weights.items():
            weight *= clubs[shape[0]] * diamonds[shape[1]] * hearts[shape[2]] * spades[shape[3]]
            total += weight
            for place, held in enumerate(shape):
                if not held:
                    void[place] += weight
                    ruff[place] += weight * shape[_PLACE[trumps]] / sum(shape)
        return {suit: (1 - void[place] / total, ruff[place] / total) for suit, place in _PLACE.items()}


@cache
def _shapes_of(cards: int) -> list[Shape]:
    return [shape for shape in product(range(cards + 1), repeat=4) if sum(shape) == cards]


@cache
def _changed(shape: Shape, place: int, by: int) -> Shape:
    return (*shape[:place], shape[place] + by, *shape[place + 1 :])
