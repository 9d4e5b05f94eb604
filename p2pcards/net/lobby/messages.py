"""What a table and those who come to it say to each other."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from p2pcards.engine.codec import Message, encode
from p2pcards.engine.terms import MAX_SEATS, Bytes32, Name, Setup, tidy
from p2pcards.net.address import MAX_ADDRESSES
from p2pcards.net.link.frames import Broken, parse
from p2pcards.net.link.handshake import Channel
from p2pcards.net.link.link import Link, hear, tell
from p2pcards.net.link.listing import SeatCount
from p2pcards.net.lobby.lobby import is_visible
from p2pcards.net.seating import Bytes16, Carried, Entrance, Seated, Ticket

MAX_LOBBY_MESSAGE = 16 * 1024
_PARTING_FOR = 30.0

Code = Annotated[bytes, Meta(max_length=32)]
"""What the catalog says of a game's code."""


class Invite(Message, frozen=True, tag="offer"):
    table: Bytes16
    setup: Setup
    seats: SeatCount
    code: Code


class Sit(Message, frozen=True, tag="sit"):
    name: Name
    nonce: Bytes32


class Carry(Message, frozen=True, tag="carry"):
    """All the people whom the sender would seat besides its own player."""

    seats: Annotated[tuple[Carried, ...], Meta(max_length=MAX_SEATS)]


class Roster(Message, frozen=True, tag="roster"):
    seated: Annotated[tuple[Seated, ...], Meta(max_length=MAX_SEATS)]


class Starting(Message, frozen=True, tag="start"):
    ticket: Ticket
    entrance: Entrance


class Welcome(Message, frozen=True, tag="welcome"):
    """To a latecomer. The ticket is the last match's, with the addresses of all the company."""

    ticket: Ticket
    entrance: Entrance


class Farewell(Message, frozen=True, tag="farewell"):
    reason: Literal["table-full", "table-in-play", "removed", "host-left", "already-seated"]
    """Also the key of the guest's `Problem`."""


LastWords = Starting | Welcome | Farewell


async def invite(channel: Channel, offer: Invite) -> Sit:
    await tell(channel, encode(offer))
    sit: Sit = parse(await hear(channel, MAX_LOBBY_MESSAGE), Sit)
    check_name(sit.name)
    return sit


def check_name(name: str) -> None:
    if tidy(name) != name or not is_visible(name):
        raise Broken("untidy name")


def dismiss(link: Link, last_words: LastWords) -> None:
    link.send(encode(last_words if isinstance(last_words, Farewell) else _fitted(last_words)))
    link.close(after=_PARTING_FOR)


def _fitted(words: Starting | Welcome) -> Starting | Welcome:
    """With as many of each laptop's addresses as fit. Peers report them, so they may be many and long."""
    for kept in reversed(range(MAX_ADDRESSES + 1)):
        addresses = tuple((key, listed[:kept]) for key, listed in words.ticket.addresses)
        words = replace(words, ticket=replace(words.ticket, addresses=addresses))
        if len(encode(words)) <= MAX_LOBBY_MESSAGE:
            break
    return words
