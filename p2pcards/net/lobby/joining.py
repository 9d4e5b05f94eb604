"""The guest's side of a lobby. It takes nothing on the host's word that it can check."""

import secrets
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

import trio
from msgspec.structs import replace

from p2pcards.engine.codec import encode
from p2pcards.engine.formats import NEW_FORMAT
from p2pcards.engine.terms import Seat, is_plain
from p2pcards.errors import Problem
from p2pcards.net.address import MAX_ADDRESSES, dialable, is_unicast
from p2pcards.net.link import handshake
from p2pcards.net.link.door import OPEN_LOBBY, PENDING_FOR, Door
from p2pcards.net.link.frames import Broken, parse
from p2pcards.net.link.handshake import Channel, NoRoom, NotAdmitted, OtherVersion, Stranger
from p2pcards.net.link.link import Link, hear, tell
from p2pcards.net.lobby.lobby import (
    MAX_LOBBY_MESSAGE,
    Farewell,
    FindGame,
    Invite,
    Lobby,
    Roster,
    Sit,
    Starting,
    plain_name,
    rematch_room,
)
from p2pcards.net.os.sockets import Connection
from p2pcards.net.seating import Address, LobbyState, Seated, Ticket
from p2pcards.net.words import read_code, stretch
from p2pcards.rules.game import Game

_STAGGER = 0.2
_CONNECT_FOR = 8.0
_REDIAL_AFTER = 2.0
"""TCP's own back-off would spend the time to connect on a handful of packets."""
_ATTEMPTS = 4
_GRACE = 3.0
"""For the other addresses, after a clear refusal at one: it may have been some other laptop's."""
_VAGUE = ("unreachable", "unknown-host", "refused", "not-p2pcards", "join-broken")
"""Failures that may be the fault of one address only, the least telling first."""


class GuestLobby(Lobby):
    def __init__(self, channel: Channel, offer: Invite, game: Game, seat: Seat) -> None:
        super().__init__(LobbyState(offer.setup, offer.seats, (), 0, False, channel.addresses, None))
        self._channel = channel
        self._link = Link(channel, MAX_LOBBY_MESSAGE)
        self._game = game
        self._seat = seat
        self._answered = trio.Event()

    async def run(self) -> None:
        try:
            await self._link.run(self._take)
        finally:
            self._end(Problem("host-lost"))
            self._answered.set()

    async def seated(self) -> None:
        with trio.move_on_after(PENDING_FOR):
            await self._answered.wait()
        if not self.state.latest.seated:
            raise self._outcome if isinstance(self._outcome, Problem) else Problem("host-lost")

    def leave(self) -> None:
        self._end(Problem("lobby-left"))
        self._link.close()

    async def _take(self, payload: bytes) -> None:
        try:
            match parse(payload, Roster | Starting | Farewell):
                case Roster(seated):
                    self._show(tuple(Seated(*one) for one in seated))
                    self._answered.set()
                    return
                case Starting(ticket):
                    self._end(self._checked(ticket))
                case Farewell(reason):
                    self._end(Problem(reason))
        except Broken:
            self._end(Problem("host-misbehaved"))
        raise Broken("the lobby is over")

    def _show(self, seated: tuple[Seated, ...]) -> None:
        me = Seated(self._seat.name, self._seat.key, False)
        if not (
            me in seated
            and len(seated) <= self.state.latest.seats
            and not seated[0].bot
            # A bot with this guest's key would be this guest's to run, and to answer for.
            and all(one.key == self._channel.key for one in seated if one.bot or one is seated[0])
            and all(is_plain(one.name) for one in seated)
        ):
            raise Broken("impossible roster")
        self.state.publish(replace(self.state.latest, seated=seated, me=seated.index(me)))

    def _checked(self, ticket: Ticket) -> Ticket:
        terms, state = ticket.terms, self.state.latest
        if not (
            terms.format == NEW_FORMAT.number
            and terms.is_well_formed()
            and terms.setup == state.setup
            and self._seat in terms.seats
            and tuple(Seated(seat.name, seat.key, seat.bot) for seat in terms.seats) == state.seated
            and len(terms.seats) >= self._game.seats[0]
        ):
            raise Broken("not the terms that were offered")
        known = dict(ticket.addresses) | {self._channel.key: self._channel.addresses}
        return replace(ticket, addresses=tuple((key, dialable(known.get(key, ()))) for key in terms.players))


