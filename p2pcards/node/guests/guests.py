"""Who has come through the guests' door, who may stay, and their seats wherever this laptop is."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import trio

from p2pcards.engine.terms import MAX_NAME, PATIENCE, tidy
from p2pcards.errors import Problem
from p2pcards.net.feed import Feed
from p2pcards.net.lobby.lobby import Lobby, plain_name
from p2pcards.net.seating import Carried
from p2pcards.node.company.company import Company
from p2pcards.node.guests import book
from p2pcards.node.guests.visitor import DoorKeys, Visitor
from p2pcards.node.match import Match
from p2pcards.node.names import distinct_names, suggest_name
from p2pcards.storage.folder import DataFolder

USUAL_PORT = 47801
MAX_VISITORS = 64
MAX_SITTING = 8
_LAST_WORD, _LAST_LOOK = 2.0, 15.0
_BOT_AFTER = 30.0
"""Or half the patience, so that other laptops never come to count this one as idle."""


@dataclass(frozen=True)
class Venue:
    """Where this laptop is. With neither a lobby nor a company, that is the first screen."""

    is_private: bool = False
    lobby: Lobby | None = None
    company: Company | None = None
    match: Match | None = None
    sitting: int = 0


class Guests:
    def __init__(self, folder: DataFolder) -> None:
        self.changes = Feed(None)
        self.keys: DoorKeys | None = None
        """None while the door is shut."""
        self.port = USUAL_PORT
        self.hosts: tuple[str, ...] = ()
        """Where the door is listening, the likeliest first. Empty until it is."""
        self.problem: Problem | None = None
        self.visitors: list[Visitor] = []
        self.venue = Venue()
        self._numbers = count(1)
        self._folder = folder
        self._lobby_nonces: dict[Visitor, bytes] = {}
        self._left_to_a_bot: set[int] = set()
        self._booked: tuple[Path, book.GuestBook] | None = None

    # What the laptop's owner can do

    def open(self) -> None:
        self.problem = None
        self.keys = self.keys or DoorKeys(*map(secrets.token_bytes, (32, 16, 16)))
        self.changed()

    def close(self) -> None:
        """Those with a seat in this match can come back to it once the door is open again."""
        self.keys, self.hosts = None, ()
        self.visitors = [visitor for visitor in self.visitors if self.seat_of(visitor) is not None]
        self.changed()

    def allow(self, visitor: Visitor) -> None:
        if (guest := visitor.claims) and guest in self.visitors:
            # The old browser is shut out, and the new one comes again as that guest.
            self.visitors.remove(visitor)
            guest.key, visitor = visitor.key, guest
        if not self.may_enter(visitor) and len(self._sitting()) >= MAX_SITTING:
            visitor.sits = False
        visitor.is_invited, visitor.is_removed, visitor.claims = True, False, None
        self.changed()

    def remove(self, visitor: Visitor) -> None:
        """A bot plays the rest of their match. They can be allowed in again."""
        visitor.is_removed, visitor.sits, visitor.claims = True, False, None
        self.changed()

    def rest(self, visitor: Visitor) -> None:
        if self.venue.match and (seat := self.seat_of(visitor)) is not None:
            self.venue.match.rest_guest(seat, True)

    # What a browser can do

    def arrive(self, key: bytes, invitation: bytes, watches: bool) -> Visitor:
        assert self.keys is not None
        visitor = next((v for v in self.visitors if (v.key, v.watches) == (key, watches)), None)
        if visitor is None:
            if len(self.visitors) >= MAX_VISITORS:
                gone = [v for v in self.visitors if not (v.links or v.sits or self.seat_of(v) is not None)]
                if not gone:
                    raise Problem("door-crowded")
                self.visitors.remove(
                    min(gone, key=lambda one: (one.is_invited or one.is_removed, one.last_seen))
                )
            self.visitors.append(visitor := Visitor(key, suggest_name(), watches, next(self._numbers)))
        expected = self.keys.to_watch if watches else self.keys.to_play
        visitor.is_invited |= secrets.compare_digest(invitation, expected)
        return visitor

    @contextmanager
    def linked(self, visitor: Visitor) -> Iterator[None]:
        visitor.links += 1
        for other in self.visitors:
            if other.claims is visitor:
                other.claims = None
        self.changed()
        try:
            yield
        finally:
            visitor.links, visitor.last_seen = visitor.links - 1, trio.current_time()
            self.changed()

    def sit(self, visitor: Visitor, name: str) -> None:
        if visitor.sits or visitor.watches or not self.may_enter(visitor):
            return
        if len(self._sitting()) >= MAX_SITTING:
            raise Problem("no-free-seat")
        taken = [one.name for one in self.visitors if one is not visitor and self.is_guest(one)]
        if self.seat_of(visitor) is None:
            wanted = plain_name(name)
            if distinct_names([*taken, wanted])[-1] != wanted:
                wanted = tidy(wanted, MAX_NAME - len(" 99"))
            visitor.name = distinct_names([*taken, wanted])[-1]
        visitor.sits, visitor.claims = True, None
        self.changed()

    def stand(self, visitor: Visitor) -> None:
        visitor.sits = False
        self.changed()

    def claim(self, visitor: Visitor, number: int) -> None:
        """A name never suffices: this only asks the laptop's owner."""
        guest = next((guest for guest in self.claimable(visitor) if guest.number == number), None)
        if guest and guest is not visitor.claims:
            # A yes to what it asked before must not pass for a yes to this.
            visitor.number = next(self._numbers)
        visitor.claims = guest
        self.changed()

    # Who is who

    def may_enter(self, visitor: Visitor) -> bool:
        return not visitor.is_removed and (visitor.is_invited or not self.venue.is_private)

    def is_guest(self, visitor: Visitor) -> bool:
        return visitor.sits or self.seat_of(visitor) is not None

    def claimable(self, visitor: Visitor) -> list[Visitor]:
        if visitor.watches or self.is_guest(visitor) or not self.may_enter(visitor):
            return []
        return [guest for guest in self.visitors if self.is_guest(guest) and not guest.links]

    def seat_of(self, visitor: Visitor) -> int | None:
        match = self.venue.match
        return visitor.seat_in(match.ledger.chain.terms, match.ledger.identity.key) if match else None

    # Going about with the laptop

    @contextmanager
    def spending_an_evening(self, is_private: bool) -> Iterator[None]:
        self.move(is_private=is_private)
        try:
            yield
        finally:
            self.venue, self._booked = Venue(sitting=self.venue.sitting), None
            for visitor in self.visitors:
                visitor.sits = False
            self.changed()
            if self.visitors:
                book.clear_books(self._folder)

    def move(self, **where: object) -> None:
        self.venue = replace(self.venue, **where)  # type: ignore[arg-type]
        self._lobby_nonces, self._left_to_a_bot = {}, set()
        self.changed()

    def come_back(self, match: Match, company: Company) -> None:
        """After `resume`: opens the door as it was, and expects the match's guests."""
        terms, laptop = match.ledger.chain.terms, match.ledger.identity.key
        kept = book.read_book(self._folder, book.book_path(self._folder, company.ticket, laptop))
        for guest in kept.guests if kept else ():
            if all(visitor.id != guest.id for visitor in self.visitors):
                self.visitors = [v for v in self.visitors if (v.key, v.watches) != (guest.key, False)]
                self.visitors.append(
                    Visitor(guest.key, guest.name, False, next(self._numbers), guest.id, is_invited=True)
                )
        for number in match.guest_chairs:
            seat = terms.seats[number]
            if all(visitor.seat_in(terms, laptop) != number for visitor in self.visitors):
                self.visitors.append(
                    Visitor(
                        secrets.token_bytes(32), seat.name, False, next(self._numbers), lost_seat=seat.nonce
                    )
                )
        for visitor in self.visitors:
            if visitor.seat_in(terms, laptop) is not None:
                visitor.sits, visitor.last_seen = not visitor.is_removed, trio.current_time()
        if kept and self.keys is None:
            self.keys, self.port = kept.keys, kept.port
        # Only the book says whether a resumed table was open to all.
        self.move(is_private=kept.is_private if kept else len(terms.players) > 1)
        if match.guest_chairs and not (kept and kept.keys is None):
            self.open()

    async def keep_time(self) -> None:
        """During a match, so that a bot takes over from a guest who stays away."""
        while True:
            await trio.sleep(1)
            self.changed()

    async def see_off(self) -> None:
        """Before the program ends by itself: waits for each screen to speak again, well after the result."""
        ended = trio.current_time()
        screens = [v for v in self.visitors if v.links or v.last_seen > ended - _LAST_LOOK]
        with trio.move_on_after(_LAST_LOOK):
            for _ in count():
                if all(v.last_seen > ended + (_LAST_WORD if v.links else 0) for v in screens):
                    return
                await trio.sleep(0.1)

    def changed(self) -> None:
        """Brings the lobby, the company and the match into line."""
        venue, sitting = self.venue, self._sitting()
        if venue.lobby:
            nonces = self._lobby_nonces
            venue.lobby.carry(tuple(Carried(v.name, nonces.setdefault(v, v.new_nonce())) for v in sitting))
        if venue.company:
            venue.company.carry(sitting)
        if venue.match:
            self._attend(venue.match)
        self.changes.publish(None)

    def _sitting(self) -> list[Visitor]:
        return [visitor for visitor in self.visitors if visitor.sits and self.may_enter(visitor)]

    def _attend(self, match: Match) -> None:
        seated = {seat: visitor for visitor in self.visitors if (seat := self.seat_of(visitor)) is not None}
        sitting, now = self._sitting(), trio.current_time()
        bot_after = min(_BOT_AFTER, (match.ledger.chain.terms.setup.patience or PATIENCE) / 2)
        for seat, guest in seated.items():
            is_gone = guest not in sitting or (not guest.links and now >= guest.last_seen + bot_after)
            if is_gone != (seat in self._left_to_a_bot):
                self._left_to_a_bot ^= {seat}
                match.rest_guest(seat, is_gone)
        present = [visitor for visitor in self.visitors if visitor.links and self.may_enter(visitor)]
        match.note_visitors(
            away=[seat for seat, guest in seated.items() if guest not in present],
            watchers=sum(v not in seated.values() and (v.watches or v.sits) for v in present),
        )
        if seated and self.venue.company:
            path = book.book_path(self._folder, self.venue.company.ticket, match.ledger.identity.key)
            guests = [book.BookedGuest(v.id, v.key, v.name) for v in seated.values() if not v.is_removed]
            page = book.GuestBook(book.FORMAT, self.keys, self.port, self.venue.is_private, guests)
            if self._booked != (path, page):
                self._booked = path, page
                book.write_book(self._folder, path, page)
