"""The host's side of a lobby."""

import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from typing import NamedTuple

import trio
from msgspec.structs import replace

from p2pcards.catalog import code_of
from p2pcards.engine.codec import encode
from p2pcards.engine.formats import new_terms
from p2pcards.engine.terms import Seat, Setup
from p2pcards.errors import Problem, UsageProblem
from p2pcards.net.link.door import OPEN_LOBBY, Door, Room
from p2pcards.net.link.frames import parse
from p2pcards.net.link.handshake import Channel
from p2pcards.net.link.link import QUIET_AFTER, Link
from p2pcards.net.link.listing import Listing
from p2pcards.net.lobby.lobby import FindGame, Lobby, plain_name
from p2pcards.net.lobby.messages import (
    MAX_LOBBY_MESSAGE,
    Carry,
    Farewell,
    Invite,
    Roster,
    Starting,
    check_name,
    dismiss,
    invite,
)
from p2pcards.net.os.adverts import Advert
from p2pcards.net.seating import MAX_BARRED, Address, Carried, Entrance, LobbyState, Seated, Ticket
from p2pcards.net.words import SALT_SIZE, new_code, stretch
from p2pcards.rules.game import Game, check_seats

SEAT_KEPT_FOR = 120.0
"""For a guest whose link has gone silent."""
_BOT_NAMES = ("Momo", "Kiki", "Taro", "Mika", "Toto", "Niko", "Lumi", "Zuzu")


def bot_seat(runner: bytes, seated: Iterable[Seat]) -> Seat:
    """Under a name that nobody at the table has."""
    taken = {seat.name for seat in seated}
    return Seat(next(name for name in _BOT_NAMES if name not in taken), runner, True, secrets.token_bytes(32))


class _Place(NamedTuple):
    seat: Seat
    link: Link | None = None
    """To the laptop that plays the seat, unless that is the host's."""
    addresses: tuple[Address, ...] = ()

    @property
    def is_away(self) -> bool:
        return self.link is not None and not self.link.is_open


