"""Links, relays, presence, chat and floods."""

import gc
import tracemalloc
from random import Random

import pytest
import trio

from p2pcards.engine.codec import encode
from p2pcards.engine.records import NOTHING, Entry, Signed, sign
from p2pcards.engine.succession import Successor1
from p2pcards.errors import Problem
from p2pcards.node.company.messages import CHAT_KEPT, MAX_CHAT, Chat, News, Notice, Retold, Saying, Want
from p2pcards.node.company.talk import CHAT_BURST, CHAT_WINDOW, RETELLINGS
from p2pcards.node.replica.exchange import WANTS_ANSWERED
from p2pcards.node.replica.pledges import KEPT_FROM_EACH
from tests.support.home import absences, at_home, outcomes


def lines(player):
    return [(line.seat, line.text) for line in player.state.chat]


@at_home
async def test_two_who_cannot_reach_each_other_play_and_talk_through_a_third(home):
    ann, bob, cleo = await home.sit_down(3)
    home.lan.block(ann.network, cleo.network)
    await bob.has_turn()
    await trio.sleep(12)
    ann.match.say("Hello")
    await cleo.until(lambda state: state.chat)
    bob.idle = False
    assert (await home.all_finish()).changes == ()
    assert {player.presence for state in ann.states for player in state.players} == {"here"}


@pytest.mark.parametrize("moves", [False, True], ids=["same-address", "new-address"])
@at_home
async def test_a_drop_shows_within_10_s_and_play_goes_on_within_5_s_of_the_networks_return(home, moves):
    ann, bob = await home.sit_down(2, patience=60)
    await bob.has_turn()
    home.lan.cut(bob.network)
    bob.idle = False
    with trio.fail_after(10):
        await ann.until(lambda state: state.players[1].presence == "dropped")
    await trio.sleep(20)
    if moves:
        home.lan.move(bob.network)
    home.lan.mend(bob.network)
    with trio.fail_after(5):
        await ann.until(lambda state: state.players[1].presence == "here" and state.view.prompt)
    assert (await home.all_finish()).changes == ()


@at_home
async def test_a_restarted_laptop_finds_one_that_moved_with_no_multicast(home):
    ann, bob = await home.sit_down(2)
    await bob.has_turn()
    home.lan.set_multicast(False)
    home.lan.move(ann.network)
    await trio.sleep(6)
    await bob.kill(power_cut=True)
    home.lan.move(bob.network)
    await bob.resume()
    assert not absences(await home.all_finish())


@at_home
async def test_chat_is_plain_short_and_never_logged(home):
    ann, bob = await home.sit_down(2)
    await bob.has_turn()
    for text in "Привет,\x1b[2J\nall", "   ", "x" * 1000:
        ann.match.say(text)
    await trio.sleep(1)
    assert lines(ann) == lines(bob) == [(0, "Привет, [2J all"), (0, "x" * MAX_CHAT)]
    assert "Привет".encode() not in bob.log()


@at_home
async def test_chat_has_a_rate(home):
    ann, bob = await home.sit_down(2)
    await bob.has_turn()
    for number in range(CHAT_BURST):
        ann.match.say(str(number))
    with pytest.raises(Problem, match="chat-too-fast"):
        ann.match.say("more")
    await trio.sleep(CHAT_WINDOW)
    ann.match.say("later")
    await trio.sleep(1)
    assert [text for _, text in lines(bob)] == [*map(str, range(CHAT_BURST)), "later"]


@at_home
async def test_chat_past_the_rate_is_dropped_by_those_who_hear_it(home):
    ann, bob = await home.sit_down(2)
    await bob.has_turn()
    for number in range(100):
        ann.match.peers.broadcast(ann.match.presence._signed(Chat(str(number))))
    await trio.sleep(1)
    assert len(lines(bob)) == 2 * CHAT_BURST


@at_home
async def test_a_line_is_heard_once_and_only_under_its_signers_name(home):
    ann, bob, cleo = await home.sit_down(3)
    await bob.has_turn()
    match, identity = bob.match.presence._match, bob.match.ledger.identity
    for seat in 2, 1, 1:
        saying = Saying(seat, 2**40, Chat("Hello"))
        bob.send(ann, encode(Notice(saying, identity.sign("notice", match + encode(saying)))))
    await trio.sleep(1)
    assert lines(ann) == lines(cleo) == [(1, "Hello")]


