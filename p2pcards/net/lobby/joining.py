"""The guest's side of a lobby. It takes nothing on the host's word that it can check."""

import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from typing import TypeVar

import trio
from msgspec.structs import replace

from p2pcards.engine.codec import encode
from p2pcards.engine.formats import new_terms
from p2pcards.engine.terms import Seat, Terms, is_plain
from p2pcards.errors import Problem
from p2pcards.net.address import MAX_ADDRESSES, dialable
from p2pcards.net.link.door import PENDING_FOR, Door
from p2pcards.net.link.frames import Broken, parse
from p2pcards.net.link.handshake import Channel
from p2pcards.net.link.link import Link, hear, tell
from p2pcards.net.lobby.calling import Caller
from p2pcards.net.lobby.lobby import FindGame, Lobby, plain_name, playable
from p2pcards.net.lobby.messages import (
    MAX_LOBBY_MESSAGE,
    Carry,
    Farewell,
    Invite,
    LastWords,
    Roster,
    Sit,
    Starting,
    Welcome,
)
from p2pcards.net.os.adverts import announced
from p2pcards.net.seating import Address, Carried, LobbyState, Seated, Ticket
from p2pcards.net.words import read_code

T = TypeVar("T")

RETURNS_FOR = 600.0
"""How long a guest keeps calling a host that has fallen silent."""
_ATTEMPTS = 4
_PAUSE = 0.5
_PASSING = ("unreachable", "unknown-host", "join-broken", "host-lost")
"""Failures that say nothing of the next attempt."""


class GuestLobby(Lobby):
    def __init__(
        self, door: Door, caller: Caller, channel: Channel, offer: Invite, seat: Seat, counts: Sequence[int]
    ) -> None:
        super().__init__(LobbyState(offer.table, offer.setup, offer.seats, (), 0, False, channel.addresses))
        self.state.publish(replace(self.state.latest, key=seat.key))
        self._carried: tuple[Carried, ...] = ()
        self._ours = {seat}
        """Every seat that this laptop has asked for: word that one is given up may cross the start."""
        self._door = door
        self._caller = caller
        self._channel = channel
        self._link = Link(channel, MAX_LOBBY_MESSAGE)
        self._offer = offer
        self._seat = seat
        self._counts = counts
        self._answered = trio.Event()
        self._returning = trio.CancelScope()

    def carry(self, seats: tuple[Carried, ...]) -> None:
        if seats != self._carried:
            self._carried = seats
            self._ours |= {Seat(one.name, self._seat.key, False, one.nonce, True) for one in seats}
            self._link.send(encode(Carry(seats)))

    async def run(self) -> None:
        try:
            await self._link.run(self._take)
            with self._returning:
                while self._outcome is None and self.state.latest.seated:
                    self.state.publish(replace(self.state.latest, is_cut_off=True))
                    with trio.move_on_after(RETURNS_FOR):
                        await self._call_again()
                    if not self._link.is_open:
                        break
                    await self._link.run(self._take)
        finally:
            self._end(Problem("host-lost"))
            self._answered.set()

    async def seated(self) -> None:
        with trio.move_on_after(PENDING_FOR):
            await self._answered.wait()
        if not (self.state.latest.seated or self.is_late):
            self._link.close()
            raise self._outcome if isinstance(self._outcome, Problem) else Problem("host-lost")

    def leave(self) -> None:
        self._end(Problem("lobby-left"))
        self._link.close()
        self._returning.cancel()

    async def _call_again(self) -> None:
        """Until there is a new link to the same host and table, or word that they are gone."""

        def is_ours(offer: Invite) -> None:
            if offer.table != self._offer.table:
                raise Problem("host-left")

        self._caller.admits = self._channel.key.__eq__
        with self._door.network.browse() as sightings:
            while True:
                await trio.sleep(_PAUSE)
                seen = announced(sightings.latest, "table", self._offer.table)
                try:
                    channel = await self._caller.reach(dialable([*self._channel.addresses[:4], *seen]))
                    await _answer(channel, self._seat, is_ours)
                except Problem as problem:
                    if problem.key not in _PASSING:
                        return
                else:
                    self._channel, self._link = channel, Link(channel, MAX_LOBBY_MESSAGE)
                    self._link.send(encode(Carry(self._carried)))
                    return

    async def _take(self, payload: bytes) -> None:
        try:
            match parse(payload, Roster | LastWords):
                case Roster(seated):
                    self._show(seated)
                    self._answered.set()
                    return
                case Starting(ticket, entrance):
                    self.entrance = entrance
                    self._end(self._addressed(self._checked(ticket), tuple(ticket.terms.players)))
                case Welcome(ticket, entrance) if self._are_offered(ticket.terms):
                    self.entrance, self.is_late = entrance, True
                    self._end(self._addressed(ticket, (self._channel.key, *dict(ticket.addresses))))
                case Farewell(reason):
                    self._end(Problem(reason))
                case _:
                    raise Broken("not the terms that were offered")
        except Broken:
            self._end(Problem("host-misbehaved"))
        raise Broken("the lobby is over")

    def _show(self, seated: tuple[Seated, ...]) -> None:
        me = Seated(self._seat.name, self._seat.key, False)
        if not (
            me in seated
            and len(seated) <= self.state.latest.seats
            # A bot with this guest's key would be this guest's to run, and to answer for.
            and all(one.key == self._channel.key for one in seated if one.bot)
            and all(is_plain(one.name) for one in seated)
        ):
            raise Broken("impossible roster")
        self.state.publish(replace(self.state.latest, seated=seated, me=seated.index(me), is_cut_off=False))

    def _are_offered(self, terms: Terms) -> bool:
        offered = new_terms(self._offer.setup, terms.seats, self._offer.code, terms.began)
        return terms == offered and terms.is_well_formed()

    def _checked(self, ticket: Ticket) -> Ticket:
        terms = ticket.terms
        if not (
            self._are_offered(terms)
            and self._seat in terms.seats
            and self._channel.key in terms.players
            and self._ours.issuperset(seat for seat in terms.seats if seat.key == self._seat.key)
            and tuple(Seated(s.name, s.key, s.bot, guest=s.guest) for s in terms.seats)
            == self.state.latest.seated
            and len(terms.seats) in self._counts
        ):
            raise Broken("not the terms that were offered")
        return ticket

    def _addressed(self, ticket: Ticket, keys: tuple[bytes, ...]) -> Ticket:
        known = dict(ticket.addresses) | {self._channel.key: self._channel.addresses}
        return replace(ticket, addresses=tuple((k, dialable(known.get(k, ()))) for k in dict.fromkeys(keys)))


