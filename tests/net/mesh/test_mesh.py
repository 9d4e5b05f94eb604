import random

import pytest
import trio
from msgspec.structs import replace
from trio.testing import wait_all_tasks_blocked

from p2pcards.net.link import link
from p2pcards.net.link.link import DEAD_AFTER, MAX_PAYLOAD, MAX_QUEUED, OVERHEAD
from p2pcards.net.mesh import mesh as mesh_module
from p2pcards.net.mesh.inbox import MAX_WAITING, Inbox
from p2pcards.net.mesh.mesh import Linked, Received, mesh_room
from p2pcards.net.seating import Address
from p2pcards.net.station import open_station
from tests.support.net.stations import enter, identity, stations, ticket_for


async def meshes(nursery, lan, count):
    """Linked meshes with nothing left to receive, each with `.station`, `.laptop`, `.key` and `.ticket`."""
    everyone = await stations(nursery, lan, count)
    ticket = ticket_for([station.addresses() for station in everyone])
    opened = []
    for station in everyone:
        opened.append(mesh := await enter(nursery, station.mesh(ticket)))
        mesh.station, mesh.laptop, mesh.key, mesh.ticket = station, station.laptop, station.key, ticket
    await trio.sleep(0.5)
    for mesh in opened:
        assert {event.key for event in await drain(mesh)} == mesh.linked and len(mesh.linked) == count - 1
    return opened


async def drain(mesh):
    events = []
    with trio.move_on_after(0.001):
        while True:
            events.append(await mesh.receive())
    return events


async def talk(one, other):
    """Whether messages pass both ways just now."""
    one.send(other.key, b"ping")
    other.send(one.key, b"pong")
    return Received(one.key, b"ping") in await drain(other) and Received(other.key, b"pong") in await drain(
        one
    )


async def test_eight_players_keep_one_link_for_each_pair(nursery, memory, autojump_clock):
    first, *others = await meshes(nursery, memory, 8)
    await trio.sleep(2 * DEAD_AFTER)
    assert len(memory.streams) == 8 * 7
    payloads = [b"", b"x" * MAX_PAYLOAD, b"last"]
    for other in others:
        for payload in payloads:
            first.send(other.key, payload)
        assert await drain(other) == [Received(first.key, payload) for payload in payloads]
    with pytest.raises(ValueError, match="over the limit"):
        first.send(others[0].key, bytes(MAX_PAYLOAD + 1))


@pytest.mark.parametrize("seed", range(10))
async def test_dialling_each_other_at_once_settles_on_one_link(
    nursery, memory, autojump_clock, monkeypatch, seed
):
    ann, bob = await meshes(nursery, memory, 2)
    lag, tell = random.Random(seed), link.tell

    async def slowly(channel, payload):
        await trio.sleep(lag.uniform(0, 0.4))
        await tell(channel, payload)

    monkeypatch.setattr(mesh_module, "tell", slowly)
    memory.reset(ann.laptop)
    await trio.sleep(1.5)
    assert len(memory.streams) == 2
    assert await talk(ann, bob)
    await trio.sleep(2 * DEAD_AFTER)
    assert await drain(ann) == await drain(bob) == []


async def test_a_player_who_comes_a_moment_late_is_linked_at_once(nursery, memory, autojump_clock):
    ann, bob = await stations(nursery, memory, 2)
    memory.set_multicast(False)
    ticket = ticket_for([(), bob.addresses()])
    early = await enter(nursery, ann.mesh(ticket))
    await trio.sleep(0.1)
    await enter(nursery, bob.mesh(ticket))
    with trio.fail_after(0.1):
        assert await early.receive() == Linked(bob.key)


async def test_a_silent_link_is_replaced_before_it_is_dead(nursery, memory, autojump_clock):
    ann, bob = await meshes(nursery, memory, 2)
    memory.black_hole(ann.laptop)
    with trio.fail_after(3.5):
        assert await ann.receive() == Linked(bob.key)
        assert await bob.receive() == Linked(ann.key)
    await trio.sleep(0.1)
    assert await talk(ann, bob)


async def test_a_dead_link_is_noticed_and_sending_to_it_is_harmless(nursery, memory, autojump_clock):
    ann, bob, cy = await meshes(nursery, memory, 3)
    memory.block(ann.laptop, bob.laptop)
    await trio.sleep(DEAD_AFTER)
    assert ann.linked == bob.linked == {cy.key}
    ann.send(bob.key, b"dropped")
    ann.send(b"nobody", b"dropped")
    memory.unblock(ann.laptop, bob.laptop)
    await trio.sleep(2)
    assert set(await drain(bob)) == {Linked(ann.key)}


@pytest.mark.parametrize("outage", [0.5, 2.9, 6, 100])
@pytest.mark.parametrize(("movers", "multicast"), [(0, False), (1, False), (2, True)])
async def test_players_meet_within_five_seconds_of_the_networks_return(
    nursery, memory, autojump_clock, outage, movers, multicast
):
    ann, bob = pair = await meshes(nursery, memory, 2)
    memory.set_multicast(multicast)
    memory.cut(ann.laptop)
    for mesh in pair[:movers]:
        memory.move(mesh.laptop)
    await trio.sleep(outage)
    memory.mend(ann.laptop)
    await trio.sleep(5)
    assert await talk(ann, bob)