@at_home
async def test_chat_typed_during_a_drop_waits_and_then_reaches_everyone_if_only_by_way_of_another(home):
    ann, bob, cleo = await home.sit_down(3, patience=60)
    await bob.has_turn()
    home.lan.block(ann.network, cleo.network)
    home.lan.cut(ann.network)
    ann.match.say("Anyone?")
    cleo.match.say("Where is Ann?")
    await trio.sleep(20)
    assert [line.is_pending for player in (ann, cleo) for line in player.state.chat] == [True, False]
    home.lan.mend(ann.network)
    await trio.sleep(5)
    assert sorted(lines(ann)) == sorted(lines(cleo)) == [(0, "Anyone?"), (2, "Where is Ann?")]
    assert not any(line.is_pending for line in ann.state.chat)


@at_home
async def test_chat_is_there_again_after_a_return_and_only_its_last_lines_are_kept(home):
    ann, bob = await home.sit_down(2, patience=250)
    await bob.has_turn()
    for number in range(CHAT_KEPT + 5):
        (ann, bob)[number % 2].match.say(str(number))
        await trio.sleep(0.6)
    await bob.kill()
    await bob.resume()
    await trio.sleep(2)
    assert lines(bob) == lines(ann) == [(n % 2, str(n)) for n in range(5, CHAT_KEPT + 5)]


@at_home
async def test_retold_lines_must_be_signed_and_come_at_a_rate(home):
    ann, bob = await home.sit_down(2)
    await bob.has_turn()
    bob.send(ann, encode(Retold((Notice(Saying(0, 2**40, Chat("I give up")), bytes(64)),))))
    for number in range(50):
        bob.send(ann, encode(Retold((bob.match.presence._signed(Chat(str(number))),))))
    await trio.sleep(1)
    assert lines(ann) == [(1, str(number)) for number in range(RETELLINGS - 1)]


def junk(chain, identity, random):
    return random.randbytes(random.randrange(2000))


def early_entries(chain, identity, random):
    entry = Entry(chain.lineup, chain.round + random.randrange(1, 1000), 1, NOTHING, random.randbytes(2000))
    is_near = entry.round < chain.round + 100
    return encode(News(Signed(encode(entry), bytes(64)) if is_near else sign(identity, entry)))


def wants(chain, identity, random):
    return encode(Want(random.choice(chain.lineups), random.randrange(12), random.randbytes(32), ()))


def pledges(chain, identity, random):
    body = encode(Successor1(random.randrange(2**20), (0, 0), (), False))
    return encode(News(sign(identity, Entry(chain.lineup, 0, 1, random.randbytes(32), body))))


@pytest.mark.parametrize("flood", [junk, early_entries, wants, pledges])
@at_home
async def test_a_flood_neither_stops_the_match_nor_grows_its_memory(home, flood):
    ann, bob = await home.sit_down(2, patience=60)
    await bob.has_turn()
    ledger, random = bob.match.ledger, Random(0)

    async def pour(count):
        for _ in range(count):
            bob.send(ann, flood(ledger.chain, ledger.identity, random))
        await trio.sleep(0.5)

    await pour(2 * KEPT_FROM_EACH)
    tracemalloc.start()
    try:
        await pour(200)
        gc.collect()  # which also empties the free lists, whose spare tuples would count
        kept = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/p2pcards/*")])
    finally:
        tracemalloc.stop()
    assert sum(trace.size for trace in kept.traces) < 50_000
    bob.idle = False
    while not ann.state.ending:
        await pour(10)
    report = home.audit.check_log(ann)
    assert (report.verdict, outcomes(report)) == ("valid", ["played", "played"])


@at_home
async def test_wants_are_answered_at_a_rate(home, monkeypatch):
    ann, bob = await home.sit_down(2)
    await bob.has_turn()
    sent, chain = [], bob.match.ledger.chain
    monkeypatch.setattr(ann.match.peers, "send", lambda key, message: sent.append(message))
    for _ in range(100):
        bob.send(ann, encode(Want(chain.lineup, chain.round, chain.head, ())))
    await trio.sleep(0.1)
    assert 0 < len(sent) <= WANTS_ANSWERED
