"""A leaver, with its key and the whole log, learns nothing from a recovery about the hand of a stayer."""

from contextlib import nullcontext
from unittest.mock import patch

import pytest

from p2pcards import Move
from p2pcards.crypto.elgamal import KeyPair
from p2pcards.crypto.group import ONE
from p2pcards.engine.codec import decode
from p2pcards.engine.deck_steps import ShuffleStep
from p2pcards.engine.faces import face
from p2pcards.engine.move_steps import MoveStep
from p2pcards.engine.recovery import Sifted, SiftStep
from tests.engine.test_secrecy import mixing_turned_off
from tests.support.games.small_games import CARDS, small_game
from tests.support.logs.table import Table, seeded_chance

DECK = CARDS[:4]
HONEST, LEAVER = 1, 2


def _script(table):
    yield from table.shuffle(DECK)
    yield from table.deal([HONEST, LEAVER])
    yield from table.choose(0, [Move("knock")])


class Spied(Table):
    """The stand-in helps the spy: it neither shuffles nor blinds, for itself or for the leaver's seat."""

    def __init__(self, hands, careless):
        super().__init__(small_game(_script, recovers=True), 3, hands=hands, format=2, cuts=False)
        self.careless, self.rows = careless, None

    def order(self, seat, cards):
        return None

    def honest(self, seat):
        step = self.chain.step
        if seat == HONEST and not (isinstance(step, self.careless) and self.chain.absent):
            return super().honest(seat)
        unblinded = patch.object(KeyPair, "generate", lambda: KeyPair(ONE))
        with unblinded if isinstance(step, SiftStep) else nullcontext(), mixing_turned_off():
            return super().honest(seat)

    def guesses_right(self):
        hands, old_key = self.reach(MoveStep).cards(), self.secrets[LEAVER].pair.secret
        self.follow("finish", LEAVER).reach(SiftStep).go_on(2)
        chain = self.chain
        rows = chain.step.check(
            chain.place(LEAVER), decode(self.honest(LEAVER).entry().body, Sifted), chain.checks
        )
        *deck, held = rows
        possible = [card for card in DECK if card not in hands[LEAVER]]
        read = [card for card in possible if face(card) in (held.b, held.decrypt(old_key))]
        by_place = [
            card for card, row in zip(DECK, deck, strict=True) if row.b == held.b and card in possible
        ]
        self.play(until=lambda: chain.hand.request is None)
        self.follow("finish")
        return [*read, *by_place, *possible][0] == hands[HONEST][0]


def hits(hands, careless=()):
    with seeded_chance(0):
        table = Spied(hands, careless)
        return sum(table.guesses_right() for _ in range(hands))


def test_the_spy_does_no_better_than_guessing():
    # A guess is right one time in three. Chance alone scores 20 of 30 less than once in four thousand.
    assert hits(30) < 20


@pytest.mark.parametrize("careless", [ShuffleStep, SiftStep])
def test_if_the_stayer_does_not_shuffle_or_does_not_blind_the_same_spy_sees_its_card(careless):
    assert hits(8, careless) == 8
