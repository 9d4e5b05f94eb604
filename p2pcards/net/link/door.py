"""A laptop's one listener, the rooms behind it, and its calls on other laptops' rooms."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf

import trio

from p2pcards.crypto.signing import Identity
from p2pcards.engine.codec import encode
from p2pcards.net.link import handshake
from p2pcards.net.link.frames import Broken, Wire, frame, parse
from p2pcards.net.link.handshake import MAX_HANDSHAKE_FRAME, Channel, Knock, Me, NotAdmitted
from p2pcards.net.link.listing import ASKING, Listing
from p2pcards.net.os.network import Listener, Network
from p2pcards.net.os.sockets import Connection
from p2pcards.net.seating import Address

OPEN_LOBBY = bytes(16)
"""The room of the table that anyone may ask about."""
MAX_PENDING = 64
PENDING_FOR = 10.0
_LINGER = 1.0


@dataclass(frozen=True)
class Room:
    secret: bytes
    admits: Callable[[bytes], bool]
    serve: Callable[[Channel, Callable[[], None]], Awaitable[None]]
    """Runs a visitor's channel. Until it calls its second argument, the visit is pending, and may be cut."""
    salt: bytes | None = None
    listing: Callable[[], Listing | None] = lambda: None
    on_other_version: Callable[[], None] = lambda: None


class Door:
    def __init__(
        self, network: Network, listener: Listener, identity: Identity, nursery: trio.Nursery
    ) -> None:
        self.network = network
        self.identity = identity
        self.port = listener.port
        self.nursery = nursery
        """Lasts as long as the listener, so a link can finish after its room has closed."""
        self.rooms: dict[bytes, Room] = {}
        self.other_room: Callable[[bytes], Awaitable[Room]] | None = None
        """Finds the room for an id that is neither the lobby's nor in `rooms`."""
        self.signpost = ""
        """A web page for a browser that was given this address."""
        self._pending: dict[trio.CancelScope, str] = {}
        nursery.start_soon(self._accept, listener)

    def addresses(self) -> tuple[Address, ...]:
        return tuple(Address(host, self.port) for host in self.network.hosts.latest)

    @contextmanager
    def opening(self, id: bytes, room: Room) -> Iterator[None]:
        self.rooms[id] = room
        try:
            yield
        finally:
            if self.rooms.get(id) is room:
                del self.rooms[id]

    @contextmanager
    def running(self, job: Callable[[], Awaitable[None]]) -> Iterator[None]:
        """Runs a job beside the block. With no nursery round it, the block's errors come out unwrapped."""
        scope = trio.CancelScope()

        async def run() -> None:
            with scope:
                await job()

        self.nursery.start_soon(run)
        try:
            yield
        finally:
            scope.cancel()

    async def call(
        self,
        connection: Connection,
        room: bytes,
        secret_for: Callable[[bytes | None], Awaitable[bytes]],
        admits: Callable[[bytes], bool],
    ) -> Channel:
        """Enters another laptop's room, or closes the connection."""
        wire = Wire(connection.stream)
        try:
            return await handshake.shake_as_dialler(
                wire, connection.host, self._me(), room, secret_for, admits
            )
        except BaseException:
            await wire.close()
            raise

    def _me(self) -> Me:
        return Me(self.identity, self.addresses())

    async def _accept(self, listener: Listener) -> None:
        while True:
            connection = await listener.accept()
            scope = trio.CancelScope(deadline=trio.current_time() + PENDING_FOR)
            self._pending[scope] = connection.host
            self.nursery.start_soon(self._visit, connection, scope)
            if len(self._pending) > MAX_PENDING:
                self._evict()

    def _evict(self) -> None:
        """Cuts off the oldest visit from the address that has the most, so that a flood only hurts itself."""
        [(busiest, _)] = Counter(self._pending.values()).most_common(1)
        oldest = next(scope for scope, host in self._pending.items() if host == busiest)
        del self._pending[oldest]
        oldest.cancel()

    async def _visit(self, connection: Connection, scope: trio.CancelScope) -> None:
        def settle() -> None:
            scope.deadline = inf
            self._pending.pop(scope, None)

        wire = Wire(connection.stream)
        try:
            with scope, suppress(Broken):
                await self._greet(wire, connection.host, settle)
        finally:
            self._pending.pop(scope, None)
            await wire.close()

    async def _greet(self, wire: Wire, host: str, settle: Callable[[], None]) -> None:
        try:
            version = await handshake.read_preamble(wire)
        except handshake.Stranger as stranger:
            if not (self.signpost and stranger.args[0].startswith(b"GET ")):
                raise
            page = self.signpost.encode()
            head = f"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: {len(page)}"
            return await _part(wire, f"{head}\r\nConnection: close\r\n\r\n".encode() + page)
        await wire.write(handshake.preamble(handshake.VERSION))
        lobby = self.rooms.get(OPEN_LOBBY)
        if version == ASKING:
            listing = lobby.listing() if lobby else None
            return await _part(wire, frame(encode(listing) if listing else b""))
        if version != handshake.VERSION:
            if lobby:
                lobby.on_other_version()
            return await _part(wire, b"")
        knock: Knock = parse(await wire.read_frame(MAX_HANDSHAKE_FRAME), Knock)
        room = self.rooms.get(knock.room)
        if room is None and self.other_room and knock.room != OPEN_LOBBY:
            room = await self.other_room(knock.room)
        if room is None:
            return await _part(wire, frame(b""))
        try:
            channel = await handshake.shake_as_listener(
                wire, host, self._me(), knock, room.secret, room.salt, room.admits
            )
        except NotAdmitted:
            return await _part(wire, frame(b""))
        return await room.serve(channel, settle)


async def _part(wire: Wire, last_words: bytes) -> None:
    """Lets the visitor hang up first: closing on unread bytes resets the connection, and loses the answer."""
    await wire.write(last_words)
    with trio.move_on_after(_LINGER):
        await wire.read(2 * MAX_HANDSHAKE_FRAME)
