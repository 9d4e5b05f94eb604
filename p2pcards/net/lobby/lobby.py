"""What a lobby is to host and guest alike, and the messages between them."""

import unicodedata
from collections.abc import Callable
from typing import Annotated, Literal

import trio
from msgspec import Meta

from p2pcards.crypto.hashing import digest
from p2pcards.engine.codec import Message
from p2pcards.engine.terms import MAX_SEATS, Bytes32, Name, Setup, tidy
from p2pcards.errors import Problem, UsageProblem
from p2pcards.net.feed import Feed
from p2pcards.net.link.listing import SeatCount
from p2pcards.net.seating import LobbyState, Ticket
from p2pcards.rules.game import Game

MAX_LOBBY_MESSAGE = 16 * 1024
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"

FindGame = Callable[[str], Game | None]


class Invite(Message, frozen=True, tag="offer"):
    setup: Setup
    seats: SeatCount


class Sit(Message, frozen=True, tag="sit"):
    name: Name
    nonce: Bytes32


class Roster(Message, frozen=True, tag="roster"):
    seated: Annotated[tuple[tuple[Name, Bytes32, bool], ...], Meta(min_length=2, max_length=MAX_SEATS)]


class Starting(Message, frozen=True, tag="start"):
    ticket: Ticket


class Farewell(Message, frozen=True, tag="farewell"):
    reason: Literal["table-full", "removed", "host-left", "already-seated"]
    """Also the key of the guest's `Problem`."""


def rematch_room(ticket: Ticket) -> bytes:
    return digest("room/rematch", ticket.secret)[:16]


def is_visible(name: str) -> bool:
    """Whether anything of it would show: some characters are mere spacing, joiners or fillers."""
    return any(unicodedata.category(sign)[0] in "LNPS" and sign not in _FILLERS for sign in name)


def plain_name(typed: str) -> str:
    if not is_visible(name := tidy(typed)):
        raise UsageProblem("empty-name")
    return name


class Lobby:
    """A table that is filling up. Only its host may change it."""

    def __init__(self, state: LobbyState) -> None:
        self.state = Feed(state)
        self._outcome: Ticket | Problem | None = None
        self._over = trio.Event()

    async def started(self) -> Ticket:
        """Waits for the start. Raises `Problem` if the host left, or removed this player."""
        await self._over.wait()
        if isinstance(self._outcome, Problem):
            raise self._outcome
        assert self._outcome is not None
        return self._outcome

    def add_bot(self) -> None:
        raise Problem("host-only")

    def remove(self, seat: int) -> None:
        raise Problem("host-only")

    def start(self) -> None:
        """Starts now, with whoever came."""
        raise Problem("host-only")

    def _end(self, outcome: Ticket | Problem) -> None:
        if self._outcome is None:
            self._outcome = outcome
            self._over.set()
