"""Junk, stalls and floods at the listener."""

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from p2pcards.engine.codec import encode
from p2pcards.net.link.door import MAX_PENDING, OPEN_LOBBY, PENDING_FOR
from p2pcards.net.link.frames import frame
from p2pcards.net.link.handshake import VERSION, Knock, preamble
from p2pcards.net.mesh.mesh import Received
from p2pcards.node.seating import joining
from tests.support.net.stations import enter, hold, setup_of, stations, ticket_for

KNOCK = preamble(VERSION) + frame(encode(Knock(OPEN_LOBBY, b"\x09" + bytes(31))))


def held_by(station):
    return sum(stream.laptop is station.laptop for stream in station.laptop.lan.streams)


@pytest.mark.parametrize(
    ("sent", "within"),
    [
        (b"GET / HTTP/1.1\r\n\r\n", 0),
        (preamble(VERSION) + b"\xff" * 4, 0),
        (preamble(VERSION) + frame(b"junk"), 0),
        (KNOCK + frame(b"short header"), 1),
        (KNOCK + frame(bytes(24)) + frame(bytes(200)), 1),
        (b"", PENDING_FOR),
        (KNOCK[:20], PENDING_FOR),
        (KNOCK, PENDING_FOR),
    ],
    ids=range(8),
)
async def test_junk_and_stalls_are_cut_off(nursery, memory, autojump_clock, sent, within):
    ann, bob = await stations(nursery, memory, 2)
    await enter(nursery, ann.host(setup_of(), 2, "Ann"))
    stream, _ = await bob.laptop.dial(ann.addresses()[0])
    await stream.send_all(sent)
    await trio.sleep(within + 0.01)
    assert held_by(ann) == 0
    assert await (await enter(nursery, bob.join(ann.addresses(), "Bob"))).next_match()


async def test_a_visitor_who_never_sits_is_cut_off(nursery, memory, autojump_clock, monkeypatch):
    ann, bob = await stations(nursery, memory, 2)
    await enter(nursery, ann.host(setup_of(), 2, "Ann"))

    async def dither(*_):
        await trio.sleep_forever()

    monkeypatch.setattr(joining, "_ask", dither)
    nursery.start_soon(hold, bob.join(ann.addresses(), "Bob"))
    await trio.sleep(PENDING_FOR + 0.01)
    assert held_by(ann) == 0


async def test_a_flood_of_idle_connections_hurts_neither_a_match_nor_a_slow_guest(
    nursery, memory, autojump_clock, monkeypatch
):
    ann, bob, slow, flooder = await stations(nursery, memory, 4)
    ticket = ticket_for([ann.addresses(), ()])
    ours, theirs = [await enter(nursery, station.mesh(ticket)) for station in (ann, bob)]
    host = await enter(nursery, ann.host(setup_of(), 3, "Ann"))
    sit = joining._ask

    async def sit_slowly(*arguments):
        await trio.sleep(1)
        return await sit(*arguments)

    monkeypatch.setattr(joining, "_ask", sit_slowly)
    nursery.start_soon(hold, slow.join(ann.addresses(), "Slow"))
    await trio.sleep(0.5)
    for _ in range(500):
        await flooder.laptop.dial(ann.addresses()[0])
    await wait_all_tasks_blocked()
    assert held_by(ann) == MAX_PENDING + 1
    await enter(nursery, flooder.join(ann.addresses(), "From the same laptop"))
    assert len((await host.next_match()).terms.seats) == 3
    theirs.send(ann.key, b"still here")
    with trio.fail_after(0.1):
        while await ours.receive() != Received(bob.key, b"still here"):
            pass
