"""A company's table as others find it: listed as in play during a match, and open again between matches.

Every member keeps the doorway, under the table's one id, so it doesn't matter who has left or is firewalled.
"""

from collections.abc import Callable

import trio

from p2pcards.catalog import code_of, find_game
from p2pcards.engine.codec import encode
from p2pcards.engine.terms import MAX_SEATS, Seat
from p2pcards.net.link.door import OPEN_LOBBY, Door, Room
from p2pcards.net.link.handshake import Channel
from p2pcards.net.link.link import Link
from p2pcards.net.link.listing import Listing
from p2pcards.net.lobby.messages import (
    MAX_LOBBY_MESSAGE,
    Farewell,
    Invite,
    LastWords,
    Roster,
    Starting,
    Welcome,
    dismiss,
    invite,
)
from p2pcards.net.os.adverts import Advert
from p2pcards.net.seating import Entrance, Seated, Ticket
from p2pcards.node.company.company import Company


async def keep_doorway(door: Door, company: Company) -> None:
    entrance = await company.members.entrance.until(bool)
    assert entrance is not None
    doorway = _Doorway(company, entrance)
    room = Room(entrance.secret, bool, doorway.serve, entrance.salt, doorway.listing)
    setup = company.ticket.terms.setup
    advert = Advert("table", entrance.table.hex(), door.port, setup.table, setup.patience)
    with door.opening(OPEN_LOBBY, room), door.network.announce(advert):
        await trio.sleep_forever()


async def _ignore(payload: bytes) -> None:
    """A laptop names its guests as soon as it has asked for a seat. The company hears of them another way."""


class _Doorway:
    def __init__(self, company: Company, entrance: Entrance) -> None:
        self._company = company
        self._entrance = entrance

    def listing(self) -> Listing | None:
        terms, present = self._company.ticket.terms, self._present()
        game, setup = find_game(terms.setup.game), terms.setup
        if self._is_in_play():
            seats = taken = len(terms.seats)
        elif (taken := max(len(present), 1)) < MAX_SEATS:
            seats = max(game.seats[1] if game else 0, taken + 1)
        else:
            return None
        return Listing(self._entrance.table, setup.table, setup.game, seats, taken, bool(self._entrance.code))

    async def serve(self, channel: Channel, settle: Callable[[], None]) -> None:
        terms = self._company.ticket.terms
        game = find_game(terms.setup.game, terms.setup.version, terms)
        offer = Invite(self._entrance.table, terms.setup, len(terms.seats), code_of(game) if game else b"")
        sit = await invite(channel, offer)
        link = Link(channel, MAX_LOBBY_MESSAGE)
        dismiss(link, self._answer(Seat(sit.name, channel.key, False, sit.nonce), channel, link))
        await link.run(_ignore)

    def _answer(self, seat: Seat, channel: Channel, link: Link) -> LastWords:
        members, ticket = self._company.members, self._company.ticket
        if members.own.is_playing and seat in ticket.terms.seats:
            # It answered the lobby's roll call, and dropped before its ticket came.
            link.send(
                encode(Roster(tuple(Seated(s.name, s.key, s.bot, guest=s.guest) for s in ticket.terms.seats)))
            )
            return Starting(ticket, self._entrance)
        if seat.key in self._entrance.barred:
            return Farewell("removed")
        if self._is_in_play():
            return Farewell("table-in-play")
        if any(stance.key == seat.key for stance in members.present()):
            return Farewell("already-seated")
        if len(self._present()) < MAX_SEATS:
            members.admit([seat.key])
            members.learn(seat.key, channel.addresses)
            if seat.key in members.own.members:
                return Welcome(Ticket(ticket.terms, ticket.secret, members.addresses()), self._entrance)
        return Farewell("table-full")

    def _present(self) -> list[bytes]:
        return [m.key for m in self._company.state.latest.members if m.whereabouts in ("here", "playing")]

    def _is_in_play(self) -> bool:
        return any(stance.is_playing for stance in self._company.members.present())
