"""A seat with no stake holds nothing up and steers nothing, and a hand that is tabled is safe."""

import io
from contextlib import suppress
from functools import cache

import pytest

from p2pcards import Move
from p2pcards.crypto.group import ZERO
from p2pcards.engine.deck_steps import ReadyStep, ShareStep, ShuffleStep
from p2pcards.engine.faces import card_with
from p2pcards.engine.move_steps import MoveStep
from p2pcards.engine.phase import Phase
from p2pcards.engine.recovery import SiftStep
from p2pcards.engine.release import ReleaseStep
from p2pcards.engine.report import Dealing
from p2pcards.engine.spectator import Spectator
from p2pcards.games import Holdem, Holdem1
from p2pcards.storage.verify import verify_log
from tests.support.games.positions import cards
from tests.support.games.small_games import CARDS, small_game
from tests.support.logs.holdem_scenes import (
    STACK,
    after_a_bust,
    first_bet,
    river_due,
    say,
    send,
    three_all_in,
    two_all_in,
)
from tests.support.logs.table import Table

BOARD = tuple(cards(STACK)[6:])
UNTOUCHED = Dealing((0, 1, 2), (), (), alone=False, vetoed=False)
KNOCK = [Move("knock")]


def board(table):
    return tuple(table.chain.hand.layout.pile("board").cards)


def rest_of_hand(table):
    """Plays it, and returns each kind of step with the seats that owed one."""
    steps, hands = {}, len(table.chain.score.results)
    while len(table.chain.score.results) == hands:
        steps.setdefault(type(table.chain.step), set()).update(table.chain.awaited)
        table.go_on()
    return steps


# Folding


def test_a_folded_seat_that_leaves_redraws_nothing():
    table = river_due().twin()
    assert (table.chain.awaited, table.chain.staked) == ([0, 1], {0, 1})
    send(table, 0).follow("finish", 2)
    assert table.chain.phase is Phase.PLAYING
    say(table, "check", "check")
    assert rest_of_hand(table) == {ReleaseStep: {0, 1}}
    assert (board(table), table.chain.dealings) == (BOARD, [UNTOUCHED])


def test_a_folded_seat_has_no_part_in_a_recovery_and_its_cards_rejoin_the_pool():
    table = say(first_bet().twin(), "fold").follow("finish", 1)
    assert set(cards("7C 2D")) < {card_with(card.b) for card in table.reach(ShuffleStep).chain.step.cards}
    steps = rest_of_hand(table)
    assert steps[ShuffleStep] == steps[SiftStep] == set().union(*steps.values()) == {0, 1}
    assert table.chain.dealings == [Dealing((0, 2), (1,), (1,), alone=False, vetoed=False)]


def test_whoever_sees_the_river_and_leaves_folds_and_its_stand_in_sees_no_other():
    table = send(say(first_bet().twin(), "call", "call", *["check"] * 7), 0, 1).recover(2)
    assert isinstance(table.chain.step, ReleaseStep) and not table.chain.step.shown_to()
    assert (table.chain.awaited, table.chain.staked) == ([2], {0, 1})
    assert (type(table.go_on().chain.step), table.chain.awaited) == (ShareStep, [0, 1])
    rest_of_hand(table)
    assert table.chain.score.totals[2] == -20 and table.chain.dealings[0].vetoed


def test_a_folded_seat_is_no_dealer_of_a_hand_that_goes_on_after_a_redraw():
    table = say(Table(Holdem(), 4, format=3, cuts=False), "fold").follow("finish", 0)
    rest_of_hand(table)
    assert table.chain.dealings == [Dealing((1, 2), (0,), (0,), alone=False, vetoed=False)]


def test_with_one_seat_left_no_card_is_turned_up_again_and_nothing_was_vetoed():
    table = send(river_due().twin(), 0).recover(1)
    assert (board(table), table.chain.score.totals) == (BOARD[:4], (20, -20, 0))
    assert not table.chain.dealings[0].vetoed


