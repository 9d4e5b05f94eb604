"""Offers, successor tables, and the way back."""

from itertools import pairwise

import pytest
import trio

from p2pcards.engine.report import Change
from p2pcards.engine.sealing import SealStep
from p2pcards.node.match.state import Offer
from tests.support.nodes.home import absences, always, at_home, first_choice, lose, outcomes

pytestmark = pytest.mark.thorough

EVERY_WAY = ("wait", "finish", "go-on", "end")


@at_home
async def test_everyone_sees_who_is_awaited_and_is_asked_only_after_the_patience(home):
    ann, bob, cleo = await home.sit_down(3, "spares")
    await lose(cleo)
    began = trio.current_time()
    for player in ann, bob:
        assert await player.has_offer() == Offer("absent", (2,), EVERY_WAY, staying=(0, 1), costs=(2,))
        assert (player.state.awaited, player.state.players[2].presence) == ((2,), "dropped")
        assert trio.current_time() - began == pytest.approx(20, abs=1)


@pytest.mark.parametrize("people", [2, 3])
@at_home
async def test_a_bot_takes_the_seat_and_only_the_broken_hand_is_void(home, people):
    *staying, last = await home.sit_down(people)
    always("go-on", *staying)
    await lose(last)
    report = await home.all_finish(*staying)
    assert outcomes(report) == ["played", "void", "played"]
    assert report.changes == (Change(2, (people - 1,), False),)
    assert (staying[0].state.players[-1].absent, staying[0].state.players[-1].runner) == (True, 0)


@at_home
async def test_two_absentees(home):
    ann, bob, cleo, dima = await home.sit_down(4)
    always("go-on", ann, cleo)
    await lose(bob, dima)
    assert (await home.all_finish(ann, cleo)).changes == (Change(2, (1, 3), False),)


@at_home
async def test_the_absentee_ran_the_bots(home):
    ann, bob, cleo = await home.sit_down(3, bots=1)
    always("go-on", bob, cleo)
    await lose(ann)
    assert outcomes(await home.all_finish(bob, cleo)) == ["played", "void", "played"]
    assert [player.runner for player in cleo.state.players] == [1, 1, 2, 1]


@at_home
async def test_auto_goes_on_at_once_when_a_player_leaves(home):
    ann, bob = await home.sit_down([home.player(auto=True, patience=600), home.player()])
    await bob.has_turn()
    bob.interrupt()
    assert outcomes(await home.all_finish(ann)) == ["played", "played"]
    assert trio.current_time() < 10


@at_home
async def test_each_sees_the_others_choice_and_can_change_their_own(home):
    ann, bob, cleo = await home.sit_down(3)
    await lose(cleo)
    for player, choice in (ann, "wait"), (bob, "finish"):
        await player.has_offer()
        player.match.decide(choice)
    await trio.sleep(15)
    assert (ann.state.offer.chosen, ann.state.offer.answers) == ("wait", ((1, "finish"),))
    assert (bob.state.offer.chosen, bob.state.offer.answers) == ("finish", ((0, "wait"),))
    bob.match.decide("go-on")
    await ann.until(lambda state: state.offer.answers == ((1, "go-on"),))
    assert not home.audit.has_absence
    ann.match.decide("go-on")
    assert outcomes(await home.all_finish(ann, bob)) == ["played", "void", "played"]


@at_home
async def test_whoever_keeps_choosing_to_wait_is_never_called_missing(home):
    ann, bob, cleo = await home.sit_down(3, patience=8)
    always("wait", ann)
    always("finish", bob)
    await lose(cleo)
    await trio.sleep(60)
    assert {state.offer.seats for state in bob.states if state.offer} == {(2,)}
    assert sum(a.offer != b.offer and not b.offer.chosen for a, b in pairwise(ann.states) if b.offer) > 3
    await cleo.resume()
    assert not absences(await home.all_finish())


@at_home
async def test_ending_keeps_the_scores_so_far(home):
    ann, bob, cleo = await home.sit_down(3, hands=3)
    always("end", ann, bob)
    await lose(cleo)
    report = await home.all_finish(ann, bob)
    assert (outcomes(report), report.totals) == (["played", "void"], report.results[0].scores)
    assert ann.state.ending.kind == bob.state.ending.kind == "stopped"


@at_home
async def test_nothing_is_signed_until_all_who_stay_agree(home):
    ann, bob, cleo = await home.sit_down(3)
    always("go-on", ann)
    await lose(cleo)
    await ann.until(lambda state: state.offer and state.offer.chosen == "go-on")
    await trio.sleep(10)
    assert not home.audit.has_absence
    await cleo.resume()
    assert not absences(await home.all_finish())
    assert bob.state.offer is None


@at_home
async def test_one_ends_and_the_other_goes_on(home):
    ann, bob, cleo = await home.sit_down(3)
    always("end", ann)
    always("go-on", bob)
    await lose(cleo)
    ended, went_on = await home.all_end(ann, bob)
    assert (ended.verdict, outcomes(ended)) == ("partly-signed", ["played", "void"])
    assert (went_on.verdict, outcomes(went_on)) == ("partly-signed", ["played", "void", "played"])
    assert ended.results[0] == went_on.results[0]


@at_home
async def test_a_longer_patience_is_waited_out(home):
    players = [home.player(auto=True, patience=5), home.player(auto=True, patience=40), home.player()]
    ann, bob, cleo = await home.sit_down(players)
    await lose(cleo)
    assert (await home.all_finish(ann, bob)).changes == (Change(1, (2,), False, mid_hand=True),)
    assert trio.current_time() > 40


