"""The quick ways to the legal moves, and through a hand, agree with the plain ones."""

from random import Random

import pytest

from p2pcards import DECK, Bot, Move, holds, lacks, lacks_one_of
from p2pcards.games import BUILT_IN
from p2pcards.rules.game import settle_rules
from p2pcards.rules.offer import legal_moves
from p2pcards.rules.tournament import Tournament

CARDS = DECK[:4] + DECK[-4:]


def test_a_move_is_legal_just_when_its_cards_are_held_and_its_conditions_are_met():
    random = Random(0)

    def some(most):
        return tuple(random.sample(CARDS, random.randint(0, most)))

    def condition():
        groups = [CARDS[:2], CARDS[5:]]
        return random.choice([holds(some(4), ""), lacks(some(2), ""), lacks_one_of(groups, "")])

    def move():
        needs = tuple(condition() for _ in range(random.randint(0, 3)))
        return Move("play", some(2), needs=needs, aside=random.random() < 0.3)

    def is_legal(move, held):
        return held.issuperset(move.cards) and all(condition.is_met(held) for condition in move.needs)

    for _ in range(300):
        moves, hand, aside = [move() for _ in range(20)], set(some(8)), set(some(8))
        legal = tuple(move for move in moves if is_legal(move, aside if move.aside else hand))
        assert legal_moves(moves, hand, aside) == legal


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.name)
def test_the_random_bot_plays_the_same_hand_when_it_is_given_views(game):
    class GivenViews(Bot):
        pass

    def events(bot):
        return next(Tournament(game, settle_rules(game, {}), [bot] * 4, 7).hands(1)).events()

    assert events(Bot) == events(GivenViews)
