"""A live link to every other player of a match or a company, kept up by itself."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from math import inf

import trio

from p2pcards.crypto.hashing import digest
from p2pcards.net.address import dialable
from p2pcards.net.feed import Feed
from p2pcards.net.link.door import Door, Room
from p2pcards.net.link.frames import Broken
from p2pcards.net.link.handshake import Channel
from p2pcards.net.link.link import MAX_PAYLOAD, QUIET_AFTER, TAKEN, Link, hear, tell
from p2pcards.net.mesh.inbox import Inbox, Linked, Received
from p2pcards.net.os.adverts import Advert, announced
from p2pcards.net.seating import Address, Ticket

__all__ = ["Linked", "Mesh", "Received", "mesh_room", "open_mesh"]

_CONNECT_FOR = 1.5
_SHAKE_FOR = 4.0
_FIRST_RETRY, _LAST_RETRY = 0.05, 1.0
_RECHECK = 0.25
_FLUSH_FOR = 3.0


RoomOf = Callable[[bytes], bytes]
"""Gives a laptop's room, by its key."""


def mesh_room(ticket: Ticket, key: bytes) -> bytes:
    """A player's room, and the id of its advert. Without the secret, it says nothing of player or match."""
    return digest("room/mesh", ticket.secret, key, *(seat.nonce for seat in ticket.terms.seats))[:16]


@dataclass
class _Peer:
    key: bytes
    room: bytes
    addresses: tuple[Address, ...] = ()
    link: Link | None = None
    dialled_at: float = -inf
    """When this side made the link, if it did."""
    is_sought: bool = True
    """Whether this side dials. The other may call in any case."""
    refused_at: float = -inf
    """When it last turned this side away."""
    dropped: trio.Event = field(default_factory=trio.Event)

    @property
    def quiet_at(self) -> float:
        return self.link.quiet_at if self.link else -inf

    @property
    def is_live(self) -> bool:
        return trio.current_time() < self.quiet_at


