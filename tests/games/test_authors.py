from p2pcards.games import Authors
from tests.support.games.positions import Position


def test_a_card_may_be_asked_for_only_with_another_of_its_rank_and_without_itself():
    game = Position(Authors, "2H", "2C", "", ask="card")
    assert game.legal == {"ask 1 2C", "ask 1 2D", "ask 1 2S"}


def test_the_named_card_is_handed_over_and_the_asker_goes_again():
    game = Position(Authors, "2H", "2C 2D", "3C", ask="card", give="all")
    game.move("ask 1 2D")
    assert (game.held(0), game.turn) == ({"2H", "2D"}, 0)


def test_another_card_of_the_rank_is_a_miss():
    game = Position(Authors, "2H", "3C", "2C", ask="card")
    game.move("ask 2 2D")
    assert (game.held(0), game.turn) == ({"2H"}, 1)


def test_a_miss_passes_the_turn_left_over_a_seat_with_no_cards():
    game = Position(Authors, "2H", "", "3C", "4C")
    game.move("ask 3 2")
    assert game.turn == 2


def test_a_seat_that_lays_its_last_cards_is_out():
    game = Position(Authors, "2H 2D 2S", "2C 3D", "3C")
    game.move("ask 1 2")
    assert (game.pile("books", 0), game.legal) == ("2C 2D 2H 2S", {"ask 2 3"})
