"""Cheats and colluders against real laptops."""

import io

import pytest
import trio
from rich.pretty import pretty_repr

from p2pcards.engine.codec import encode
from p2pcards.engine.deck_steps import Key, KeyStep, ShuffleStep
from p2pcards.engine.move_steps import MoveStep
from p2pcards.engine.records import NOTHING, Entry, Evidence, Signed, sign
from p2pcards.engine.sealing import SealStep
from p2pcards.node.match.files import ticket_of
from p2pcards.node.match.sync.messages import Wish
from p2pcards.storage.verify import verify_log
from tests.support.logs.cheats import with_cards
from tests.support.logs.table import spellings
from tests.support.nodes.gang import Gang
from tests.support.nodes.home import at_home

A_WHILE = 10
"""Seconds: long enough for anything to be passed on, and within everyone's patience."""


def verified(player):
    return verify_log(io.BytesIO(player.log()))


async def all_catch(players, culprit, reason):
    for player in players:
        ending = (await player.until(lambda state: state.ending)).ending
        assert (ending.kind, ending.cheat.culprit, ending.cheat.reason) == ("cheated", culprit, reason)
        report = verified(player)
        assert (report.verdict, report.cheat) == ("cheated", ending.cheat)


def pledges_of(gang, seat):
    return [entry for entry in gang.heard_from(seat) if entry.round == 0 and entry.lineup != NOTHING]


@at_home
async def test_a_lie_told_to_one_laptop_ends_the_match_on_all(home):
    *honest, gang = await Gang.sit_down(home, 2, 1)
    await gang.to_turn(MoveStep, 2)
    prompt = gang.viewer(2).prompt()
    not_held = next(move for move in prompt.offered if move not in prompt.moves)
    gang.send(gang.signed(2, gang.body(2, not_held)), to=1)
    await all_catch(honest, 2, "not-held")


@at_home
async def test_an_entry_out_of_turn_is_caught_however_late_it_comes(home):
    *honest, gang = await Gang.sit_down(home, 2, 1)
    early = gang.signed(2, Key(b""), round=1, previous=gang.chain.lineup)
    await gang.play_along(lambda: gang.chain.score.completed)
    gang.send(early, to=0)
    await all_catch(honest, 2, "out-of-turn")


@pytest.mark.parametrize("is_linked", [True, False], ids=["linked", "apart"])
@at_home
async def test_two_entries_shown_to_different_laptops_are_caught(home, is_linked):
    ann, bob, gang = await Gang.sit_down(home, 2, 1)
    await gang.to_turn(ShuffleStep, 2)
    await trio.sleep(1)
    if not is_linked:
        home.lan.block(ann.network, bob.network)
        home.lan.reset(ann.network, bob.network)
    for seat in 0, 1:
        gang.send(gang.honest(2), to=seat)
    if not is_linked:
        await trio.sleep(A_WHILE)
        assert ann.state.ending is bob.state.ending is None
        assert (
            len({entry.previous for entry in gang.heard_from(0, 1) if entry.round == gang.chain.round + 1})
            == 2
        )
        home.lan.unblock(ann.network, bob.network)
    await all_catch([ann, bob], 2, "two-entries")
    assert gang.heard_each_round_once(0, 1)


@at_home
async def test_no_share_is_given_for_a_deck_that_was_tampered_with(home):
    ann, gang = await Gang.sit_down(home, 1, 2)
    await gang.to_turn(ShuffleStep, 2)
    before = gang.heard_from(0)
    gang.send(gang.signed(2, with_cards(lambda cards: [cards[1], *cards[1:]])(gang, 2)))
    await all_catch([ann], 2, "bad-shuffle")
    await trio.sleep(A_WHILE)
    assert gang.heard_from(0) == before


@at_home
async def test_no_share_is_given_because_the_others_have_given_theirs(home):
    """They keep a shuffle to themselves, and go on as if it had been checked."""
    ann, gang = await Gang.sit_down(home, 1, 2)
    await gang.to_turn(ShuffleStep, 2)
    before = gang.heard_from(0)
    gang.accept(gang.honest(2))
    for seat in 1, 2:
        gang.offer(gang.honest(seat))
    await trio.sleep(A_WHILE)
    assert gang.heard_from(0) == before and ann.state.ending is None


@pytest.mark.parametrize("mishap", ["none", "restart", "restart without the log"])
@at_home
async def test_a_fork_gets_no_second_set_of_shares(home, mishap):
    ann, gang = await Gang.sit_down(home, 1, 2, bots=1)
    await gang.to_turn(ShuffleStep, 2)
    trunk, other_shuffle = list(gang.records), gang.honest(2)
    await gang.to_shares()
    before = gang.heard_from(0)
    if mishap != "none":
        await ann.kill()
        if mishap == "restart without the log":
            del ann.drive.files[ann.state.log]
        await ann.resume()
        await trio.sleep(A_WHILE)
    for record in *trunk, other_shuffle:
        gang.send(record)
    await trio.sleep(A_WHILE)
    assert gang.heard_from(0) == before
    if mishap == "restart without the log":
        assert ann.match.ledger.chain.round == len(trunk) + 1, "she stands on the other side of the fork"
    else:
        await all_catch([ann], 2, "two-entries")