def test_dealing_again_without_a_folded_seat_undoes_a_deal_that_it_saw():
    assert river_due().twin().follow("redeal", 2).chain.dealings[0].vetoed


# Tabling


def test_hands_are_tabled_only_once_the_shove_is_called_and_that_is_the_last_round():
    table = say(first_bet().twin(), "fold", "shove")
    assert isinstance(table.chain.step, MoveStep) and table.chain.staked == {0, 1}
    shown = say(table, "call").chain.checks.cards
    assert table.chain.awaited == [0, 1] and not board(table)
    assert send(table, 1).chain.staked == {0}
    assert send(table, 0).chain.score.totals == (-1000, 1000, 0) and board(table) == BOARD
    assert table.chain.checks.cards == shown + 4 + 5


def test_a_seat_that_drops_once_it_has_tabled_loses_nothing():
    table = send(two_all_in().twin(), 1).follow("finish", 1)
    assert rest_of_hand(table) == {ReleaseStep: {0}}
    assert (board(table), table.chain.score.totals) == (BOARD, (-1000, 1000, 0))
    assert table.chain.dealings == [UNTOUCHED]


def test_whoever_withholds_its_hand_folds_even_to_a_seat_that_has_gone():
    table = send(two_all_in().twin(), 0).recover(0, 1)
    assert (board(table), table.chain.score.totals) == ((), (1000, -1000, 0))
    assert table.chain.dealings == [Dealing((0, 2), (1,), (1,), alone=False, vetoed=False)]


def test_if_two_seats_remain_they_both_shuffle_the_board_again_and_the_hand_is_vetoed():
    table = send(three_all_in().twin(), 0, 2).follow("finish", 1)
    steps = rest_of_hand(table)
    assert steps[ShuffleStep] == steps[ReleaseStep] == {0, 1, 2}
    assert len(board(table)) == 5 and board(table) != BOARD and table.chain.score.totals[1] == -1000
    assert table.chain.dealings == [Dealing((0, 2), (1,), (1,), alone=False, vetoed=True)]


@pytest.mark.parametrize("shuffled", [False, True], ids=["with the withholder", "during the redraw"])
def test_a_tabled_seat_that_has_gone_is_asked_for_nothing_and_still_wins(shuffled):
    table = send(three_all_in().twin(), 0, 1)
    if shuffled:
        table.follow("finish", 2).reach(ShuffleStep).go_on(2)
    assert set().union(*rest_of_hand(table.follow("finish", 1, 2)).values()) == {0, 2}
    assert table.chain.score.totals == (-1000, 2000, -1000)
    assert table.chain.dealings == [Dealing((0,), (2,), (2,), alone=True, vetoed=True)]


def test_a_tabled_seat_that_withholds_the_new_board_folds_too():
    table = send(three_all_in().twin(), 0, 1).recover(2).go_on()
    assert table.chain.awaited == [0, 1] and table.chain.staked == {0, 1}
    assert send(table, 0).recover(1, 2).chain.score.totals == (2000, -1000, -1000)


# Being out


def test_a_seat_that_is_out_owes_nothing_and_may_leave_at_no_cost():
    table = after_a_bust().twin()
    assert (table.chain.out, table.chain.staked, table.chain.awaited) == ({0}, {1, 2}, [1])
    assert table.reach(ReadyStep).chain.awaited == [1, 2]
    hand = table.reach(ShareStep).chain.hand
    assert table.follow("finish", 0).chain.phase is Phase.PLAYING and table.chain.key_lineup(0) is None
    assert set().union(*rest_of_hand(table).values()) == {1, 2} and table.chain.hand is hand
    assert table.chain.dealings[1] == Dealing((1, 2), (), (), alone=False, vetoed=False)


