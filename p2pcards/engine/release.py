"""Releasing the stock: a seat gives its shares of every card still to come, and its key is needed no more.

Those cards stay secret for as long as one other seat's layer is on them.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from p2pcards.cards import Card
from p2pcards.crypto.elgamal import Ciphertext
from p2pcards.crypto.group import Point
from p2pcards.crypto.shares import check_shares, prove_shares
from p2pcards.engine.deck_steps import Shares
from p2pcards.engine.faces import card_with
from p2pcards.engine.report import Checks
from p2pcards.engine.secrets import Secrets
from p2pcards.engine.step import Breach, Place, Step, refused_as
from p2pcards.rules.bot import Answer


class Released(NamedTuple):
    shown: list[Card]
    shares: list[Point]
    """Of the cards to come."""


@dataclass
class ReleaseStep(Step[Shares, Released]):
    """Each seat takes its layer off its own hidden cards, which shows them, and off the cards to come."""

    body = Shares
    survives = releases = True
    keys: Mapping[int, Point]
    hidden: Mapping[int, Sequence[Ciphertext]]
    """For each seat that owes an entry."""
    to_come: Sequence[Ciphertext]

    def __post_init__(self) -> None:
        self.owed = sorted(self.hidden)

    def make(self, place: Place, secrets: Secrets, answer: Answer) -> Shares:
        return Shares(prove_release(place, secrets, [*self.hidden[place.seat], *self.to_come]))

    def check(self, place: Place, body: Shares, checks: Checks) -> Released:
        own = self.hidden[place.seat]
        shares = check_release(place, self.keys[place.seat], [*own, *self.to_come], body.proof)
        checks.cards += len(own)
        faces = (card.b - share for card, share in zip(own, shares, strict=False))
        return Released([*map(card_with, faces)], shares[len(own) :])

    def shown_to(self) -> Collection[int]:
        return self.owed if self.to_come and len(self.owed) == len(self.keys) else ()


def prove_release(place: Place, secrets: Secrets, cards: Sequence[Ciphertext]) -> bytes:
    return prove_shares(place.context("release"), secrets.pair, cards) if cards else b""


def check_release(place: Place, key: Point, cards: Sequence[Ciphertext], proof: bytes) -> list[Point]:
    if not cards:
        if proof:
            raise Breach("bad-encoding")
        return []
    with refused_as("bad-share"):
        return check_shares(place.context("release"), key, cards, proof)
