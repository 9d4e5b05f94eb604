from p2pcards.games import Bagpiper
from tests.support.games.positions import Position


def position(*hands, aside="7H 8H", **rest):
    return Position(Bagpiper, *hands, aside=aside, **rest)


def test_undeclared_takes_cards_down_to_one_that_it_can_cover_then_adds_any_card():
    game = position("8C QD", "AS", pile="7C 9C KH")
    assert game.legal == {"pick 2", "declare 7H"}
    game.move("pick 2")
    assert game.legal == {"cover 8C"}
    game.move("cover 8C")
    assert game.legal == {"add QD", "add KH", "add 9C"}


def test_a_card_just_taken_cant_cover_so_the_whole_pile_is_taken_and_the_next_seat_leads():
    game = position("QD 8S", "AS", pile="7C 9C KH")
    assert game.legal == {"pick 3", "declare 7H"}
    game.move("pick 3")
    assert (game.turn, game.legal) == (1, {"lead AS", "declare 8H"})


def test_a_lower_trump_doesnt_cover_a_trump_and_a_declared_seat_takes_the_whole_pile():
    game = position("AS", "7C", aside="9D 8H", pile="7S KD")
    game.move("declare 9D")
    assert (game.held(0), game.legal) == ({"9D", "AS"}, {"pick 2"})
    game.move("pick 2")
    assert (game.turn, game.pile("pile")) == (1, "")


def test_going_out_with_one_trump_on_anothers_trump_takes_the_pile_out_of_the_game():
    game = position("9C", "10C JH", aside="7D AS")
    game.move("lead 9C", "declare AS", "cover 10C", "add AS")
    assert (game.held(0), game.legal) == ({"7D"}, {"cover 7D"})
    game.move("cover 7D")
    assert (game.pile("pile"), game.pile("gone")) == ("", "9C 10C AS 7D")
    assert game.result.scores == (0, 1)


def test_the_set_aside_card_is_seen_by_its_owner_alone_and_is_neither_playable_nor_a_trump():
    game = position("9H", "AS", aside="AC 8H", pile="7C")
    assert str(game.viewers[0].view().aside) == "(AC,)"
    assert "AC" in map(str, game.viewers[1].view().unseen)
    assert game.legal == {"pick 1", "declare AC"}
    assert position("9H", "AS", pile="7C").legal == {"pick 1", "declare 7H"}


def test_a_seat_must_cover_if_it_can():
    assert position("AH 8C", "AS", pile="7C KH").legal == {"cover AH", "declare 7H"}


def test_with_free_pickup_a_seat_may_take_although_it_could_cover():
    game = position("AH 8C", "AS", pile="7C AD KH", pickup="free")
    assert game.legal == {"cover AH", "pick 2", "pick 3", "declare 7H"}


def test_a_hand_that_empties_declares_at_once_and_going_out_with_two_leaves_the_pile():
    game = position("8C", "AS", "KS", aside="7H 8H 9H", pile="7C")
    game.move("cover 8C")
    assert (game.told("declare")[0].seat, game.legal) == (0, {"add 7H"})
    game.move("add 7H")
    assert (game.pile("pile"), game.turn, game.told("out")[0].seat) == ("7C 8C 7H", 1, 0)


def test_going_out_with_a_lead_takes_it_out_of_the_game_and_the_next_seat_leads():
    game = position("7C", "8C 9C", "KS", aside="7H 8H AD")
    game.move("lead 7C", "cover 8C", "add 9C", "pick 3", "lead 7H")
    assert (game.pile("pile"), game.pile("gone"), game.legal) == ("", "7H", {"lead 8H"})


def test_the_third_occurrence_of_a_position_draws():
    game = position("JH 8D", "QS KD", "JD QD", aside="KC KS 10D")
    game.move("lead 8D", "cover KD", "add QS", "pick 2", "cover JD", "add KD", "pick 3", "lead KS")
    back_again = [move for lead in ("QD", "JD") for move in (f"lead {lead}", "cover KD", "add 8D", "pick 3")]
    # The first time, Q♦ had never been face up. It is the same position all the same.
    game.move(*back_again, *back_again[:-1])
    assert not game.score.results
    game.move(back_again[-1])
    assert (game.result.outcome, game.result.winners) == ("drawn", ())


def test_the_loser_deals_next():
    game = position("8C", "AS", pile="7C")
    game.move("cover 8C", "add 7H")
    assert (game.result.winners, game.score.dealer) == ((0,), 1)
