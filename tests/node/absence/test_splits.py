"""A table that splits comes back together, and nobody gains by splitting it."""

from functools import partial

import pytest
import trio

from p2pcards.engine.move_steps import MoveStep
from tests.support.nodes.gang import Gang
from tests.support.nodes.home import always, at_home, first_choice, lose, outcomes

pytestmark = pytest.mark.thorough


PATIENCE = 8
MANNERS = pytest.mark.parametrize("auto", [False, True], ids=["people", "auto"])


async def table_of(home, count, auto, hands=4):
    """In the first hand's play, at a pace that leaves hands to be played after an outage."""
    settings = {"auto": True, "offline_patience": 250} if auto else {}
    players = await home.sit_down(count, "spares", hands=hands, patience=PATIENCE, paced=True, **settings)
    for player in players:
        player.answers, player.thinks = first_choice, lambda: 1.5
    await players[0].until(lambda state: state.view and state.view.pile("pile"))
    return players


def between(one_side, other_side):
    return [(one.network, other.network) for one in one_side for other in other_side]


async def split(home, one_side, other_side, seconds):
    for pair in between(one_side, other_side):
        home.lan.block(*pair)
    await trio.sleep(seconds)
    for pair in between(one_side, other_side):
        home.lan.unblock(*pair)


async def all_at_one_table(home):
    report = await home.all_finish()
    assert report.changes[-1:] == () or report.changes[-1].absent == ()
    assert {player.state.apart for player in home.players} == {()}
    return report


@MANNERS
@at_home
async def test_one_laptop_is_unplugged(home, auto):
    *others, cleo = await table_of(home, 3, auto)
    await split(home, [cleo], others, 3 * PATIENCE)
    assert {
        state.offer.choices[0] for state in cleo.states if state.offer and state.offer.kind == "offline"
    } == {"wait"}
    assert not any(dealing.alone for dealing in (await all_at_one_table(home)).dealings)


@at_home
async def test_a_patience_shorter_than_a_drop_takes_nobody_who_is_cut_off_for_idle(home):
    ann, bob = await home.sit_down(2, auto=True, paced=True, patience=2, offline_patience=100)
    await ann.until(lambda state: state.view and state.view.pile("pile"))
    await split(home, [ann], [bob], 20)
    assert (await all_at_one_table(home)).changes == ()


@MANNERS
@at_home
async def test_the_router_is_off_for_all(home, auto):
    players = await table_of(home, 3, auto, hands=2)
    for player in players:
        home.lan.cut(player.network)
    await trio.sleep(3 * PATIENCE)
    assert {player.state.offer.kind for player in players} == {"offline"}
    for player in players:
        home.lan.mend(player.network)
    assert (await all_at_one_table(home)).changes == ()


@MANNERS
@at_home
async def test_two_against_two(home, auto):
    players = await table_of(home, 4, auto)
    await split(home, players[:2], players[2:], 3 * PATIENCE)
    assert all(sum(other.absent for other in player.state.players) == 2 for player in players)
    await all_at_one_table(home)
    assert sorted(len(player.branches()) for player in players) == [0, 0, 1, 1]


@MANNERS
@at_home
async def test_two_lids_close_and_the_third_player_goes_on(home, auto):
    ann, bob, cleo = await table_of(home, 3, auto)
    cleo.answers = lambda offer: "finish" if offer.kind == "offline" else offer.choices[0]
    for player in ann, bob:
        home.lan.cut(player.network)
        player.idle = True
    await trio.sleep(3 * PATIENCE)
    assert cleo.state.players[0].absent == (not auto)
    for player in ann, bob:
        home.lan.mend(player.network)
    await trio.sleep(3)
    ann.idle = bob.idle = False
    assert not any(dealing.alone for dealing in (await all_at_one_table(home)).dealings)


@at_home
async def test_a_split_that_both_sides_play_out_is_told_on_every_screen(home):
    players = await home.sit_down(4, patience=PATIENCE, auto=True, paced=True, hands=1)
    await players[0].until(lambda state: state.view and state.view.pile("pile"))
    await split(home, players[:2], players[2:], 60)
    assert len({report.fingerprint for report in await home.all_end()}) == 2
    for player, others in zip(players, [(2, 3), (2, 3), (0, 1), (0, 1)], strict=True):
        await player.until(lambda state, others=others: state.apart == others)


def finish_and_look_away(player, offer):
    player.idle, player.answers = True, lambda offer: None
    return "finish"


@pytest.mark.parametrize("step", range(1, 22, 4))
@at_home
async def test_a_power_cut_while_moving_to_another_branch_loses_neither(home, step):
    ann, bob, cleo = await home.sit_down(3, "spares", patience=PATIENCE, hands=2)
    await cleo.has_turn()
    for player in ann, bob, cleo:
        player.answers = partial(finish_and_look_away, player)
    home.lan.cut(cleo.network)
    cleo.idle = False
    for player in ann, cleo:
        await player.until(lambda state: state.view.prompt and any(p.absent for p in state.players))
    home.lan.mend(cleo.network)
    await cleo.has_offer("split")
    steps = iter(range(1000))
    cleo.on_step = lambda: next(steps) == step and cleo.crash(power_cut=True)
    cleo.match.decide("sit-in")
    await cleo.stopped()
    cleo.on_step, cleo.answers, cleo.thinks = lambda: None, first_choice, lambda: 3
    await cleo.resume()
    await cleo.until(lambda state: state.players[2].absent)
    ann.idle = bob.idle = False
    await home.all_finish()
    assert [report.changes[0].absent for report in cleo.branches()][:1] == [(0, 1)]
    assert not cleo.files(".part")


