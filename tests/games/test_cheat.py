import pytest

from p2pcards.games import IDoubtIt
from tests.support.games.stacked import Stacked


def at_sevens(hand):
    """Six unchallenged turns have gone by, and seat 0 has these cards left."""
    game = Stacked(IDoubtIt, 17, "", "", "", then="AS")
    game.lay_out(f"2C 2D {hand}", "3C 3D KC", "4C 4D KD")
    for card in ["2C", "3C", "4C", "2D", "3D", "4D"]:
        game.put(card)
        game.together({})
    return game


def test_a_last_lie_that_is_called_takes_the_pile_and_plays_on():
    game = at_sevens("7C 7D 8S")
    game.put("7C 7D 8S")
    game.together({2: "call 0"})
    assert (len(game.held(0)), game.turn) == (9, 1)
    assert [len(event.cards) for event in game.told("show")] == [3]


@pytest.mark.parametrize(("cards", "calls"), [("7C 7D", {1: "call 0", 2: "call 0"}), ("7C 8S", {})])
def test_last_cards_win_if_they_are_true_or_nobody_calls(cards, calls):
    game = at_sevens(cards)
    game.put(cards)
    game.together(calls)
    assert game.result.winners == (0,) and len(game.held(1)) == (9 if calls else 1)


def test_an_uncalled_lie_is_seen_only_by_whoever_takes_the_pile():
    game = at_sevens("7C 7D 8S")
    game.put("7C")
    game.together({1: "call 0"})
    told = [
        {str(card) for event in viewer.history()[-22:] for card in event.cards} for viewer in game.viewers
    ]
    assert ["2C" in cards for cards in told] == [True, True, False]


@pytest.mark.parametrize("is_called_first", [False, True])
def test_a_called_claim_of_a_player_who_left_counts_as_a_lie(is_called_first):
    game = at_sevens("7C 7D")
    game.put("7C")
    game._answers = {1: "call 0"}
    if is_called_first:
        game.step()
    game.take_over({0: None})
    game.together({1: "call 0"})
    assert game.told("unproved") and len(game.held(0)) == 8