async def test_without_mdns_a_learned_address_finds_a_player(nursery, memory, autojump_clock):
    ann, bob = await meshes(nursery, memory, 2)
    memory.set_multicast(False)
    memory.move(ann.laptop)
    memory.move(bob.laptop)
    await trio.sleep(20)
    assert not ann.linked
    ann.learn(bob.key, bob.station.addresses())
    await trio.sleep(1)
    assert await talk(ann, bob)


async def test_false_addresses_do_not_push_out_the_true_one(nursery, memory, autojump_clock):
    memory.set_multicast(False)
    ann, bob = await meshes(nursery, memory, 2)
    memory.move(ann.laptop)
    ann.learn(bob.key, [Address("10.9.9.9", port) for port in range(1, 100)])
    await trio.sleep(5)
    assert await talk(ann, bob)


async def test_a_restarted_player_is_found_where_it_was_last_seen(nursery, memory, autojump_clock):
    memory.set_multicast(False)
    ann, bob = await meshes(nursery, memory, 2)
    bob.quit()
    memory.move(bob.laptop)
    station = await enter(nursery, open_station(bob.laptop, identity(1)))
    assert station.addresses()[0].port != bob.station.addresses()[0].port
    again = await enter(nursery, station.mesh(bob.ticket))
    assert await ann.receive() == Linked(bob.key)
    again.quit()
    await wait_all_tasks_blocked()
    forgetful = await enter(nursery, station.mesh(replace(bob.ticket, addresses=())))
    with trio.fail_after(2):
        assert await forgetful.receive() == Linked(ann.key)


async def test_only_the_tickets_players_with_its_secret_are_linked(
    nursery, memory, autojump_clock, monkeypatch
):
    ann, bob, cy = await stations(nursery, memory, 3)
    ticket = ticket_for([ann.addresses(), (*bob.addresses(), *cy.addresses())])
    monkeypatch.setattr(mesh_module, "mesh_room", lambda ticket, key: b"a room all know.")
    honest = await enter(nursery, ann.mesh(ticket))
    await enter(nursery, bob.mesh(replace(ticket, secret=bytes(32))))
    await enter(nursery, cy.mesh(ticket))
    await trio.sleep(5)
    assert not honest.linked and await drain(honest) == []


def test_adverts_differ_between_players_and_between_matches():
    ticket = ticket_for([(), ()])
    tickets = (ticket, replace(ticket, secret=bytes(32)))
    assert len({mesh_room(one, key) for one in tickets for key in ticket.terms.players}) == 4


async def test_a_flooding_player_is_held_back_and_does_not_crowd_out_another(nursery, memory, autojump_clock):
    ann, flooder, cy = await meshes(nursery, memory, 3)
    for number in range(100):
        flooder.send(ann.key, bytes([number]) * 100_000)
    await trio.sleep(3 * DEAD_AFTER)
    assert ann._inbox._waiting[flooder.key] < MAX_WAITING + MAX_PAYLOAD
    cy.send(ann.key, b"my move")
    await wait_all_tasks_blocked()
    events = await drain(ann)
    assert events.pop(1) == Received(cy.key, b"my move")
    assert [event.data[0] for event in events] == list(range(100))


async def test_redialling_cannot_fill_the_inbox():
    inbox = Inbox()
    for _ in range(3 * MAX_WAITING // OVERHEAD):
        inbox.put(Linked(b"key"))
    assert inbox._waiting[b"key"] == MAX_WAITING


async def test_a_link_whose_queue_overflows_is_closed_and_made_again(nursery, memory, autojump_clock):
    ann, bob = await meshes(nursery, memory, 2)
    for _ in range(MAX_QUEUED // MAX_PAYLOAD):
        ann.send(bob.key, bytes(MAX_PAYLOAD))
    assert not ann.linked
    assert await ann.receive() == Linked(bob.key)


@pytest.mark.parametrize(
    "plain", [b"", b"\3", b"\0short", b"\2more", b"\1" + bytes(MAX_PAYLOAD + 1)], ids=len
)
async def test_a_frame_of_no_known_kind_or_size_ends_the_link(nursery, memory, autojump_clock, plain):
    ann, bob = await meshes(nursery, memory, 2)
    ann._peers[bob.key].link._enqueue(plain)
    with trio.fail_after(1):
        assert await bob.receive() == Linked(ann.key)


async def test_last_words_survive_leaving_after_a_flush(nursery, memory, autojump_clock):
    ann, bob = await meshes(nursery, memory, 2)
    memory.cut(bob.laptop)
    ann.send(bob.key, b"goodbye")

    async def mend_soon():
        await trio.sleep(1.2)
        memory.mend(bob.laptop)

    nursery.start_soon(mend_soon)
    with trio.fail_after(1.3):
        await ann.flush()
    memory.black_hole(ann.laptop)
    ann.quit()
    assert await bob.receive() == Received(ann.key, b"goodbye")


async def test_a_flush_gives_up_on_a_silent_player(nursery, memory, autojump_clock):
    ann, bob = await meshes(nursery, memory, 2)
    memory.cut(bob.laptop)
    ann.send(bob.key, b"goodbye")
    began = trio.current_time()
    await ann.flush()
    assert trio.current_time() - began == pytest.approx(3)


async def test_leaving_closes_everything(nursery, memory, autojump_clock):
    ann, bob = await meshes(nursery, memory, 2)
    ann.quit()
    await trio.sleep(2.5)
    assert not bob.linked and not ann.laptop.adverts
    bob.quit()
    await trio.sleep(2)
    assert not memory.streams