def test_a_seat_that_is_out_still_sees_the_table_from_its_own_place():
    spectator = Spectator(0)
    spectator.look(after_a_bust().twin().reach(MoveStep).chain)
    assert (spectator.view.seat, spectator.view.hand) == (0, ())


def test_a_hand_is_dealt_alone_if_the_only_other_laptop_is_out():
    table = Table(Holdem(), 3, hands=2, stack="AS KS 7C AH KH 2D 3C 8D 9S JH 4S", bots=1, format=3)
    rest_of_hand(say(table, "fold", "shove", "call"))
    assert table.chain.out == {1}
    rest_of_hand(table)
    assert [dealing.alone for dealing in table.chain.dealings] == [False, True]


# Any departure


@pytest.mark.parametrize("leaver", [0, pytest.param(1, marks=pytest.mark.thorough), 2])
def test_a_departure_in_any_round_costs_just_a_staked_seat_its_hand(leaver):
    whole, moves, met = small_poker(), iter(["fold", "call", "check", "check", "shove", "call"]), set()
    while whole.chain.phase is Phase.PLAYING:
        table = whole.go_on(len(whole.chain.awaited) - 1).twin()
        is_staked, hand = leaver in table.chain.staked, table.chain.hand
        assert (table.follow("finish", leaver).chain.phase is Phase.RECOVERING) == is_staked
        steps = rest_of_hand(table)
        assert table.chain.dealings[0].recovered == ((leaver,) if is_staked else ())
        assert hand.story[-1].event.outcome == "played" and sum(table.chain.score.totals) == 0
        if is_staked:
            assert table.chain.score.totals[leaver] <= 0 and leaver not in steps.get(MoveStep, ())
            assert leaver in hand.layout.retired
        else:
            assert leaver not in set().union(*steps.values())
        met.add((type(whole.chain.step), is_staked))
        say(whole, next(moves)) if whole.chain.step.needs_answer else whole.go_on()
    assert {step for step, _ in met} == {ShareStep, MoveStep, ReleaseStep}
    assert (ReleaseStep, leaver == 1) in met


def small_poker():
    """Just after the ready round, with seat 2 on the button. Its deck is as small as can be, for speed."""

    class Small(Holdem):
        def play(self, table):
            shuffle = table.shuffle
            table.shuffle = lambda deck: shuffle(deck[-12:])
            table.dealer = 2
            return super().play(table)

    return Table(Small(), 3, format=3, cuts=False).reach(ShareStep)


# Other games


def _last_card(table):
    """Seat 0 is out, with cards still to be drawn."""
    yield from table.shuffle(CARDS)
    yield from table.deal([1, 2])
    table.retire(0)
    yield from table.draw(1)
    yield from table.choose(2, KNOCK)


@pytest.mark.parametrize(("format", "dealers"), [(2, [0, 2]), (3, [2])])
def test_in_format_3_a_retired_seat_releases_the_whole_stock_once(format, dealers):
    table = Table(small_game(_last_card), 3, format=format, cuts=False).reach(ShareStep).go_on(3)
    stock = table.cards()[None]
    if format == 3:
        assert isinstance(table.chain.step, ReleaseStep) and table.chain.awaited == [0]
        table.go_on()
    assert table.chain.awaited == dealers
    assert table.reach(MoveStep).cards()[1][1:] + table.cards()[None] == stock
    assert table.chain.allows(table.chain.successor((0,), "finish")) == (format == 3)


@cache
def _no_stock(retired):
    def script(table):
        yield from table.shuffle(CARDS[:3])
        yield from table.deal([seat for seat in range(4) if seat != retired])
        table.retire(retired)
        yield from table.choose(2, KNOCK)

    return Table(small_game(script, recovers=True), 4, format=3, cuts=False).reach(MoveStep)


def test_with_no_stock_a_seat_retires_with_no_round():
    table = _no_stock(1).twin()
    assert table.chain.staked == {0, 2, 3} and table.chain.mark == 4 + 4 + 1 + 1
    assert set().union(*rest_of_hand(table.follow("finish", 3)).values()) == {0, 2, 3}