class Mesh:
    def __init__(self, door: Door, secret: bytes, room_of: RoomOf) -> None:
        self._door = door
        self._secret = secret
        self._room_of = room_of
        self._peers: dict[bytes, _Peer] = {}
        self._changed = Feed(None)
        self._inbox = Inbox()
        self._closed = False

    @property
    def linked(self) -> frozenset[bytes]:
        return frozenset(key for key, peer in self._peers.items() if peer.link and peer.link.is_open)

    @property
    def is_refused(self) -> bool:
        """Whether some player has just turned this side away, for another laptop with the same key."""
        return any(trio.current_time() < peer.refused_at + QUIET_AFTER for peer in self._peers.values())

    def is_live(self, key: bytes) -> bool:
        """Whether that player's link has shown life in the last few seconds."""
        return key in self._peers and self._peers[key].is_live

    async def receive(self) -> Linked | Received:
        return await self._inbox.take()

    def send(self, key: bytes, data: bytes) -> None:
        """Never waits. With no link to that player, the data is dropped."""
        if (peer := self._peers.get(key)) and peer.link:
            peer.link.send(data)

    def add(self, keys: Iterable[bytes]) -> None:
        for key in keys:
            if key != self._door.identity.key and key not in self._peers:
                self._peers[key] = _Peer(key, self._room_of(key))
                self._changed.publish(None)

    def seek(self, key: bytes, is_sought: bool) -> None:
        """Starts or stops dialling a player."""
        self._peers[key].is_sought = is_sought
        self._changed.publish(None)

    def addresses_of(self, key: bytes) -> tuple[Address, ...]:
        return self._peers[key].addresses

    def learn(self, key: bytes, addresses: Iterable[Address]) -> None:
        """Adds places to look for a player. Those where it was last met are never all pushed out."""
        if peer := self._peers.get(key):
            peer.addresses = dialable([*peer.addresses[:2], *addresses, *peer.addresses[2:]])

    async def flush(self) -> None:
        """Waits, for a few seconds at most, until the linked players have all that was sent to them."""
        with trio.move_on_after(_FLUSH_FOR):
            async with trio.open_nursery() as nursery:
                for peer in self._peers.values():
                    if peer.link:
                        nursery.start_soon(peer.link.flush)

    def room(self) -> Room:
        return Room(self._secret, self._peers.__contains__, self._serve)

    async def run(self) -> None:
        kept = 0
        with self._changed.follow() as changes:
            async with trio.open_nursery() as nursery:
                async for _ in changes:
                    for peer in list(self._peers.values())[kept:]:
                        nursery.start_soon(self._keep, peer)
                    kept = len(self._peers)

    def close(self) -> None:
        self._closed = True
        for peer in self._peers.values():
            if peer.link:
                peer.link.close()

    async def _serve(self, channel: Channel, settle: Callable[[], None]) -> None:
        # The dialler may try several addresses at once, and says on which connection it stays.
        await hear(channel, 0)
        peer = self._peers[channel.key]
        is_elsewhere = peer.link and set(peer.link.addresses).isdisjoint(channel.addresses)
        if peer.link and is_elsewhere and await peer.link.is_answering():
            await tell(channel, TAKEN)
            with suppress(Broken), trio.move_on_after(_LAST_RETRY):
                while True:  # Hanging up with data unread could take the refusal with it.
                    await hear(channel, MAX_PAYLOAD)
            return
        crossed = peer.is_live and trio.current_time() < peer.dialled_at + QUIET_AFTER
        if not (self._closed or (crossed and self._door.identity.key < peer.key)):
            settle()
            await self._carry(peer, self._adopt(peer, channel, dialled_at=-inf))

    def _adopt(self, peer: _Peer, channel: Channel, dialled_at: float) -> Link:
        if peer.link:
            peer.link.close()
        peer.link, peer.dialled_at = Link(channel), dialled_at
        peer.addresses = dialable([*channel.addresses, *peer.addresses])
        self._inbox.put(Linked(peer.key))
        return peer.link

    async def _carry(self, peer: _Peer, link: Link) -> None:
        async def deliver(data: bytes) -> None:
            await self._inbox.room_for(peer.key)
            self._inbox.put(Received(peer.key, data))

        try:
            await link.run(deliver)
        finally:
            if link.is_refused:
                peer.refused_at = trio.current_time()
            if peer.link is link:
                peer.link = None
                peer.dropped.set()

    async def _keep(self, peer: _Peer) -> None:
        while True:
            await self._changed.until(lambda _: peer.is_sought)
            await self._search(peer)
            while peer.is_live:
                peer.dropped = trio.Event()
                with trio.move_on_at(peer.quiet_at):
                    await peer.dropped.wait()
            await trio.sleep_until(max(trio.current_time() + _FIRST_RETRY, peer.refused_at + _LAST_RETRY))

    async def _search(self, peer: _Peer) -> None:
        """Dials every address at which the peer is known or announced, until a link is live."""
        dialling: dict[Address, trio.CancelScope] = {}
        with self._door.network.browse() as sightings:
            async with trio.open_nursery() as nursery:
                while peer.is_sought and not peer.is_live:
                    wanted = (*peer.addresses, *announced(sightings.latest, "match", peer.room))
                    for address in [address for address in dialling if address not in wanted]:
                        dialling.pop(address).cancel()
                    for address in wanted:
                        if address not in dialling:
                            dialling[address] = trio.CancelScope()
                            nursery.start_soon(self._redial, peer, address, dialling[address])
                    await trio.sleep(_RECHECK)
                nursery.cancel_scope.cancel()

    async def _redial(self, peer: _Peer, address: Address, scope: trio.CancelScope) -> None:
        pause = _FIRST_RETRY
        with scope:
            while True:
                next_at = trio.current_time() + pause
                if not peer.is_live:
                    with suppress(OSError, Broken, trio.TooSlowError):
                        await self._dial(peer, address)
                await trio.sleep_until(next_at)
                pause = min(2 * pause, _LAST_RETRY)

    async def _dial(self, peer: _Peer, address: Address) -> None:
        async def secret_for(salt: bytes | None) -> bytes:
            return self._secret

        with trio.fail_after(_CONNECT_FOR):
            connection = await self._door.network.dial(address)
        with trio.fail_after(_SHAKE_FOR):
            channel = await self._door.call(connection, peer.room, secret_for, peer.key.__eq__)
        if peer.is_live or self._closed:
            await channel.wire.close()
        else:
            link = self._adopt(peer, channel, dialled_at=trio.current_time())
            self._door.nursery.start_soon(self._stay, peer, channel, link)

    async def _stay(self, peer: _Peer, channel: Channel, link: Link) -> None:
        try:
            with suppress(Broken):
                await tell(channel, b"")
        finally:
            await self._carry(peer, link)


@asynccontextmanager
async def open_mesh(door: Door, secret: bytes, room_of: RoomOf) -> AsyncIterator[Mesh]:
    mesh, room = Mesh(door, secret, room_of), room_of(door.identity.key)
    advert = Advert("match", room.hex(), door.port)
    with door.opening(room, mesh.room()), door.network.announce(advert), door.running(mesh.run):
        try:
            yield mesh
        finally:
            mesh.close()