async def _answer(channel: Channel, seat: Seat, check: Callable[[Invite], T]) -> tuple[Invite, T]:
    """Asks for the seat if the offer passes the check. Otherwise the channel is closed."""
    async with AsyncExitStack() as unless_answered:
        unless_answered.push_async_callback(channel.wire.close)
        try:
            with trio.fail_after(PENDING_FOR):
                offer: Invite = parse(await hear(channel, MAX_LOBBY_MESSAGE), Invite)
                found = check(offer)
                await tell(channel, encode(Sit(seat.name, seat.nonce)))
        except (Broken, trio.TooSlowError) as error:
            raise Problem("host-lost") from error
        unless_answered.pop_all()
    return offer, found


@asynccontextmanager
async def join(
    door: Door, addresses: Sequence[Address], name: str, find_game: FindGame, code: str | None
) -> AsyncIterator[Lobby]:
    def seat_counts(offer: Invite) -> Sequence[int]:
        counts = playable(offer.setup, offer.code, find_game).seats_for(dict(offer.setup.rules))
        if offer.seats not in counts:
            raise Problem("game-differs", game=offer.setup.game)
        return counts

    if not addresses:
        raise Problem("no-address")
    seat = Seat(plain_name(name), door.identity.key, False, secrets.token_bytes(32))
    caller = Caller(door, read_code(code) if code else None)
    with ExitStack() as leaving:
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                channel = await caller.reach(addresses[:MAX_ADDRESSES])
                offer, counts = await _answer(channel, seat, seat_counts)
                lobby = GuestLobby(door, caller, channel, offer, seat, counts)
                door.nursery.start_soon(lobby.run)
                leaving.callback(lobby.leave)
                await lobby.seated()
                break
            except Problem as problem:
                # A few packets lost in a row stall one connection, and say nothing of the next.
                if problem.key not in ("join-broken", "host-lost") or not attempts_left:
                    raise
        yield lobby
