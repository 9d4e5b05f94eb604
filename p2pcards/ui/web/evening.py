"""One player's evening: which screen is up, and the way from each to the next.

It lives in the node, not in a tab. So a reload or a second tab just looks at the same screen.
"""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NoReturn

import trio

from p2pcards.errors import Problem, first_problem
from p2pcards.net.feed import Feed
from p2pcards.net.lobby.lobby import Lobby
from p2pcards.net.seating import Ticket
from p2pcards.node.laptop import Laptop
from p2pcards.node.match import Match
from p2pcards.node.state import MatchState
from p2pcards.ui.opening import Rematch, play_matches
from p2pcards.ui.presenters.home import Home
from p2pcards.ui.start import AgainstBots, Host, Join, Replay, Resume
from p2pcards.ui.texts import Texts
from p2pcards.ui.web.commands import Command, Seek
from p2pcards.ui.web.home import HomeScreen
from p2pcards.ui.web.lobby import Gathering
from p2pcards.ui.web.replay import review
from p2pcards.ui.web.screen import Busy, Destination, Dropped, WebScreen
from p2pcards.ui.web.table import TableScreen


class Evening:
    def __init__(self, laptop: Laptop, texts: Texts, on_end: Callable[[MatchState], None]) -> None:
        self.laptop = laptop
        self.texts = texts
        self.screen: Feed[WebScreen] = Feed(Busy("opening"))
        self._on_end = on_end
        self._next: Destination | None = None
        self._activity = trio.CancelScope()
        self._rematches: Feed[Rematch | None] = Feed(None)
        self._sittings = 0

    async def run(self, start: Destination | None) -> NoReturn:
        self._next, notice = start, None
        while True:
            wish, self._next = self._next, None
            self._activity = trio.CancelScope()
            try:
                with self._activity:
                    await (self._stay_home(notice) if wish is None else self._pursue(wish))
                notice = None
            except* Problem as problems:
                notice = first_problem(problems)

    def obey(self, command: Command) -> None:
        screen = self.screen.latest
        if wish := screen.obey(command, self.texts):
            self.go(wish)
        elif isinstance(screen, HomeScreen) or isinstance(command, Seek):
            self.screen.publish(screen)

    def go(self, wish: Destination | None) -> None:
        """Gives up the present screen for another; None is the first screen."""
        # From this moment the old screen gets no command, so a double click opens nothing twice.
        self.screen.publish(Busy("opening"))
        if isinstance(wish, Rematch):
            self._rematches.publish(wish)
        else:
            self._next = wish
            self._activity.cancel()

    def _show(self, screen: WebScreen) -> None:
        if not self._activity.cancel_called:
            self.screen.publish(screen)

    async def _stay_home(self, notice: Problem | None) -> None:
        home = Home(self.laptop, notice)
        screen = HomeScreen(home)
        self._show(screen)
        await home.look_around()
        with home.nearby.follow() as changes:
            async for _ in changes:
                self._show(screen)

    async def _pursue(self, wish: Destination) -> None:
        self._show(Busy("joining" if isinstance(wish, Join) else "opening"))
        match wish:
            case AgainstBots() | Resume() | Host() | Join():
                await play_matches(self.laptop, wish, self._gather, self._play)
            case Replay(log):
                await self._review(log.name, log)
            case Dropped(name, file):
                with file:
                    await self._review(name, file)

    async def _gather(self, lobby: Lobby, rematch: bool) -> Ticket:
        async def follow() -> None:
            with lobby.state.follow() as states:
                async for state in states:
                    self._show(Gathering(lobby, state, rematch))

        async with trio.open_nursery() as nursery:
            nursery.start_soon(follow)
            ticket = await lobby.started()
            nursery.cancel_scope.cancel()
        self._show(Busy("opening"))
        return ticket

    async def _play(self, match: Match) -> Rematch | None:
        self._sittings += 1
        self._rematches.publish(None)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._follow, match)
            rematch = await self._rematches.until(bool)
            nursery.cancel_scope.cancel()
        return rematch

    async def _follow(self, match: Match) -> None:
        ended = False
        try:
            with match.state.follow() as states:
                async for state in states:
                    if state.ending and not ended:
                        ended = True
                        self._on_end(state)
                    if self._rematches.latest is None:
                        self._show(TableScreen(match, state, self._sittings))
        finally:
            if not ended:  # The player is leaving in mid-match.
                self._on_end(match.state.latest)

    async def _review(self, name: str, source: Path | BinaryIO) -> None:
        self._show(Busy("checking"))
        self._show(await review(name, source, lambda *done: self._show(Busy("checking", *done))))
        await trio.sleep_forever()
