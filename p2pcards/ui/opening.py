"""From what the player asked for to a match, by way of a lobby if there is one, and on to the next."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from functools import partial
from typing import Protocol

import trio

from p2pcards.errors import Problem
from p2pcards.net.lobby.lobby import Lobby
from p2pcards.net.seating import Ticket
from p2pcards.node.company.company import Company
from p2pcards.node.laptop import Laptop
from p2pcards.node.match import Match
from p2pcards.node.sitting import ticket_of
from p2pcards.storage.verify import Progress
from p2pcards.ui.start import AgainstBots, Host, Join, Resume

SeatedStart = AgainstBots | Host | Join | Resume


class Front(Protocol):
    """The page, the terminal, or no screen at all."""

    def show_checking(self, percent: int) -> None:
        """How much of its own log a laptop has checked, before it resumes."""

    async def wait(self, lobby: Lobby) -> Ticket | None:
        """Until the match starts. None if the player leaves first."""

    async def play(self, match: Match, company: Company) -> None:
        """Until the player leaves. It is cancelled when the next match starts."""

    async def linger(self, company: Company) -> None:
        """Likewise, for a latecomer, who has no match yet."""


async def play_matches(laptop: Laptop, start: SeatedStart, front: Front) -> None:
    guests = laptop.guests
    async with AsyncExitStack() as evening:
        is_private = (
            start.private if isinstance(start, Host) else isinstance(start, Join) and bool(start.code)
        )
        evening.enter_context(guests.spending_an_evening(is_private))
        if isinstance(start, Host | Join):
            async with _lobby(laptop, start) as lobby:
                if isinstance(start, Host) and not start.seated:
                    guests.open()
                guests.move(lobby=lobby)
                ticket = await (lobby.started() if lobby.is_late else front.wait(lobby))
            if ticket is None:
                return
            meeting = laptop.company(ticket, lobby.entrance, is_playing=not lobby.is_late)
            company = await evening.enter_async_context(meeting)
            if lobby.is_late:
                guests.move(lobby=None, company=company)
                ticket = await _until_next_match(company, partial(front.linger, company))
        else:
            first = (
                laptop.resume(start.id, _in_steps(front.show_checking))
                if isinstance(start, Resume)
                else laptop.play(start.setup, start.seats)
            )
            async with first as match:
                company = await evening.enter_async_context(laptop.company(ticket_of(match.ledger.sitting)))
                if isinstance(start, Resume):
                    guests.come_back(match, company)
                    if laptop.settings.phones:
                        guests.open()
                ticket = await _play(laptop, match, company, front)
        while ticket:
            async with laptop.sit(ticket) as match:
                ticket = await _play(laptop, match, company, front)


async def agree_to_anything(company: Company) -> None:
    """For a latecomer whom nobody is there to ask."""
    with company.state.follow() as states:
        async for state in states:
            others = [member for member in state.members if member is not state.member()]
            if all(member.whereabouts == "left" for member in others):
                raise Problem("host-left")
            with suppress(Problem):
                company.agree(next((member.proposal for member in others if member.proposal), None))


def _in_steps(show: Callable[[int], None]) -> Progress:
    shown = None

    def on_progress(done: int, total: int) -> None:
        nonlocal shown
        if shown != (percent := 100 * done // total):
            show(shown := percent)

    return on_progress


def _lobby(laptop: Laptop, start: Host | Join) -> AbstractAsyncContextManager[Lobby]:
    if isinstance(start, Host):
        return laptop.host(
            start.setup, start.seats, bots=start.bots, private=start.private, seated=start.seated
        )
    if start.code and not start.addresses:
        return laptop.join_by_code(start.code)
    return laptop.join(start.addresses, code=start.code)


async def _play(laptop: Laptop, match: Match, company: Company, front: Front) -> Ticket | None:
    async def note_the_end() -> None:
        await match.ended()
        company.match_ended()

    laptop.guests.move(lobby=None, company=company, match=match, sitting=laptop.guests.venue.sitting + 1)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(note_the_end)
        if match.guest_chairs:
            nursery.start_soon(laptop.guests.keep_time)
        ticket = await _until_next_match(company, partial(front.play, match, company))
        nursery.cancel_scope.cancel()
    return ticket


async def _until_next_match(company: Company, show: Callable[[], Awaitable[None]]) -> Ticket | None:
    async def show_until_left() -> None:
        await show()
        nursery.cancel_scope.cancel()

    ticket = None
    async with trio.open_nursery() as nursery:
        nursery.start_soon(show_until_left)
        ticket = await company.next_match()
        nursery.cancel_scope.cancel()
    return ticket
