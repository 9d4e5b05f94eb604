"""A laptop that resumes doesn't check again what its resume file vouches for, and notices an altered log."""

from functools import cache
from io import BytesIO
from pathlib import Path

import pytest

from p2pcards.engine.chain import Chain, Cheated
from p2pcards.engine.deck_steps import Key
from p2pcards.engine.move_steps import CommitStep
from p2pcards.engine.records import Evidence, Unfit
from p2pcards.node.match.sync.peers import Peers
from p2pcards.node.match.sync.prefix import CheckedPrefix
from p2pcards.node.match.sync.replica import Replica
from p2pcards.node.match.sync.rival import Rival
from p2pcards.storage.disk import File
from p2pcards.storage.log import Log
from tests.support.games.small_games import small_game
from tests.support.logs.table import Table


def _race(table):
    yield from table.race([0, 1])


@cache
def played(format):
    """A void hand and four whole ones, with a departure and a return, and the start of a fifth."""
    table = Table(small_game(_race), 2, hands=9, format=format).reach(CommitStep).follow("redeal", 1)
    table.play(until=lambda: table.chain.score.completed == 1)
    table.follow("redeal").play(until=lambda: table.chain.score.completed == 4)
    return table.go_on()


async def replayed(table, data, prefix=None):
    async def offload(work):
        return work()

    chain = Chain(table.terms, table.game)
    replica = Replica(
        chain, Log(Path("log"), File(BytesIO(data), sync=lambda _: None), chain.format), offload
    )
    await replica.replay(prefix=prefix and CheckedPrefix.unpacked(prefix.packed()))
    return replica


def state(replica):
    chain, course = replica.chain, replica.chain._course
    told = [
        chain.step,
        chain.phase,
        chain.cited,
        chain.mark,
        chain.runners,
        chain.hand.story,
        chain.key_lineup(0),
    ]
    kept = [vars(chain.score), chain.past(), vars(chain.trail), chain._signers, course._lineup]
    return *told, *kept, replica.prefix, replica._last_signed, vars(replica.log)["_starts"]


@pytest.mark.parametrize("format", [1, 2])
async def test_with_a_checked_prefix_only_the_last_hand_is_checked_and_the_state_is_the_same(
    format, monkeypatch
):
    table = played(format)
    whole, checked, accept = await replayed(table, table.log()), [], Chain.accept
    monkeypatch.setattr(
        Chain, "accept", lambda chain, record: (checked.append(record), accept(chain, record))
    )
    quick = await replayed(table, table.log(), whole.prefix)
    assert state(quick) == state(whole)
    assert len(whole.prefix.past.results) == 4 and checked == table.records[whole.prefix.records :]


async def test_what_was_skipped_can_still_be_evidence():
    table = played(2)
    quick = await replayed(table, table.log(), (await replayed(table, table.log())).prefix)
    first = table.records[1]
    second = table.signed(0, Key(b""), lineup=first.entry().lineup, round=1)
    with pytest.raises(Cheated, match="two-entries"):
        quick.chain.accept(Evidence((first, second)))


@pytest.mark.parametrize(("goes_on_without", "hands_there"), [((), 0), ((1,), 2)], ids=["early", "elsewhere"])
async def test_a_fork_is_reached_although_the_vouched_hands_are_not_all_before_it(
    goes_on_without, hands_there
):
    ours = Table(small_game(_race), 2, hands=9, format=2).go_on()
    theirs = ours.twin(ours.records)
    theirs.play(until=lambda: theirs.chain.score.completed == hands_there)
    theirs.follow("redeal", 0)
    if goes_on_without:
        ours.follow("redeal", *goes_on_without)
    ours.play(until=lambda: ours.chain.score.completed == 2)
    rival = Rival(await replayed(ours, ours.log()), theirs.records[-1], b"", Peers())
    while await rival.work():
        pass
    for record in theirs.records[1:]:
        await rival.take(record)
    assert rival.forked_at and rival.replica.chain.head == theirs.chain.head


async def test_a_log_that_was_altered_or_cut_short_is_checked_as_if_there_were_no_checked_prefix():
    table = played(2)
    prefix, signature = (await replayed(table, table.log())).prefix, table.records[2].signature
    with pytest.raises(Unfit, match="bad-signature"):
        await replayed(table, table.log().replace(signature, signature[::-1]), prefix)
    short = table.twin(table.records[:3])
    assert (await replayed(table, short.log(), prefix)).chain.head == short.chain.head
    assert CheckedPrefix.unpacked(b"\x90") is None
