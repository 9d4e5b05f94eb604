"""Pause, Nudge, and letting a bot play."""

import trio

from tests.support.nodes.home import at_home, lose, outcomes


@at_home
async def test_a_pause_stops_moves_and_patience_until_anyone_lifts_it(home):
    ann, bob = await home.sit_down(2, bots=1, patience=8)
    await bob.has_turn()
    ann.match.decide("pause")
    paused = await bob.until(lambda state: state.paused_by == 0)
    bob.idle = False
    await trio.sleep(100)
    assert bob.state.view == paused.view and paused.view.prompt is None
    assert all(not state.offer and not state.hurried_by for state in (*ann.states, *bob.states))
    bob.match.decide("unpause")
    assert (await home.all_finish()).changes == ()


@at_home
async def test_auto_lifts_the_pause_of_a_player_who_has_gone(home):
    ann, bob = await home.sit_down([home.player(auto=True), home.player()])
    await bob.has_turn()
    bob.match.decide("pause")
    await ann.until(lambda state: state.paused_by == 1)
    await bob.kill()
    assert outcomes(await home.all_finish(ann)) == ["played", "played"]


@at_home
async def test_a_nudge_reaches_only_whoever_is_awaited_and_not_too_often(home):
    ann, bob, cleo = await home.sit_down(3)
    await cleo.has_turn()
    await trio.sleep(1)
    for _ in range(10):
        ann.match.decide("nudge")
        await trio.sleep(0.3)
    assert {(state.nudge.number, state.nudge.seat) for state in cleo.states if state.nudge} == {(1, 0)}
    assert bob.state.nudge is None
    cleo.idle = False
    await home.all_finish()
    assert cleo.state.nudge is None


@at_home
async def test_a_bot_plays_the_same_cards_and_hands_them_back(home):
    ann, bob = await home.sit_down(2)
    before = (await bob.has_turn()).view.hand
    bob.match.decide("rest")
    after = await bob.until(lambda state: len(state.view.hand) == 1)
    assert after.view.hand[0] in before
    await ann.until(lambda state: state.players[1].rests)
    bob.match.decide("play")
    await bob.until(lambda state: state.view.prompt)
    bob.idle = False
    assert (await home.all_finish()).changes == ()
    assert [(player.rests, player.has_rested) for player in ann.state.players] == [
        (False, False),
        (False, True),
    ]


@at_home
async def test_a_player_who_lets_a_bot_play_goes_on_with_the_others(home):
    ann, bob, cleo = await home.sit_down(3, "spares")
    ann.answers = lambda offer: "finish"
    bob.match.decide("rest")
    await lose(cleo)
    assert (await home.all_finish(ann, bob)).changes[-1].absent == (2,)