@pytest.mark.parametrize("have_left", [False, True], ids=["at the result", "on the first screen"])
@at_home
async def test_whoever_returns_after_the_others_ended_the_match_is_shown_how_it_ended(home, have_left):
    ann, bob, cleo = await home.sit_down(3, hands=3)
    always("end", ann, bob)
    await lose(cleo)
    await home.all_finish(ann, bob)
    for player in (ann, bob) * have_left:
        await player.stand_up()
    seen = len(cleo.states)
    await cleo.resume()
    assert (await cleo.has_offer("ended")).branch.takes_hand
    cleo.match.decide("sit-in")
    await home.all_finish()
    assert (cleo.state.ending.kind, cleo.state.totals) == ("stopped", ann.state.totals)
    assert not any(state.view and state.view.prompt for state in cleo.states[seen:])


@at_home
async def test_an_early_end_that_undoes_a_completed_hand_is_not_taken_unasked(home):
    ann, bob, cleo = await home.sit_down(
        [home.player(), home.player(), home.player(auto=True, offline_patience=200)]
    )
    always("end", ann, bob)
    chain = cleo.match.ledger.chain
    cleo.on_step = lambda: chain.score.completed and home.lan.cut(cleo.network)
    assert outcomes(await home.all_finish(ann, bob)) == ["void"]
    cleo.on_step = lambda: None
    home.lan.mend(cleo.network)
    assert outcomes(await home.all_finish(cleo)) == ["played", "played"]
    assert cleo.state.apart == (0, 1)


@at_home
async def test_whoever_returns_in_the_last_hand_is_promised_no_seat(home):
    ann, bob, cleo = await home.sit_down(3, "spares", patience=PATIENCE)
    always("finish", ann, bob)
    await lose(cleo)
    await ann.until(lambda state: state.players[2].absent)
    ann.idle = True
    await cleo.resume()
    assert not (await cleo.has_offer("left-behind")).branch.has_next_hand


@at_home
async def test_a_returner_accepts_what_one_laptop_dealt_alone_before_signing_anything(home):
    ann, bob = await home.sit_down(2, hands=3, patience=PATIENCE)
    always("go-on", ann)
    await lose(bob, hand=0)
    await ann.has_turn(hand=1)
    await bob.resume()
    assert (await bob.has_offer("left-behind")).branch.is_alone
    bob.match.decide("sit-in")
    ann.idle = False
    await bob.has_offer("accept")
    await trio.sleep(15)
    assert bob.state.players[1].absent and len(ann.state.results) == 2, (
        "the table waits, and he hasn't signed"
    )
    assert bob.state.totals == ann.state.totals
    bob.match.decide("sit-in")
    assert [dealing.alone for dealing in (await home.all_finish()).dealings[1:]] == [True, False, False]


@at_home
async def test_auto_never_accepts_what_one_laptop_dealt_alone(home):
    ann, bob = await home.sit_down([home.player(), home.player(auto=True, paced=True)], hands=3)
    always("go-on", ann)
    await bob.until(lambda state: state.view and state.view.pile("pile"))
    await bob.kill()
    await ann.has_turn(hand=2)
    await bob.resume()
    (report,) = await home.all_end(bob)
    assert (report.changes[0].absent, bob.state.apart) == ((0,), (0,))


@pytest.mark.parametrize(
    ("people", "kept"), [(3, (0,)), (4, (0, 1))], ids=["alone", "without one whom she hears"]
)
@at_home
async def test_a_watcher_is_asked_before_following(home, people, kept):
    *seated, watcher = await home.sit_down(people, "spares", hands=3, patience=PATIENCE)
    always("finish", *seated)
    await lose(watcher, hand=0)
    await seated[-1].until(lambda state: state.players[-1].absent)
    await seated[-1].has_turn()
    await watcher.resume()
    await watcher.has_offer("left-behind")
    watcher.match.decide("sit-in")
    await watcher.until(lambda state: state.players[-1].absent)
    assert (await watcher.has_offer("left-behind")).seats == kept
    assert not watcher.state.players[people - 2].absent


@at_home
async def test_a_loser_cannot_offer_a_branch_from_before_the_hand_that_he_lost(home):
    ann, gang = await Gang.sit_down(home, 1, 2, hands=3, auto=False)
    await gang.to_turn(MoveStep, 1)
    earlier = gang.opening(gang.chain.successor((0,), "redeal"))
    await gang.play_along(lambda: gang.chain.score.completed)
    await gang.go_back_to(earlier)
    offer = await ann.has_offer("parted")
    assert "sit-in" not in offer.choices and outcomes(ann.state) == ["played"]
    assert not any(state.offer and state.offer.branch for state in ann.states)


@at_home
async def test_two_entries_for_one_turn_are_still_caught_after_a_successor(home):
    ann, bob, gang = await Gang.sit_down(home, 2, 1)
    await gang.to_turn(MoveStep, 2)
    first, second = gang.honest(2), gang.honest(2)
    gang.offer(first)
    gang.members[2].presence.update(left=True)
    await ann.until(lambda state: state.players[2].absent)
    gang.send(second, to=0)
    for player in ann, bob:
        cheat = (await player.until(lambda state: state.ending)).ending.cheat
        assert (cheat.culprit, cheat.reason) == (2, "two-entries")
