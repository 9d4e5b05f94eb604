from p2pcards.games import LastIn
from tests.support.games.positions import Position

# The first card of each stock is the dealer's last: it is turned up for trumps.


def test_a_low_trump_wins_draws_and_leads():
    game = Position(LastIn, "9H 3C", "AC 4C", "KH 5C", "6C", stock="2S QD")
    game.move("play 9H", "play AC", "play KH", "play 2S")
    assert (game.turn, game.held(3)) == (3, {"6C", "QD"})
    assert [len(game.held(seat)) for seat in range(3)] == [1, 1, 1]


def test_with_no_trump_the_highest_card_of_the_suit_led_wins():
    game = Position(LastIn, "9H 3C", "KH 4C", "AC", stock="2S QD")
    game.move("play 9H", "play KH", "play AC")
    assert game.turn == 1


def test_a_seat_must_follow_suit_and_otherwise_may_trump_or_discard():
    game = Position(LastIn, "9H", "2H AS 3C", "4C", stock="2S")
    game.move("play 9H")
    assert game.legal == {"play 2H"}
    game.move("play 2H")
    assert game.legal == {"play 2S", "play 4C"}


def test_of_two_seats_with_one_card_each_the_tricks_winner_draws_and_so_wins():
    game = Position(LastIn, "AH", "2H", "3H", stock="4C QD KD")
    game.move("play AH", "play 2H", "play 3H")
    assert (game.held(0), game.held(1), game.held(2)) == ({"QD"}, set(), {"4C"})
    game.move("play QD", "play 4C")
    assert (game.held(2), game.result.winners) == ({"KD"}, (2,))
    assert [event.seat for event in game.told("out")] == [1, 0]


def test_the_turned_card_is_known_to_all_and_the_drawn_card_to_its_holder_alone():
    game = Position(LastIn, "AH 5C", "2H 6C", "3H", stock="4C QD")
    game.move("play AH", "play 2H", "play 3H")
    view = game.viewers[1].view()
    assert (str(view.seats[2].known), view.marks["trumps"]) == ("(4C,)", "C")
    assert [event.cards for event in view.history if event.kind == "draw"] == [(None,)]