class HostLobby(Lobby):
    def __init__(
        self, door: Door, game: Game, setup: Setup, seats: int, name: str | None, entrance: Entrance
    ) -> None:
        super().__init__(
            LobbyState(entrance.table, setup, seats, (), 0, True, door.addresses(), entrance.code)
        )
        self.state.publish(replace(self.state.latest, key=door.identity.key, me=0 if name else None))
        self._door = door
        self._game = game
        self._entrance = entrance
        self._own = Seat(name, door.identity.key, False, secrets.token_bytes(32)) if name else None
        self._places = [_Place(self._own)] if self._own else []
        self._carried: dict[bytes, tuple[Carried, ...]] = {}
        self._removed: dict[bytes, str] = {}
        """By a laptop's key, or by the nonce of a seat that one carried."""
        self._changed()

    def carry(self, seats: tuple[Carried, ...]) -> None:
        self._carry(self._door.identity.key, seats)

    def add_bot(self) -> None:
        self._check_open()
        if not self._has_room_for_others:
            raise Problem("no-free-seat")
        self._places.append(_Place(bot_seat(self._door.identity.key, (place.seat for place in self._places))))
        self._changed()

    def remove(self, seat: int) -> None:
        self._check_open()
        if not bool(self._own) <= seat < len(self._places):
            raise Problem("cannot-remove")
        place = self._places.pop(seat)
        if place.seat.guest:
            self._removed[place.seat.nonce] = place.seat.name
        elif place.link:
            self._removed[place.seat.key] = place.seat.name
            self._unseat(place.seat.key)
            dismiss(place.link, Farewell("removed"))
        self._changed()

    def move_up(self, seat: int) -> None:
        self._check_open()
        if not bool(self._own) < seat < len(self._places):
            raise Problem("cannot-move")
        self._places.insert(seat - 1, self._places.pop(seat))
        self._changed()

    def readmit(self) -> None:
        self._check_open()
        self._removed.clear()
        self._changed()

    def start(self) -> None:
        self._check_open()
        if len(self._places) < self._game.seats[0]:
            raise Problem("too-few-seated", fewest=self._game.seats[0])
        check_seats(self._game, len(self._places), dict(self.state.latest.setup.rules))
        if not self._plays:
            raise Problem("nobody-carried")
        if away := [place.seat.name for place in self._places if place.is_away]:
            raise Problem("guest-away", names=away)
        self._changed(starts=True)

    def withdraw(self) -> None:
        if self._outcome is None:
            self._finish(Problem("lobby-left"), Farewell("host-left"))

    def listing(self) -> Listing | None:
        if self._outcome is not None or not self._has_room_for_others:
            return None
        state = self.state.latest
        setup = state.setup
        return Listing(
            state.id, setup.table, setup.game, state.seats, len(state.seated) or 1, bool(state.code)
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
        state = self.state.latest
        sit = await invite(channel, Invite(state.id, state.setup, state.seats, code_of(self._game)))
        place = _Place(
            Seat(sit.name, channel.key, False, sit.nonce),
            link := Link(channel, MAX_LOBBY_MESSAGE),
            channel.addresses,
        )
        try:
            if (farewell := self._refusal(place.seat)) is not None:
                dismiss(link, farewell)
            else:
                settle()
                self._seat(place)
            await link.run(partial(self._take, place))
            # A guest who leaves hangs up. One whose network has failed falls silent.
            if self._holds(place) and trio.current_time() >= link.heard + QUIET_AFTER:
                self._changed()
                await trio.sleep(SEAT_KEPT_FOR)
        finally:
            if self._holds(place):
                self._unseat(place.seat.key)
                self._changed()

    @property
    def _is_full(self) -> bool:
        return len(self._places) == self.state.latest.seats

    @property
    def _plays(self) -> bool:
        """Whether any person sits through this laptop. It can't be at the table otherwise."""
        return any(place.link is None and not place.seat.bot for place in self._places)

    @property
    def _has_room_for_others(self) -> bool:
        return len(self._places) + (not self._plays) < self.state.latest.seats

    async def _take(self, place: _Place, payload: bytes) -> None:
        carry: Carry = parse(payload, Carry)
        for seat in carry.seats:
            check_name(seat.name)
        if self._holds(place):
            self._carry(place.seat.key, carry.seats)

    def _carry(self, key: bytes, seats: tuple[Carried, ...]) -> None:
        if self._outcome is None and seats != self._carried.get(key, ()):
            self._carried[key] = seats
            self._changed()

    def _seat_the_carried(self) -> None:
        wanted = [
            Seat(c.name, key, False, c.nonce, True) for key, seats in self._carried.items() for c in seats
        ]
        self._places = [place for place in self._places if not place.seat.guest or place.seat in wanted]
        for seat in wanted:
            laptop = next((p for p in self._places if p.link and p.seat.key == seat.key), _Place(seat))
            has_room = self._has_room_for_others if laptop.link else not self._is_full
            if has_room and seat.nonce not in self._removed and all(p.seat != seat for p in self._places):
                self._places.append(laptop._replace(seat=seat))

    def _unseat(self, key: bytes) -> None:
        self._carried.pop(key, None)
        self._places = [place for place in self._places if place.seat.key != key]

    def _holds(self, place: _Place) -> bool:
        return self._outcome is None and place in self._places

    def _refusal(self, seat: Seat) -> Farewell | None:
        if self._outcome is not None:
            return Farewell("table-full" if isinstance(self._outcome, Ticket) else "host-left")
        if seat.key in self._removed:
            return Farewell("removed")
        if seat.key == self._door.identity.key:
            return Farewell("already-seated")
        same = [place for place in self._places if place.seat.key == seat.key and not place.seat.guest]
        if any(p.seat != seat and p.link and trio.current_time() < p.link.quiet_at for p in same):
            return Farewell("already-seated")
        return Farewell("table-full") if not (same or self._has_room_for_others) else None

    def _seat(self, new: _Place) -> None:
        # A guest may be back before its old link is known to be dead.
        for number, old in enumerate(self._places):
            if old.link and old.seat.key == new.seat.key:
                old.link.close()
                self._places[number] = new._replace(seat=old.seat) if old.seat.guest else new
        if new not in self._places:
            self._places.append(new)
        self._changed()

    def _check_open(self) -> None:
        if self._outcome is not None:
            raise Problem("lobby-over")

    def _changed(self, starts: bool = False) -> None:
        self._seat_the_carried()
        places = tuple(self._places)
        seated = tuple(Seated(p.seat.name, p.seat.key, p.seat.bot, p.is_away, p.seat.guest) for p in places)
        self.state.publish(replace(self.state.latest, seated=seated, removed=tuple(self._removed.values())))
        links = self._links()
        for link in links:
            link.send(encode(Roster(seated)))
        if not (starts or self._is_full):
            return
        if links:
            self._door.nursery.start_soon(self._call_the_roll, places, links)
        else:
            self._begin()

    def _links(self) -> list[Link]:
        return [place.link for place in self._places if place.link and not place.seat.guest]

    async def _call_the_roll(self, places: tuple[_Place, ...], links: list[Link]) -> None:
        """Starts only once each guest has read the last roster: one who has just dropped would stall all."""
        for link in links:
            await link.flush()
        if self._outcome is None and places == tuple(self._places) and all(link.is_open for link in links):
            self._begin()

    def _begin(self) -> None:
        seats = tuple(place.seat for place in self._places)
        guests = ((place.seat.key, place.addresses) for place in self._places if place.link)
        addresses = ((self._door.identity.key, self._door.addresses()), *dict(guests).items())
        terms = new_terms(self.state.latest.setup, seats, code_of(self._game), int(time.time()))
        ticket = Ticket(terms, secrets.token_bytes(32), addresses)
        self.entrance = replace(self._entrance, barred=tuple(self._removed)[-MAX_BARRED:])
        self._finish(ticket, Starting(ticket, self.entrance))

    def _finish(self, outcome: Ticket | Problem, last_words: Starting | Farewell) -> None:
        self._end(outcome)
        for link in self._links():
            dismiss(link, last_words)


@asynccontextmanager
async def host(
    door: Door, setup: Setup, seats: int, name: str | None, bots: int, private: bool, find_game: FindGame
) -> AsyncIterator[Lobby]:
    if (game := find_game(setup.game)) is None:
        raise Problem("game-missing", game=setup.game)
    check_seats(game, seats, dict(setup.rules))
    if not 0 <= bots < seats:
        raise UsageProblem("too-many-bots", most=seats - 1, seats=seats)
    entrance = Entrance(secrets.token_bytes(16))
    if private:
        code, salt = new_code(), secrets.token_bytes(SALT_SIZE)
        entrance = replace(entrance, code=code, salt=salt, secret=await stretch(code, salt))
    if OPEN_LOBBY in door.rooms:
        raise Problem("already-hosting")
    lobby = HostLobby(door, game, setup, seats, name if name is None else plain_name(name), entrance)
    for _ in range(bots):
        lobby.add_bot()
    room = Room(entrance.secret, bool, lobby.serve, entrance.salt, lobby.listing, lobby.note_other_version)
    with ExitStack() as stack:
        stack.enter_context(door.opening(OPEN_LOBBY, room))
        stack.enter_context(door.running(lobby.follow_addresses))
        stack.enter_context(
            door.network.announce(
                Advert("table", entrance.table.hex(), door.port, setup.table, setup.patience)
            )
        )
        stack.callback(lobby.withdraw)
        yield lobby
