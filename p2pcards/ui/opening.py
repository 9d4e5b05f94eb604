"""From what the player asked for to a match, by way of a lobby if there is one, and on to each rematch."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from msgspec import Struct

from p2pcards.net.lobby.lobby import Lobby
from p2pcards.net.seating import Ticket
from p2pcards.node.laptop import Laptop
from p2pcards.node.match import Match
from p2pcards.node.setup import installed_game, make_setup
from p2pcards.ui.start import AgainstBots, Host, Join, Resume


class Rematch(Struct, frozen=True):
    """Another match with the same people. `game` is None for the same game, or the proposed one."""

    game: str | None = None


SeatedStart = AgainstBots | Host | Join | Resume
_Sitting = AbstractAsyncContextManager[Match]
_Wait = Callable[[Lobby, bool], Awaitable[Ticket | None]]
"""Keeps the player company in a lobby, which may be a rematch's. None if the player leaves first."""
_Play = Callable[[Match], Awaitable[Rematch | None]]


async def play_matches(laptop: Laptop, start: SeatedStart, wait: _Wait, play: _Play) -> None:
    sitting = await _first(laptop, start, wait)
    while sitting:
        async with sitting as match:
            rematch = await play(match)
            sitting = await _next(laptop, match, rematch, wait) if rematch else None


async def _first(laptop: Laptop, start: SeatedStart, wait: _Wait) -> _Sitting | None:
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
        ticket = await wait(lobby, False)
    return laptop.sit(ticket) if ticket else None


async def _next(laptop: Laptop, ended: Match, rematch: Rematch, wait: _Wait) -> _Sitting | None:
    state = ended.state.latest
    setup = state.setup
    if rematch.game:
        game = installed_game(rematch.game)
        setup = make_setup(game, table=setup.table, rules={}, hands=None, level=setup.level)
    async with laptop.play_again(ended, setup) as lobby:
        if lobby is None:
            return laptop.play(setup, len(state.players))
        ticket = await wait(lobby, True)
    return laptop.sit(ticket) if ticket else None
