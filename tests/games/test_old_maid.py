from p2pcards.games import OldMaid
from tests.support.games.positions import Position


def test_a_pair_is_of_one_colour():
    game = Position(OldMaid, "9H 9S", "9C QS", "9D")
    assert game.legal == {"reach 2 1"}
    game.move("reach 2 1")
    assert (game.pile("pairs"), game.held(0), game.turn) == ("9D 9H", {"9S"}, 1)


def test_players_with_no_cards_are_skipped_and_the_queen_of_spades_loses():
    game = Position(OldMaid, "2C QS", "2S", "5D 5H")
    game.move("reach 1 1")
    assert game.result.scores == (1, 0, 0)


def test_a_redrawn_pair_is_laid():
    game = Position(OldMaid, "2C QS", "2S 3C", "3S")
    game.redraw({1: "3C 3S", 2: "2S"})
    game.move("reach 2 1")
    assert game.result.scores == (1, 0, 0)
