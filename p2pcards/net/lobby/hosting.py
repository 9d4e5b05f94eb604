"""The host's side of a lobby."""

import secrets
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import ExitStack, asynccontextmanager
from typing import NamedTuple

import trio
from msgspec.structs import replace

from p2pcards.engine.codec import encode
from p2pcards.engine.formats import NEW_FORMAT
from p2pcards.engine.terms import Seat, Setup, Terms, tidy
from p2pcards.errors import Problem, UsageProblem
from p2pcards.net.link.door import OPEN_LOBBY, Door, Room
from p2pcards.net.link.frames import Broken, parse
from p2pcards.net.link.handshake import Channel
from p2pcards.net.link.link import Link, hear, tell
from p2pcards.net.link.listing import Listing
from p2pcards.net.lobby.lobby import (
    MAX_LOBBY_MESSAGE,
    Farewell,
    FindGame,
    Invite,
    Lobby,
    Roster,
    Sit,
    Starting,
    is_visible,
    plain_name,
    rematch_room,
)
from p2pcards.net.os.adverts import Advert
from p2pcards.net.seating import Address, LobbyState, Seated, Ticket
from p2pcards.net.words import SALT_SIZE, new_code, stretch
from p2pcards.rules.game import check_seats

_BOT_NAMES = ("Momo", "Kiki", "Taro", "Mika", "Toto", "Niko", "Lumi", "Zuzu")
_PARTING_FOR = 30.0


def bot_seat(runner: bytes, seated: Iterable[Seat]) -> Seat:
    """Under a name that nobody at the table has."""
    taken = {seat.name for seat in seated}
    return Seat(next(name for name in _BOT_NAMES if name not in taken), runner, True, secrets.token_bytes(32))


class _Place(NamedTuple):
    seat: Seat
    link: Link | None = None
    addresses: tuple[Address, ...] = ()


