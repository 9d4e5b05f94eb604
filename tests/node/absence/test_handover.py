"""Races between a late entry and a successor."""

import pytest
import trio

from p2pcards.node.match.sync.messages import News
from tests.support.nodes.home import at_home, outcomes


async def with_a_late_last_entry(home):
    """Cleo has completed the first hand, unknown to the others. Bob wishes to go on; Ann hasn't answered."""
    ann, bob, cleo = await home.sit_down(3, patience=8)

    def cut_off():
        if cleo.match.ledger.chain.score.completed:
            cleo.on_step = lambda: None
            home.lan.block(cleo.network, ann.network)
            home.lan.block(cleo.network, bob.network)

    cleo.on_step = cut_off
    for player in ann, bob:
        await player.has_offer()
    bob.match.decide("go-on")
    await trio.sleep(0.5)
    return ann, bob, cleo


@at_home
async def test_a_late_entry_cannot_disturb_a_successor_that_is_signed(home):
    ann, bob, cleo = await with_a_late_last_entry(home)
    bob.on_step = lambda: bob.match.ledger.pledges and home.lan.block(ann.network, bob.network)
    ann.match.decide("go-on")
    await trio.sleep(0.5)
    bob.on_step = lambda: None
    home.lan.unblock(ann.network, cleo.network)
    await ann.until(lambda state: state.players[2].presence == "here")
    await trio.sleep(2)
    home.lan.unblock(ann.network, bob.network)
    assert outcomes(await home.all_finish(ann, bob)) == ["void", "played", "played"]


@at_home
async def test_a_late_entry_that_one_of_them_took_before_signing_saves_the_hand(home):
    ann, bob, cleo = await with_a_late_last_entry(home)
    home.lan.block(ann.network, bob.network)
    ann.match.decide("go-on")
    await trio.sleep(0.5)
    assert ann.match.ledger.pledges and not bob.match.ledger.pledges
    home.lan.unblock(bob.network, cleo.network)
    await bob.until(lambda state: state.results)
    home.lan.unblock(ann.network, bob.network)
    report = await home.all_finish()
    assert outcomes(report) == ["played", "played"]
    assert [change.absent for change in report.changes] == [()], "a successor that changes nothing frees Ann"
    assert report.results[0] == cleo.state.results[0]


@pytest.mark.parametrize("pledges_sent", [0, 1])
@at_home
async def test_a_player_lost_in_the_middle_of_a_successors_first_round_is_missed_in_turn(home, pledges_sent):
    ann, bob, _ = await with_a_late_last_entry(home)
    peers, sent = ann.match.peers, []
    broadcast = peers.broadcast

    def fall_silent(message, but=()):
        sent.extend([message] * isinstance(message, News))
        if len(sent) <= pledges_sent:
            broadcast(message, but)

    peers.broadcast, peers.send = fall_silent, lambda key, message: None
    bob.answers = lambda offer: "go-on"
    ann.match.decide("go-on")
    assert (await home.all_finish(bob)).changes[-1].absent == (0, 2)