@at_home
async def test_withholding_one_of_a_laptops_entries_does_not_make_it_sign_again(home):
    ann, gang = await Gang.sit_down(home, 1, 2, bots=1)
    await gang.to_shares()
    for lose_log in False, True:
        await ann.kill()
        if lose_log:
            del ann.drive.files[ann.state.log]
        await ann.resume()
    await trio.sleep(A_WHILE)
    *earlier, _, last = gang.records
    for record in *earlier, last:
        gang.send(record)
    await gang.let_back_in(ann)
    await gang.play_along(lambda: gang.chain.is_sealed)
    await trio.sleep(1)
    assert gang.heard_each_round_once(0) and verified(ann).verdict == "valid"


@at_home
async def test_false_evidence_and_junk_do_not_disturb_a_match(home):
    ann, gang = await Gang.sit_down(home, 1, 2)
    await gang.to_turn(MoveStep, 1)
    hers = [record for record in gang.records[1:] if record.entry().seat == 0]
    forged = [sign(gang.identities[2], entry) for entry in (gang.chain.entry(0, Key(b"")), hers[0].entry())]
    strays = [
        Signed(b"junk", bytes(64)),
        *(gang.signed(2, Key(b""), round=at, previous=bytes(32)) for at in (0, 2**32 - 1)),
        sign(gang.identities[2], Entry(gang.chain.lineup, gang.chain.round + 1, 7, bytes(32), b"")),
    ]
    for signed in *hers, *forged, *strays:
        for record in signed, Evidence((signed,)), Evidence((hers[-1], signed)):
            gang.send(record)
    gang.send(gang.records[0])
    await gang.play_along(lambda: gang.chain.is_sealed)
    assert (await ann.until(lambda state: state.ending)).ending.kind == "finished"
    assert (verified(ann).verdict, verified(ann).fingerprint) == ("valid", gang.chain.head)


@pytest.mark.parametrize("absent", [(0,), (2,)], ids=["without her", "with her"])
@at_home
async def test_a_successor_that_cites_an_old_hand_is_neither_signed_nor_followed(home, absent):
    ann, gang = await Gang.sit_down(home, 1, 2)
    stale = gang.opening(gang.chain.successor(absent, "redeal"))
    await gang.play_along(lambda: gang.chain.score.completed)
    result = gang.chain.score.results[0]
    gang.members[1].presence.update(lineup=gang.chain.lineup, mark=0, wish=Wish(absent, "redeal"))
    for record in *stale.entries, stale:
        gang.send(record)
    await gang.until(lambda: pledges_of(gang, 0))
    assert {pledge.previous for pledge in pledges_of(gang, 0)} == {gang.chain.cited}
    assert verified(ann).results[0] == result


@at_home
async def test_a_successor_to_a_match_that_was_ended_does_not_crash_a_laptop(home):
    ann, gang = await Gang.sit_down(home, 1, 2, auto=False)
    ann.answers = lambda offer: "sit-in" if offer.kind == "left-behind" else "end"
    await gang.to_turn(KeyStep, 2)
    gang.members[1].presence.update(lineup=gang.chain.lineup, mark=gang.chain.mark, wish=Wish((2,), "end"))
    await gang.until(lambda: pledges_of(gang, 0))
    gang.send(gang.opening(gang.chain.successor((2,), "end")).entries[1])
    await gang.until(lambda: isinstance(gang.chain.step, SealStep))
    gang.members[1].presence.update(lineup=gang.chain.lineup, wish=None)
    gang.send(gang.opening(gang.chain.successor((0,), "redeal")))
    assert (await ann.until(lambda state: state.ending)).ending.kind == "unsealed"
    assert verified(ann).unsealed == (1,)


@at_home
async def test_a_laptop_sends_and_logs_none_of_its_secrets(home):
    ann, gang = await Gang.sit_down(home, 1, 1, game="medley")
    await gang.to_turn(ShuffleStep, 1)
    ledger = ann.match.ledger
    secrets = ledger.identity.seed, ledger.header.mesh_secret, ledger.secrets(0).kept().key
    await gang.play_along(lambda: gang.chain.is_sealed)
    await ann.until(lambda state: state.ending)
    printed = pretty_repr([ann.states, ledger.header, ticket_of(ledger.header), vars(ledger)])
    public = ann.log() + encode(gang.heard) + printed.encode()
    assert not any(spelling in public for secret in secrets for spelling in spellings(secret))