@at_home
async def test_a_player_who_never_answers_keeps_seat_and_cards(home):
    ann, bob, cleo = await home.sit_down(3, "spares", patience=8)
    always("finish", ann)
    await lose(cleo)
    assert (await home.all_finish(ann, bob)).changes == (Change(1, (2,), False, mid_hand=True),)
    assert trio.current_time() > 16, "he had a patience to answer"


@at_home
async def test_an_idle_player_is_told_and_sits_in_from_the_next_hand(home):
    ann, bob, cleo = await home.sit_down(3, hands=3, patience=8)
    always("go-on", ann, bob)
    await cleo.has_turn()
    await cleo.until(lambda state: state.hurried_by == (0, 1))
    assert ann.state.offer is bob.state.offer is None, "she is warned before they are asked"
    offer = await cleo.has_offer("left-behind")
    assert (offer.seats, offer.choices) == ((0, 1), ("sit-in", "finish", "go-on", "end"))
    assert ann.state.players[2].presence == "here"
    await ann.has_turn(hand=1)
    cleo.match.decide("sit-in")
    watching = await cleo.until(lambda state: state.players[2].absent and state.stage == "playing")
    assert (watching.view.seat, watching.view.hand) == (None, ())
    ann.idle = cleo.idle = False
    report = await home.all_finish()
    assert outcomes(report) == ["void", "played", "played", "played"]
    assert report.changes == (Change(1, (2,), False), Change(2, (), False))


@at_home
async def test_two_who_come_back_both_sit_in_from_the_next_hand(home):
    ann, bob, cleo, dima = await home.sit_down(4, patience=8)
    always("go-on", ann, bob)
    await lose(cleo, dima, hand=0)
    await ann.has_turn(hand=1)
    for player in cleo, dima:
        player.answers = first_choice
        await player.resume()
        await player.until(lambda state: state.players[state.me].absent)
    ann.idle = False
    report = await home.all_finish()
    assert [(change.hand, len(change.absent)) for change in report.changes] == [(1, 2), (2, 1), (2, 0)]


@at_home
async def test_a_returning_host_runs_its_bots_again(home):
    ann, bob = await home.sit_down(2, bots=1, patience=8)
    always("go-on", bob)
    await lose(ann, hand=0)
    await bob.has_turn(hand=1)
    ann.answers = first_choice
    await ann.resume()
    await ann.until(lambda state: state.players[0].absent)
    bob.idle = False
    await home.all_finish()
    assert [player.runner for player in bob.state.players] == [0, 1, 0]


@at_home
async def test_a_watcher_who_is_cut_off_can_only_wait(home):
    ann, bob, cleo = await home.sit_down(3, patience=8)
    always("go-on", ann, bob)
    await lose(cleo, hand=0)
    await ann.has_turn(hand=1)
    always("wait", ann, bob)
    cleo.answers = first_choice
    await cleo.resume()
    await cleo.until(lambda state: state.players[2].absent)
    home.lan.cut(cleo.network)
    assert (await cleo.has_offer("offline")).choices == ("wait",)
    home.lan.mend(cleo.network)
    await cleo.until(lambda state: state.offer is None or state.offer.kind != "offline")
    await trio.sleep(1)
    ann.idle = False
    assert outcomes(await home.all_finish()) == ["void", "played", "played"]


@at_home
async def test_whoever_saw_a_hand_completed_that_the_others_did_not_is_told_and_keeps_it_as_a_log(home):
    ann, bob = await home.sit_down(2, patience=8)
    always("go-on", ann)
    chain = bob.match.ledger.chain
    bob.on_step = lambda: chain.score.completed and home.lan.cut(bob.network)
    await ann.has_turn(hand=1)
    bob.on_step = lambda: None
    home.lan.mend(bob.network)
    branch = (await bob.has_offer("left-behind")).branch
    assert (branch.hands_lost, branch.is_alone) == (1, True)
    bob.answers, ann.idle = first_choice, False
    assert outcomes(await home.all_finish()) == ["void", "played", "played"]
    assert [outcomes(report) for report in bob.branches()] == [["played"]]


@at_home
async def test_laptops_that_slept_do_not_miss_each_other_on_waking(home):
    ann, bob = await home.sit_down(2)
    await bob.has_turn()
    await trio.sleep(1)
    home.lan.black_hole(ann.network)
    home.clock.jump(120)
    bob.idle = False
    assert (await home.all_finish()).changes == ()
    assert all(state.offer is None for state in ann.states)


@at_home
async def test_a_withheld_seal_changes_no_result_and_is_named(home):
    ann, bob, cleo = await home.sit_down(3, patience=8)
    chain = cleo.match.ledger.chain

    def fill_the_disk():
        if chain.is_sealed or (isinstance(chain.step, SealStep) and 2 in chain.entries):
            cleo.drive.room = 0

    cleo.on_step = fill_the_disk
    for player, report in zip((ann, bob), await home.all_end(ann, bob), strict=True):
        assert (player.state.ending.kind, player.state.ending.seats) == ("unsealed", (2,))
        assert (report.verdict, report.unsealed, outcomes(report)) == ("partly-signed", (2,), ["played"] * 2)
        assert all(state.offer is None for state in player.states)
