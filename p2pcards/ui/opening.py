"""From what the player asked for to a match, by way of a lobby if there is one."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from p2pcards.net.lobby.lobby import Lobby
from p2pcards.net.seating import Ticket
from p2pcards.node.laptop import Laptop
from p2pcards.node.match import Match
from p2pcards.ui.start import AgainstBots, Host, Join, Resume

SeatedStart = AgainstBots | Host | Join | Resume
MatchContext = AbstractAsyncContextManager[Match]
Wait = Callable[[Lobby], Awaitable[Ticket | None]]
"""Keeps the player company until the match starts. None if the player leaves first."""


async def opening(laptop: Laptop, start: SeatedStart, wait: Wait) -> MatchContext | None:
    match start:
        case AgainstBots(setup, seats):
            return laptop.play(setup, seats)
        case Resume(id):
            return laptop.resume(id)
        case Host(setup, seats, bots, private):
            entering = laptop.host(setup, seats, bots=bots, private=private)
        case Join((), str(code)):
            entering = laptop.join_by_code(code)
        case Join(addresses, code):
            entering = laptop.join(addresses, code=code)
    async with entering as lobby:
        ticket = await wait(lobby)
    return laptop.sit(ticket) if ticket else None


async def rematch(laptop: Laptop, ended: Match, wait: Wait) -> MatchContext | None:
    async with laptop.play_again(ended) as lobby:
        if lobby is None:
            return laptop.play(ended.state.latest.setup, len(ended.state.latest.players))
        ticket = await wait(lobby)
    return laptop.sit(ticket) if ticket else None
