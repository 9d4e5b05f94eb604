"""A player who comes back after the others have finished and quit."""

from contextlib import AsyncExitStack

import pytest
import trio

from p2pcards.crypto.signing import Identity
from p2pcards.engine.codec import decode, encode
from p2pcards.engine.records import NOTHING
from p2pcards.net.link.frames import Broken
from p2pcards.net.link.handshake import NotAdmitted
from p2pcards.net.link.link import Link, hear, tell
from p2pcards.net.seating import Address
from p2pcards.net.station import open_station
from p2pcards.node.finished_logs.room import log_room
from p2pcards.node.finished_logs.server import LIST_EVERY, READS
from p2pcards.node.match.sync.exchange import WANTS_ANSWERED
from p2pcards.node.match.sync.messages import Backlog, Want
from tests.support.nodes.home import always, at_home, lose, setup_of

pytestmark = pytest.mark.thorough


async def ended_without_cleo(home, choice="end", **settings):
    """Ann and Bob end the match and quit. Ann's program starts again, and shows its first screen."""
    ann, bob, cleo = await home.sit_down(3, "spares", **settings)
    always(choice, ann, bob)
    await lose(cleo)
    await home.all_end(ann, bob)
    for player in ann, bob:
        await player.stand_up()
        await player.kill()
    await first_screen(ann)
    return ann, bob, cleo


async def first_screen(player):
    await player.start()
    await player.laptop.nearby()


async def comes_back_to(home, cleo, fingerprint):
    cleo.states.clear()
    always("sit-in", cleo)
    await cleo.resume()
    [report] = await home.all_end(cleo)
    assert report.fingerprint == fingerprint
    assert not any(state.view and state.view.prompt for state in cleo.states)


@pytest.mark.parametrize("where", ["first screen", "lobby", "match", "new address", "no discovery"])
@at_home
async def test_a_restarted_laptop_gives_the_log_wherever_it_is(home, where):
    ann, bob, cleo = await ended_without_cleo(home, "finish", port=None if where == "no discovery" else 0)
    fingerprint = ann.state.fingerprint
    async with AsyncExitStack() as stack:
        if where == "lobby":
            await stack.enter_async_context(ann.laptop.host(setup_of("spares"), 3))
        elif where == "match":
            await ann.kill()
            ann.idle = bob.idle = True
            await home.sit_down([ann, bob])
        elif where == "new address":
            home.lan.move(ann.network)
        elif where == "no discovery":
            home.lan.set_multicast(False)
        await comes_back_to(home, cleo, fingerprint)
    assert cleo.state.ending.kind == "finished"


@at_home
async def test_so_does_a_laptop_that_did_not_play(home):
    ann, _, cleo = await ended_without_cleo(home)
    await ann.kill()
    dima = home.player()
    await first_screen(dima)
    dima.folder.disk.replace(dima.folder.logs / "friday.p2plog", ann.log())
    await comes_back_to(home, cleo, ann.state.fingerprint)
    assert list(cleo.match.peers.log_ends) == [b"log"], "a key that isn't a player's got limits of its own"


@at_home
async def test_a_laptop_that_starts_later_is_still_asked(home):
    ann, _, cleo = await ended_without_cleo(home)
    await ann.kill()
    await cleo.resume()
    await cleo.has_offer("offline")
    always("sit-in", cleo)
    await first_screen(ann)
    await home.all_end(cleo)
    assert cleo.state.fingerprint == ann.state.fingerprint


@at_home
async def test_whoever_missed_only_the_seals_completes_the_log(home):
    ann, bob = await home.sit_down(2, hands=1)
    chain = bob.match.ledger.chain
    # His seal is made, and neither stored nor sent.
    bob.on_step = lambda: chain.score.is_over and 1 not in chain.awaited and bob.crash()
    assert (await ann.match.ended()).ending.kind == "unsealed"
    await ann.stand_up()
    bob.on_step = lambda: None
    await bob.resume()
    assert (await home.all_finish(bob)).is_played_out


@at_home
async def test_a_log_that_was_altered_is_not_taken(home):
    ann, _, cleo = await ended_without_cleo(home, "finish")
    data = bytearray(ann.log())
    data[-1] ^= 1  # In the last seal's signature.
    ann.folder.disk.replace(ann.state.log, bytes(data))
    always("sit-in", cleo)
    await cleo.resume()
    assert (await cleo.match.ended()).ending.kind == "unsealed"
    assert data[-64:] not in cleo.log()


async def enter(home, stack, host, identity, room):
    station = await stack.enter_async_context(open_station(home.lan.laptop(), identity))

    async def secret_for(salt):
        return room.secret

    connection = await station.door.network.dial(Address(host.network.host, *host.network.listeners))
    channel = await station.door.call(connection, room.id, secret_for, lambda key: True)
    await tell(channel, b"")
    return channel


@pytest.mark.parametrize("lacks", ["a player's key", "the terms", "such a match"])
@at_home
async def test_strangers_all_get_one_answer(home, lacks):
    ann, _, cleo = await ended_without_cleo(home)
    room, identity = log_room(cleo.match.ledger.chain.terms), cleo.match.ledger.identity
    if lacks == "a player's key":
        identity = Identity.generate()
    else:
        room = room._replace(**{"secret": bytes(32)} if lacks == "the terms" else {"id": bytes(range(16))})
    async with AsyncExitStack() as stack:
        with pytest.raises(NotAdmitted):
            await enter(home, stack, ann, identity, room)


@at_home
async def test_knocking_makes_the_folder_be_listed_only_now_and_then(home, monkeypatch):
    ann, _, cleo = await ended_without_cleo(home)
    ann.folder.disk.replace(ann.folder.logs / "junk.p2plog", b"p2pcards log\n\3junk")
    listings, list_files = [], ann.folder.disk.list
    monkeypatch.setattr(ann.folder.disk, "list", lambda *where: listings.append(where) or list_files(*where))
    await trio.sleep(LIST_EVERY)
    async with AsyncExitStack() as stack:
        for _ in range(5):
            with pytest.raises(NotAdmitted):
                await enter(home, stack, ann, Identity.generate(), log_room(cleo.match.ledger.chain.terms))
    assert len(listings) == 1


@at_home
async def test_an_unfinished_log_is_not_given(home):
    ann, bob = await home.sit_down(2)
    await lose(bob)
    await ann.stand_up()
    async with AsyncExitStack() as stack:
        channel = await enter(
            home, stack, ann, bob.match.ledger.identity, log_room(bob.match.ledger.chain.terms)
        )
        with pytest.raises(Broken):
            await hear(channel, 32)


@at_home
async def test_a_player_gets_only_so_many_readings_and_answers(home):
    ann, _, cleo = await ended_without_cleo(home)
    asker = cleo.match.ledger.identity, log_room(cleo.match.ledger.chain.terms)
    answers = []

    async def note(data):
        answers.append(decode(data, Backlog))

    async with AsyncExitStack() as stack:
        channels = []
        for _ in range(READS[0]):
            channels.append(await enter(home, stack, ann, *asker))
            assert await hear(channels[-1], 32) == ann.match.ledger.chain.lineup
        with pytest.raises(Broken):
            await hear(await enter(home, stack, ann, *asker), 32)
        with trio.fail_after(0.5):
            await Link(channels[0]).run(note)  # It was closed for a newer one.
        link = Link(channels[-1])
        for _ in range(2 * WANTS_ANSWERED):
            link.send(encode(Want(NOTHING, 0, NOTHING, ())))
        with trio.move_on_after(0.5):
            await link.run(note)
    assert len(answers) == WANTS_ANSWERED