class HostLobby(Lobby):
    def __init__(
        self, door: Door, setup: Setup, seats: int, fewest: int, name: str, code: str | None
    ) -> None:
        super().__init__(LobbyState(setup, seats, (), 0, True, door.addresses(), code))
        self.id = secrets.token_bytes(16)
        self._door = door
        self._fewest = fewest
        self._places = [_Place(Seat(name, door.identity.key, False, secrets.token_bytes(32)))]
        self._removed: set[bytes] = set()
        self._changed()

    def add_bot(self) -> None:
        self._check_open()
        self._places.append(_Place(bot_seat(self._door.identity.key, (place.seat for place in self._places))))
        self._changed()

    def remove(self, seat: int) -> None:
        self._check_open()
        if not 0 < seat < len(self._places):
            raise Problem("cannot-remove")
        place = self._places.pop(seat)
        if place.link:
            self._removed.add(place.seat.key)
            _dismiss(place.link, Farewell("removed"))
        self._changed()

    def start(self) -> None:
        self._check_open()
        if len(self._places) < self._fewest:
            raise Problem("too-few-seated", fewest=self._fewest)
        terms = Terms(NEW_FORMAT.number, self.state.latest.setup, tuple(place.seat for place in self._places))
        guests = ((place.seat.key, place.addresses) for place in self._places if place.link)
        addresses = ((self._door.identity.key, self._door.addresses()), *guests)
        ticket = Ticket(terms, secrets.token_bytes(32), addresses)
        self._finish(ticket, Starting(ticket))

    def withdraw(self) -> None:
        if self._outcome is None:
            self._finish(Problem("lobby-left"), Farewell("host-left"))

    def listing(self) -> Listing | None:
        if self._outcome is not None:
            return None
        state = self.state.latest
        setup = state.setup
        return Listing(
            self.id, setup.table, setup.game, state.seats, len(state.seated), state.code is not None
        )

    def note_other_version(self) -> None:
        if not self.state.latest.other_version:
            self.state.publish(replace(self.state.latest, other_version=True))

    async def follow_addresses(self) -> None:
        with self._door.network.hosts.follow() as changes:
            async for _ in changes:
                if (addresses := self._door.addresses()) != self.state.latest.addresses:
                    self.state.publish(replace(self.state.latest, addresses=addresses))

    async def serve(self, channel: Channel, settle: Callable[[], None]) -> None:
        await tell(channel, encode(Invite(self.state.latest.setup, self.state.latest.seats)))
        sit: Sit = parse(await hear(channel, MAX_LOBBY_MESSAGE), Sit)
        if tidy(sit.name) != sit.name or not is_visible(sit.name):
            raise Broken("untidy name")
        link = Link(channel, MAX_LOBBY_MESSAGE)
        try:
            if (farewell := self._refusal(channel.key, sit.nonce)) is not None:
                _dismiss(link, farewell)
            else:
                settle()
                self._seat(_Place(Seat(sit.name, channel.key, False, sit.nonce), link, channel.addresses))
            await link.run(_expect_nothing)
        finally:
            staying = [place for place in self._places if place.link is not link]
            if self._outcome is None and staying != self._places:
                self._places = staying
                self._changed()

    def _refusal(self, key: bytes, nonce: bytes) -> Farewell | None:
        if self._outcome is not None:
            return Farewell("table-full" if isinstance(self._outcome, Ticket) else "host-left")
        same = [place.link for place in self._places if place.seat.key == key and place.seat.nonce != nonce]
        if any(link is None or trio.current_time() < link.quiet_at for link in same):
            return Farewell("already-seated")
        return Farewell("removed") if key in self._removed else None

    def _seat(self, new: _Place) -> None:
        # A guest may be back before its old link is known to be dead.
        for old in self._places:
            if old.link and old.seat.key == new.seat.key:
                old.link.close()
        self._places = [*(place for place in self._places if place.seat.key != new.seat.key), new]
        self._changed()

    def _check_open(self) -> None:
        if self._outcome is not None:
            raise Problem("lobby-over")

    def _changed(self) -> None:
        seated = tuple((seat.name, seat.key, seat.bot) for seat, _, _ in self._places)
        self.state.publish(replace(self.state.latest, seated=tuple(Seated(*one) for one in seated)))
        for place in self._places:
            if place.link:
                place.link.send(encode(Roster(seated)))
        if len(seated) == self.state.latest.seats:
            self.start()

    def _finish(self, outcome: Ticket | Problem, last_words: Starting | Farewell) -> None:
        self._end(outcome)
        for place in self._places:
            if place.link:
                _dismiss(place.link, last_words)


def _dismiss(link: Link, last_words: Starting | Farewell) -> None:
    link.send(encode(last_words))
    link.close(after=_PARTING_FOR)


async def _expect_nothing(payload: bytes) -> None:
    raise Broken("a seated guest has nothing to say")


@asynccontextmanager
async def host(
    door: Door,
    setup: Setup,
    seats: int,
    name: str,
    bots: int,
    private: bool,
    invited: Ticket | None,
    find_game: FindGame,
) -> AsyncIterator[Lobby]:
    if (game := find_game(setup.game)) is None:
        raise Problem("game-missing", game=setup.game)
    check_seats(game, seats)
    if not 0 <= bots < seats:
        raise UsageProblem("too-many-bots", most=seats - 1, seats=seats)
    code, salt, secret = None, None, invited.secret if invited else b""
    if private and not invited:
        code, salt = new_code(), secrets.token_bytes(SALT_SIZE)
        secret = await stretch(code, salt)
    room_id = rematch_room(invited) if invited else OPEN_LOBBY
    if room_id in door.rooms:
        raise Problem("already-hosting")
    lobby = HostLobby(door, setup, seats, game.seats[0], plain_name(name), code)
    for _ in range(bots):
        lobby.add_bot()

    def admits(key: bytes) -> bool:
        return invited is None or key in invited.terms.players

    room = Room(secret, admits, lobby.serve, salt, lobby.listing, lobby.note_other_version)
    with ExitStack() as stack:
        stack.enter_context(door.opening(room_id, room))
        stack.enter_context(door.running(lobby.follow_addresses))
        if not invited:
            stack.enter_context(
                door.network.announce(Advert("table", lobby.id.hex(), door.port, setup.table))
            )
        stack.callback(lobby.withdraw)
        yield lobby
