"""The company's chat: real nodes on the LAN in memory."""

import pytest
import trio

from p2pcards.errors import Problem
from p2pcards.node.seating.chat import CHAT_BURST, CHAT_WINDOW, RETELLINGS
from p2pcards.node.seating.messages import CHAT_KEPT, MAX_CHAT, Line, Retold, SignedLine
from p2pcards.node.start import Host, Resume
from tests.support.nodes.company import Person, after_a_match
from tests.support.nodes.home import at_home, setup_of


def lines(person):
    return [(line.name, line.text) for line in person.company.state.latest.chat]


def signed(person, number, text, name=None, key=None):
    line = Line(key or person.key, number, name or person.player.name, text)
    return SignedLine(line, person.company.gossip.sign("line", line))


async def in_a_lobby(home, count, seats=4, **settings):
    host, *others = everyone = [Person(home, **settings) for _ in range(count)]
    await host.go(Host(setup_of("discards", 1), seats))
    for person in others:
        await person.join(host)
    return everyone


@at_home
async def test_chat_is_plain_and_short_and_goes_from_the_lobby_to_a_latecomer_but_into_no_log(home):
    ann, bob = await in_a_lobby(home, 2)
    for text in "Привет,\x1b[2J\nall", "   ", "x" * 1000:
        ann.company.say(text)
    ann.company.start()
    await bob.ends(1)
    await ann.ends(1)
    await (cleo := Person(home)).join(bob)
    assert lines(ann) == lines(bob) == lines(cleo) == [("Ann", "Привет, [2J all"), ("Ann", "x" * MAX_CHAT)]
    assert "Привет".encode() not in bob.player.log()


@at_home
async def test_a_player_who_missed_a_match_talks_with_those_who_are_in_it(home):
    ann, bob, cleo = await after_a_match(home, [Person(home) for _ in range(3)])
    for person in ann, bob:
        person.propose(hands=3)
    await trio.sleep(1)
    ann.company.hurry()
    await bob.sits(2)
    cleo.company.say("Who leads?")
    await bob.company.state.until(lambda state: state.chat)
    await cleo.company.state.until(lambda state: not state.chat[0].is_pending)
    assert lines(bob) == [("Cleo", "Who leads?")]


@at_home
async def test_chat_has_a_rate_for_those_who_say_it_and_those_who_hear_it(home):
    ann, bob = await in_a_lobby(home, 2)
    for number in range(CHAT_BURST):
        ann.company.say(str(number))
    with pytest.raises(Problem, match="chat-too-fast"):
        ann.company.say("more")
    await trio.sleep(CHAT_WINDOW + 1)
    for number in range(1, 100):
        ann.company.gossip.broadcast(signed(ann, number, "Flood"))
    await trio.sleep(1)
    assert len(lines(bob)) == 3 * CHAT_BURST


@at_home
async def test_a_line_is_heard_once_and_only_under_a_name_of_its_signers_laptop(home):
    ann, bob, cleo = await in_a_lobby(home, 3)
    forged = signed(bob, 1, "I give up", "Cleo"), signed(bob, 2, "I give up", "Cleo", cleo.key)
    for line in *forged, signed(bob, 3, "Hello"), signed(bob, 3, "Hello"):
        bob.company.gossip.send(ann.key, line)
    await trio.sleep(1)
    assert lines(ann) == lines(cleo) == [("Bob", "Hello")]


@at_home
async def test_chat_typed_during_a_drop_waits_and_then_reaches_everyone_if_only_by_way_of_another(home):
    _, bob, cleo = await in_a_lobby(home, 3)
    home.lan.block(bob.network, cleo.network)
    home.lan.cut(bob.network)
    bob.company.say("Anyone?")
    cleo.company.say("Where is Bob?")
    await trio.sleep(20)
    assert [line.is_pending for one in (bob, cleo) for line in one.company.state.latest.chat] == [True, False]
    home.lan.mend(bob.network)
    await trio.sleep(5)
    assert sorted(lines(bob)) == sorted(lines(cleo)) == [("Bob", "Anyone?"), ("Cleo", "Where is Bob?")]
    assert not any(line.is_pending for line in bob.company.state.latest.chat)


@at_home
async def test_chat_is_there_again_after_a_return_and_only_its_last_lines_are_kept(home):
    ann, bob = await in_a_lobby(home, 2, seats=2, auto=False, patience=250)
    for number in range(CHAT_KEPT + 5):
        (ann, bob)[number % 2].company.say(str(number))
        await trio.sleep(0.6)
    await bob.player.kill()
    await bob.go(Resume())
    await trio.sleep(2)
    assert lines(bob) == lines(ann) == [(("Ann", "Bob")[n % 2], str(n)) for n in range(5, CHAT_KEPT + 5)]
    bob.company.gossip.send(ann.key, signed(bob, 1, "Old"))
    bob.company.say("Back")
    await trio.sleep(1)
    assert lines(ann)[-2:] == [("Ann", "104"), ("Bob", "Back")]


@at_home
async def test_retold_lines_must_be_signed_and_come_at_a_rate(home):
    ann, bob = await in_a_lobby(home, 2)
    bob.company.gossip.send(ann.key, Retold((SignedLine(Line(ann.key, 1, "Ann", "I give up"), bytes(64)),)))
    for number in range(1, 50):
        bob.company.gossip.send(ann.key, Retold((signed(bob, number, str(number)),)))
    await trio.sleep(1)
    assert lines(ann) == [("Bob", str(number)) for number in range(1, RETELLINGS)]
