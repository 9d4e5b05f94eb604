"""The rounds that handle the deck: keys, shuffles, and taking layers off cards."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from p2pcards.cards import Card
from p2pcards.crypto.elgamal import Ciphertext
from p2pcards.crypto.group import IDENTITY, Point
from p2pcards.engine.deck_steps import KeyStep, ShareStep, ShuffleStep
from p2pcards.engine.faces import encrypted
from p2pcards.engine.report import Checks
from p2pcards.engine.step import Rounds
from p2pcards.rules.events import Hidden
from p2pcards.rules.hand import Hand
from p2pcards.rules.requests import Shuffle
from p2pcards.rules.score import Score


def exchange_keys(seats: Iterable[int], taken: Collection[Point] = ()) -> Rounds[dict[int, Point]]:
    """A fresh key from each of these seats in turn."""
    keys: dict[int, Point] = {}
    for seat in seats:
        keys |= yield KeyStep([seat], (*taken, *keys.values()))
    return keys


def shuffle(cards: Sequence[Card], keys: Mapping[int, Point]) -> Rounds[list[Ciphertext]]:
    """The cards under the table's key, in an order that no seat knows. One card alone stays as it is."""
    deck, table_key, shufflers = encrypted(cards), sum(keys.values(), IDENTITY), sorted(keys)
    for seat in shufflers if len(deck) > 1 else ():
        deck = (yield ShuffleStep([seat], table_key, deck, shufflers))[seat]
    return deck


def shuffle_ahead(score: Score, keys: Mapping[int, Point]) -> Rounds[list[list[Ciphertext]]]:
    """The replies to the shuffles that the next hand will start with."""
    # On a copy of the score, since even a hand that ends here must not count before it has begun.
    rehearsal, stocks = Hand(score.copy()), []
    while isinstance(rehearsal.request, Shuffle):
        stocks.append((yield from shuffle(rehearsal.request.cards, keys)))
        rehearsal.answer(stocks[-1])
    return stocks


def remove_layers(
    hidden: Sequence[Hidden], holders: Sequence[int | None], keys: Mapping[int, Point], checks: Checks
) -> Rounds[list[Ciphertext]]:
    """Cards of the stock, without any seat's layer but their holder's."""
    cards = encrypted(hidden)
    step = ShareStep(keys, cards, holders)
    shares = (yield step) if step.owed else {}
    for of_seat in shares.values():
        for index, share in of_seat.items():
            cards[index] = Ciphertext(cards[index].a, cards[index].b - share)
    checks.cards += len(cards)
    return cards