@pytest.mark.parametrize(("retired", "knows"), [(1, True), (0, False)])
def test_a_retired_seat_hides_no_card_from_the_stand_in(retired, knows):
    assert _no_stock(retired).chain.stand_in_would_know_all([3]) == knows


def test_a_seat_that_retires_at_once_with_others_or_in_a_window_releases_in_its_move():
    def script(table):
        give_up = [Move("give-up", retires=True)]
        yield from table.shuffle(CARDS)
        yield from table.deal([0, 1, 2])
        table.limit_stock(1)
        yield from table.together({0: give_up, 3: KNOCK})
        while not (yield from table.window({1: give_up})):
            pass
        yield from table.turn_up("pile")

    table = Table(small_game(script), 4, format=3, cuts=False, stack="2C 2D 3C 4D").reach(ShareStep).go_on(4)
    assert table.reach(ShareStep).chain.awaited == [2, 3]
    rest_of_hand(table)
    assert table.chain.hand.layout.pile("pile").cards == cards("4D")


def test_a_seat_that_retires_after_it_has_tabled_stays_out_of_a_redraw():
    def script(table):
        yield from table.shuffle(CARDS)
        yield from table.deal([0, 1, 2])
        yield from table.show_down([0, 1])
        table.retire(0)
        yield from table.choose(2, KNOCK)

    table = Table(small_game(script, recovers=True), 3, format=3, cuts=False).reach(MoveStep)
    assert rest_of_hand(table.follow("finish", 2))[ShuffleStep] == {1, 2}


# Secrecy


def _readable(table, seats):
    """The stock's cards that these seats can read together, with all that was published."""
    needed = table.chain._course._needed
    key, found = sum((table.secrets[seat].pair.secret for seat in seats if seat in needed), ZERO), set()
    keys = [key, *(table.secrets[seat].pair.secret for seat in seats)]
    for card in table.chain.hand.layout.stock:
        for secret in keys:
            with suppress(KeyError):
                found.add(card_with(card.decrypt(secret)))
    return found


def test_all_the_others_together_read_the_board_after_a_fold_and_no_other_card():
    table = first_bet().twin()
    assert _readable(table, [0, 1]) == set()
    assert _readable(say(table, "fold"), [0, 1]) == set(BOARD)
    assert _readable(table, [0]) == set()


def _folds_a_card(table):
    yield from table.shuffle(CARDS[:5])
    yield from table.deal([0, 1, 2])
    table.limit_stock(1)
    yield from table.choose(2, [Move("fold", retires=True)])
    yield from table.choose(0, KNOCK)


def test_a_recovery_is_the_same_whichever_card_was_folded():
    """Spies at both other seats have the same cards each time, and read all that their keys open."""

    def spied(stack):
        table = Table(small_game(_folds_a_card, recovers=True), 3, format=3, cuts=False, stack=stack)
        folded = table.reach(MoveStep).cards()[2]
        table.go_on().follow("finish", 1)
        pool = [card_with(card.b) for card in table.reach(ShuffleStep).chain.step.cards]
        sifted = len(table.reach(SiftStep).chain.step.rows)
        table.reach(MoveStep)
        return folded, (pool, sifted, _readable(table, [0, 1]), table.viewer(0).view())

    (one, seen), (other, seen_too) = spied("2C 2D 3C 3D 4C"), spied("2C 2D 4C 3D 3C")
    assert one != other and seen == seen_too and seen[:2] == (list(CARDS[:5]), 5 + 1)


# Versions


@pytest.mark.parametrize(("game", "format"), [(Holdem(), 2), (Holdem1(), 3)])
def test_each_version_is_read_only_in_its_own_format(game, format):
    report = verify_log(io.BytesIO(Table(game, 2, format=format).log()))
    assert (report.verdict, report.reason.key) == ("unreadable", "log-misplaced-rules")
