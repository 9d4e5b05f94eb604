from p2pcards.cards import DECK
from p2pcards.games import GoFish
from tests.support.games.positions import Position


def test_one_six_is_handed_over_and_the_asker_goes_again():
    game = Position(GoFish, "6S 2C", "6C 6D", stock="KS")
    game.move("ask 1 6")
    assert len(game.held(0) & {"6C", "6D"}) == len(game.held(1)) == 1
    assert game.turn == 0


def test_give_all_hands_over_every_six():
    game = Position(GoFish, "6S", "6C 6D 2C", give="all")
    game.move("ask 1 6")
    assert (game.held(0), game.held(1)) == ({"6S", "6C", "6D"}, {"2C"})


def test_a_drawn_card_that_completes_a_book_keeps_the_turn():
    game = Position(GoFish, "9C 9D 9H 6S", "2C", stock="9S")
    game.move("ask 1 6")
    assert (game.pile("books", 0), game.turn) == ("9C 9D 9H 9S", 0)


def test_drawing_the_asked_rank_passes_the_turn_left_not_to_the_one_asked():
    game = Position(GoFish, "6S", "2C", "3C", stock="6H")
    game.move("ask 2 6")
    assert (game.held(0), game.turn) == ({"6S", "6H"}, 1)


def test_again_asked_shows_the_catch_and_keeps_the_turn():
    game = Position(GoFish, "6S", "2C", stock="6H", again="asked")
    game.move("ask 1 6")
    assert (str(game.viewers[1].view().seats[0].known), game.turn) == ("(6H,)", 0)


def test_again_asked_lays_a_book_of_another_rank_and_passes_the_turn():
    game = Position(GoFish, "9C 9D 9H 6S", "2C", stock="9S", again="asked")
    game.move("ask 1 6")
    assert (game.pile("books", 0), game.turn) == ("9C 9D 9H 9S", 1)


def test_only_a_held_rank_may_be_asked_for_and_only_of_a_seat_with_cards():
    assert Position(GoFish, "6S KC", "", "2C").legal == {"ask 2 6", "ask 2 K"}


def test_a_dealt_book_is_laid_before_the_first_move():
    game = Position(GoFish, "2C", "6C 6D 6H 6S 3C")
    assert (game.pile("books", 1), game.held(1)) == ("6C 6D 6H 6S", {"3C"})


def test_with_an_empty_stock_a_miss_just_passes_the_turn():
    game = Position(GoFish, "6S", "2C")
    game.move("ask 1 6")
    assert (game.held(0), game.turn) == ({"6S"}, 1)


def test_a_seat_with_no_cards_draws_one_and_plays_on():
    assert Position(GoFish, "", "2C", stock="KS").legal == {"ask 1 K"}


def test_a_seat_with_no_cards_and_no_stock_is_skipped():
    assert Position(GoFish, "", "2C", "2D").turn == 1


def test_with_nobody_to_ask_a_seat_draws_as_after_a_miss():
    game = Position(GoFish, "9C 9D 9H 6S", "", stock="9S 2C 3C")
    assert (game.pile("books", 0), game.held(0), game.legal) == ("9C 9D 9H 9S", {"6S", "2C"}, {"ask 0 3"})


def test_most_books_wins_and_a_tie_is_shared():
    hands = (" ".join(map(str, part)) for part in (DECK[:20], DECK[20:40], DECK[40:]))
    result = Position(GoFish, *hands).result
    assert (result.scores, result.winners) == ((5, 5, 3), (0, 1))