class _Caller:
    """Tries all of a host's addresses, and keeps the first channel that opens."""

    def __init__(self, door: Door, code: str | None, invited: Ticket | None) -> None:
        self._door = door
        self._code = code
        self._invited = invited
        self._secrets: dict[bytes, bytes] = {}
        self._stretching = trio.Lock()

    async def reach(self, addresses: Sequence[Address]) -> Channel:
        channels: list[Channel] = []
        problems: list[Problem] = []

        async def attempt(address: Address, delay: float) -> None:
            await trio.sleep(delay)
            try:
                channels.append(await self._call(address))
            except Problem as problem:
                problems.append(problem)
                if problem.key in _VAGUE:
                    return
                nursery.cancel_scope.deadline = trio.current_time() + _GRACE
            else:
                nursery.cancel_scope.cancel()

        try:
            async with trio.open_nursery() as nursery:
                for number, address in enumerate(addresses):
                    nursery.start_soon(attempt, address, number * _STAGGER)
            if channels:
                return channels.pop(0)
        finally:
            for spare in channels:
                await spare.wire.close()
        raise max(problems, key=lambda p: _VAGUE.index(p.key) if p.key in _VAGUE else len(_VAGUE))

    async def _call(self, address: Address) -> Channel:
        room = rematch_room(self._invited) if self._invited else OPEN_LOBBY
        where = str(address)
        try:
            connection = await self._connect(address)
            with trio.move_on_after(PENDING_FOR):
                return await self._door.call(connection, room, self._secret_for, self._admits)
            raise Broken("stalled")
        except OtherVersion as error:
            key = "host-newer" if error.version > handshake.VERSION else "host-older"
            raise Problem(key, address=where) from error
        except (OSError, Broken, trio.TooSlowError) as error:
            raise Problem(self._explain(error), address=where) from error

    async def _connect(self, address: Address) -> Connection:
        with trio.fail_after(_CONNECT_FOR):
            while True:
                # Looking up a name takes its own time.
                with trio.move_on_after(_REDIAL_AFTER if is_unicast(address.host) else _CONNECT_FOR):
                    return await self._door.network.dial(address)

    def _explain(self, error: Exception) -> str:
        match error:
            case ConnectionRefusedError():
                return "refused"
            case socket.gaierror():
                return "unknown-host"
            case Stranger():
                return "not-p2pcards"
            case NoRoom():
                return "no-open-table"
            case NotAdmitted():
                return "wrong-code" if self._code else "not-invited"
            case Broken():
                return "join-broken"
        return "unreachable"

    def _admits(self, key: bytes) -> bool:
        return self._invited is None or key in self._invited.terms.players

    async def _secret_for(self, salt: bytes | None) -> bytes:
        if self._invited:
            return self._invited.secret
        if self._code is None:
            if salt is not None:
                raise Problem("code-needed")
            return b""
        if salt is None:
            # Or anyone could pose as the private table, by asking for no code.
            raise Problem("not-private")
        async with self._stretching:
            if salt not in self._secrets:
                self._secrets[salt] = await stretch(self._code, salt)
        return self._secrets[salt]


def _playable(offer: Invite, find_game: FindGame) -> Game:
    setup = offer.setup
    if not is_plain(setup.table + setup.game):
        raise Problem("host-misbehaved")
    if (game := find_game(setup.game)) is None:
        raise Problem("game-missing", game=setup.game)
    if game.version != setup.version:
        raise Problem("game-version", game=setup.game, theirs=setup.version, ours=game.version)
    if not (
        [option for option, _ in setup.rules] == sorted(game.options)
        and all(value in game.options[option] for option, value in setup.rules)
        and game.seats[0] <= offer.seats <= game.seats[1]
    ):
        raise Problem("game-differs", game=setup.game)
    return game


async def _sit(door: Door, channel: Channel, seat: Seat, find_game: FindGame) -> GuestLobby:
    async with AsyncExitStack() as unless_seated:
        unless_seated.push_async_callback(channel.wire.close)
        try:
            with trio.fail_after(PENDING_FOR):
                offer: Invite = parse(await hear(channel, MAX_LOBBY_MESSAGE), Invite)
                game = _playable(offer, find_game)
                await tell(channel, encode(Sit(seat.name, seat.nonce)))
        except (Broken, trio.TooSlowError) as error:
            raise Problem("host-lost") from error
        lobby = GuestLobby(channel, offer, game, seat)
        door.nursery.start_soon(lobby.run)
        await lobby.seated()
        unless_seated.pop_all()
    return lobby


@asynccontextmanager
async def join(
    door: Door,
    addresses: Sequence[Address],
    name: str,
    find_game: FindGame,
    code: str | None,
    invited: Ticket | None,
) -> AsyncIterator[Lobby]:
    if not addresses:
        raise Problem("no-address")
    seat = Seat(plain_name(name), door.identity.key, False, secrets.token_bytes(32))
    caller = _Caller(door, read_code(code) if code else None, invited)
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            lobby = await _sit(door, await caller.reach(addresses[:MAX_ADDRESSES]), seat, find_game)
            break
        except Problem as problem:
            # A few packets lost in a row stall one connection, and say nothing of the next.
            if problem.key not in ("join-broken", "host-lost") or not attempts_left:
                raise
    try:
        yield lobby
    finally:
        lobby.leave()
