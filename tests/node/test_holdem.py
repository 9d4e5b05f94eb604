"""Hold'em between real nodes: whoever has nothing at stake can go, and nobody waits."""

import pytest
import trio

from p2pcards.engine.release import ReleaseStep
from p2pcards.ui.presenters.table import narrator_of, present_table
from p2pcards.ui.terminal.board import own_cards, table_top
from p2pcards.ui.texts import Texts
from tests.support.nodes.home import at_home

pytestmark = pytest.mark.thorough


async def bet(player, choose):
    """Answers each prompt with the first of the verbs that `choose(state)` lists. A raise is all in."""
    player.idle, answered = True, None
    while True:
        state = await player.until(lambda s, done=answered: s.view and s.view.prompt and s.turn != done)
        moves, answered = {move.verb: move for move in state.view.moves}, state.turn
        move = next(moves[verb] for verb in choose(state) if verb in moves)
        player.match.move(state.turn, move.with_number(move.up_to or move.number))


def meekly(state):
    return "check", "call"


async def bust_one(home, hands):
    """Ann and Cleo go all in once. Returns the one who lost, and the other two."""
    players = await home.sit_down(3, "holdem", hands=hands)
    for seat, player in enumerate(players):
        first = ("fold", "check") if seat == 1 else ("raise", "call")
        home.nursery.start_soon(
            bet, player, lambda state, first=first: meekly(state) if state.results else first
        )
    totals = (await players[1].until(lambda state: state.results)).totals
    loser = players[totals.index(-1000)]
    return loser, [player for player in players if player is not loser]


@at_home
async def test_a_player_who_is_out_watches_the_rest_from_their_own_seat(home):
    loser, _ = await bust_one(home, hands=2)
    report = await home.all_finish()
    seat = loser.state.me
    assert len(report.results) == 2 and seat not in report.dealings[1].dealt_by
    later = [state for state in loser.states if state.view and state.view.hand_number == 1]
    assert {(state.view.seat, state.view.hand, state.view.prompt) for state in later} == {(seat, (), None)}
    assert {state.progress[1] for state in loser.states if len(state.results) == 1} == {2}
    texts = Texts()
    for state in (state for player in home.players for state in player.states if state.view):
        shown, narrator = present_table(texts, state), narrator_of(texts, state)
        assert table_top(narrator, shown, 80)
        assert not state.view.hand or own_cards(narrator, shown, 80)


@pytest.mark.parametrize("power_cut", [False, True], ids=["quits", "vanishes"])
@at_home
async def test_a_player_who_is_out_goes_and_the_next_hands_are_played_with_no_question(home, power_cut):
    loser, others = await bust_one(home, hands=4)
    await (loser.kill(power_cut=True) if power_cut else loser.stand_up())
    began = trio.current_time()
    for player in others:
        await player.until(lambda state: len(state.results) == 3)
        assert not any(state.offer for state in player.states if len(state.results) < 3)
    assert trio.current_time() - began < 10


@at_home
async def test_a_player_who_has_folded_goes_and_the_hand_is_finished_with_no_question(home):
    players = await home.sit_down(3, "holdem", hands=1)
    for player in players:
        player.idle = True
    await trio.sleep(5)
    # The first to speak faces the blind, and so may fold.
    *others, folder = sorted(players, key=lambda player: bool(player.state.view.prompt))
    home.nursery.start_soon(bet, folder, lambda state: ("fold",))
    for player in others:
        home.nursery.start_soon(
            bet,
            player,
            lambda state: meekly(state) if state.view.pile("board") else ("call", "raise", "check"),
        )
    for player in others:
        await player.until(lambda state: state.view and "folded" in state.view.seats[folder.state.me].marks)
    await folder.kill(power_cut=True)
    for player in others:
        state = await player.until(lambda state: state.results)
        assert len(state.view.pile("board")) == 5 and not state.dealings[0].recovered
        assert not any(state.offer for state in player.states if not state.results)


@at_home
async def test_a_player_who_drops_once_their_hand_is_tabled_keeps_it(home):
    ann, bob, cleo = await home.sit_down(3, "holdem", hands=1)
    for player in home.players:
        verbs = ("fold", "check") if player is ann else ("raise", "call")
        home.nursery.start_soon(bet, player, lambda state, verbs=verbs: verbs)

    def dies_before_tabling():
        chain = cleo.match.ledger.chain
        if isinstance(chain.step, ReleaseStep) or chain.score.results:
            cleo.crash(power_cut=True)

    cleo.on_step = dies_before_tabling
    await cleo.stopped()
    await ann.until(lambda state: state.view and state.awaited == (2,))
    await bob.kill(power_cut=True)
    offer = (await ann.until(lambda state: state.offer and state.offer.seats == (1, 2))).offer
    assert offer.costs == (2,)
    ann.match.decide("finish")
    state = await ann.until(lambda state: state.results)
    assert state.results[0].winners == (1,) and state.totals[2] == -1000
    assert (state.dealings[0].recovered, state.dealings[0].stood_in) == ((2,), (2,))


@at_home
async def test_a_second_leaver_is_folded_too_and_no_new_deal_is_advised(home):
    ann, bob, cleo, dima = await home.sit_down(4, "holdem", hands=1)
    for player in home.players:
        player.idle = True
    await ann.until(lambda state: state.view and len(state.view.hand) == 2)
    for leaver, seat in (dima, 3), (cleo, 2):
        await leaver.stand_up()
        for player in [player for player in (ann, bob, cleo) if player.state.me < seat]:
            state = await player.until(lambda state, seat=seat: state.offer and seat in state.offer.seats)
            assert state.offer.choices.index("finish") < state.offer.choices.index("go-on")
            player.match.decide("finish")
        await ann.until(lambda state, seat=seat: "folded" in state.view.seats[seat].marks)
