"""One phone's or watcher's WebSocket. It reaches one seat, or the onlooker's view, and nothing else."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any

import msgspec
import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from p2pcards.errors import Problem
from p2pcards.net.feed import Feed
from p2pcards.node.company.rate import Rate
from p2pcards.node.guests.guests import Venue
from p2pcards.node.guests.visitor import Visitor
from p2pcards.node.laptop import Laptop
from p2pcards.storage.preferences import Preferences
from p2pcards.ui.phones.commands import ClaimSeat, GiveUpSeat, PhoneCommand, Ping, TakeSeat, read_command
from p2pcards.ui.phones.limits import Device, Excess
from p2pcards.ui.phones.seal import Forged, Handshake, PhoneCipher
from p2pcards.ui.phones.table import PhoneTable
from p2pcards.ui.presenters.company import ShownCompany, present_next
from p2pcards.ui.presenters.phones import present_doorstep, present_guest_lobby, present_standing
from p2pcards.ui.presenters.shown import Scene, ShownProblem
from p2pcards.ui.presenters.welcome import welcome
from p2pcards.ui.texts import Texts, language_codes
from p2pcards.ui.web.commands import Again, Agree, Hint, Hurry, Language, Scores
from p2pcards.ui.web.company import obey_between_matches

MAX_LINKS = 4
"""Of one browser: its tabs."""
COMMANDS = 60, 3.0
"""So many in so many seconds."""
SILENT_FOR = 10.0
"""A phone that says nothing, or takes nothing, for so long is cut off. It comes back by itself."""
_UNREADABLE = msgspec.MsgspecError, UnicodeDecodeError, RecursionError


class PhoneTab:
    def __init__(self, socket: WebSocket, laptop: Laptop, life: trio.CancelScope, device: Device) -> None:
        self._socket = socket
        self._laptop = laptop
        self._guests = laptop.guests
        self._life = life
        self._device = device
        self._texts = Texts()
        self._sending = trio.Lock()
        self._sending_since = inf
        self._table: PhoneTable | None = None
        self._told: dict[type, object] = {}
        self._looking_back = trio.Lock()
        self._seal: PhoneCipher
        self._visitor: Visitor

    async def serve(self) -> None:
        with suppress(Forged, Problem, WebSocketDisconnect):
            await self._socket.accept()
            if keys := self._guests.keys:
                handshake = Handshake(keys.secret)
                await self._socket.send_bytes(handshake.hello)
                key, invitation, watches, self._seal = handshake.read(await self._receive())
                # The first command is the language, so that nothing is drawn twice.
                self._set_language(self._seal.open(await self._receive()))
                if self._guests.keys is keys:
                    self._visitor = self._guests.arrive(key, invitation, watches)
                    await self._stay(key)
        self._life.cancel()

    def _set_language(self, message: bytes) -> None:
        with suppress(*_UNREADABLE):
            if isinstance(command := read_command(message), Language) and command.code in language_codes():
                self._texts = Texts(command.code)

    async def _stay(self, key: bytes) -> None:
        if self._visitor.links >= MAX_LINKS:
            return
        with self._guests.linked(self._visitor):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._show, key)
                with suppress(Forged, Excess, WebSocketDisconnect):
                    await self._listen(nursery)
                nursery.cancel_scope.cancel()

    # Out

    def _outlook(self, key: bytes) -> tuple[Venue | None, int | None, Texts] | None:
        """What this browser may see just now, and from which seat. None once it is no longer that visitor."""
        guests, visitor = self._guests, self._visitor
        if visitor not in guests.visitors or visitor.key != key:
            return None
        if not guests.may_enter(visitor) or not (visitor.watches or visitor.sits):
            return None, None, self._texts
        return guests.venue, guests.seat_of(visitor), self._texts

    async def _show(self, key: bytes) -> None:
        welcomed = None
        while outlook := self._outlook(key):
            venue, _, texts = outlook
            if texts is not welcomed:
                await self._send(welcome(welcomed := texts))
            self._told.pop(Scene, None)
            async with trio.open_nursery() as nursery:
                for feed in filter(None, [self._guests.changes, *_feeds_of(venue)]):
                    nursery.start_soon(_each, feed, partial(self._tell, key, outlook))
                if venue and venue.match:
                    nursery.start_soon(self._show_table, key, outlook)
                await self._guests.changes.until(lambda _, was=outlook: self._outlook(key) != was)  # type: ignore[misc]
                nursery.cancel_scope.cancel()
            self._table = None
        self._life.cancel()

    async def _tell(self, key: bytes, outlook: Any) -> None:
        """All but the table, and only what has changed."""
        if self._outlook(key) != outlook:
            return
        (venue, _, texts), guests, visitor = outlook, self._guests, self._visitor
        company = venue.company.state.latest if venue and venue.company else None
        news: dict[type, object] = {
            Visitor: present_standing(texts, guests, visitor, self._laptop.name),
            ShownCompany: ShownCompany(present_next(texts, company, None, visitor) if company else None),
        }
        if venue and venue.lobby:
            news[Scene] = present_guest_lobby(texts, venue.lobby, visitor)
        elif not (venue and venue.match):
            news[Scene] = present_doorstep(texts, guests, visitor)
        for kind, shown in news.items():
            if self._told.get(kind) != shown:
                self._told[kind] = shown
                await (self._send_scene(shown, False) if isinstance(shown, Scene) else self._send(shown))

    async def _show_table(self, key: bytes, outlook: Any) -> None:
        venue, seat, texts = outlook
        chair = await venue.match.onlooker() if seat is None else venue.match.guest_chairs[seat]
        with chair.state.follow() as states:
            async for state in states:
                if self._outlook(key) == outlook and (state.events or not states.backlog):
                    is_news, self._table = self._table is not None, PhoneTable(chair, state, venue.sitting)
                    await self._send_scene(self._table.draw(texts), is_news)

    async def _send_scene(self, scene: Scene, is_news: bool) -> None:
        await self._send({"type": "scene", "news": is_news, **msgspec.to_builtins(scene)})

    async def _send(self, message: object) -> None:
        async with self._sending:
            self._sending_since = trio.current_time()
            # A message that is sealed must be sent whole, or no later one would open.
            with trio.move_on_after(SILENT_FOR, shield=True) as sending:
                try:
                    await self._socket.send_bytes(self._seal.close(msgspec.json.encode(message)))
                except (WebSocketDisconnect, RuntimeError):
                    self._life.cancel()
            self._sending_since = inf
            if sending.cancelled_caught:
                self._life.cancel()

    # In

    async def _receive(self) -> bytes:
        # Talking doesn't keep a phone that takes nothing.
        self._life.deadline = min(trio.current_time(), self._sending_since) + SILENT_FOR
        data = (await self._socket.receive()).get("bytes")
        if not isinstance(data, bytes):
            raise Forged
        return data

    async def _listen(self, nursery: trio.Nursery) -> None:
        rate, key = Rate(*COMMANDS), self._visitor.key
        while True:
            message = self._seal.open(await self._receive())
            self._visitor.last_seen = trio.current_time()
            if not rate.allows() or self._outlook(key) is None:
                return
            try:
                await self._obey(read_command(message), nursery)
            except _UNREADABLE:
                await self._send(ShownProblem(self._texts("problem.page-bad-command")))
            except Problem as problem:
                await self._send(ShownProblem(self._texts.problem(problem)))

    async def _obey(self, command: PhoneCommand, nursery: trio.Nursery) -> None:
        guests, visitor, table = self._guests, self._visitor, self._table
        plays = visitor.sits and guests.may_enter(visitor)
        if isinstance(command, Language | TakeSeat | GiveUpSeat | ClaimSeat):
            self._device.count_change()
        match command:
            case Ping():
                await self._socket.send_bytes(b"")
            case Language(code) if code in language_codes():
                self._texts = Texts(code)
                guests.changed()
            case TakeSeat(name):
                guests.sit(visitor, name)
            case GiveUpSeat():
                guests.stand(visitor)
            case ClaimSeat(number):
                guests.claim(visitor, number)
            case Again() | Agree() | Hurry() if plays and guests.venue.company:
                obey_between_matches(guests.venue.company, command, Preferences(), visitor)
            case Hint() if plays and table:
                if hint := await table.hint(self._texts):
                    await self._send(hint)
            case Scores(hand) if plays and table and not self._looking_back.locked():
                nursery.start_soon(self._look_back, table, hand)
            case _ if plays and table:
                table.obey(command, self._texts)

    async def _look_back(self, table: PhoneTable, hand: int) -> None:
        """An early hand may have to be read from the log, which mustn't hold up a move."""
        async with self._looking_back:
            await self._send(await table.sheet(self._texts, hand))


def _feeds_of(venue: Venue | None) -> list[Feed[Any]]:
    return [place.state for place in (venue.lobby, venue.company) if place] if venue else []


async def _each(feed: Feed[Any], act: Callable[[], Awaitable[None]]) -> None:
    with feed.follow() as values:
        async for _ in values:
            if not values.backlog:
                await act()
