"""The first screen when there is no browser: tables nearby, hosting, bots, and unfinished matches."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from p2pcards.errors import Problem
from p2pcards.net.seating import NearbyTable
from p2pcards.node.laptop import Laptop
from p2pcards.ui.opening import SeatedStart
from p2pcards.ui.presenters.home import Home, ShownEarlier, present_nearby, read_destination
from p2pcards.ui.start import Join, Resume
from p2pcards.ui.terminal.menus import Menus, numbered, while_following
from p2pcards.ui.terminal.new_table import new_table
from p2pcards.ui.texts import Texts

Action = Callable[[], Awaitable[SeatedStart | None]]


def nearby_table(texts: Texts, found: NearbyTable) -> str:
    table = present_nearby(texts, found)
    said = texts(
        "terminal.nearby-table", table=table.table, game=table.title, taken=table.taken, seats=table.seats
    )
    return texts("terminal.private-table", table=said) if table.private else said


class HomeMenu:
    def __init__(self, menus: Menus, laptop: Laptop) -> None:
        self._menus = menus
        self._texts = menus.texts
        self._laptop = laptop

    async def run(self) -> SeatedStart | None:
        """What the player wants to do next. None to quit."""
        while action := await self._choose_action():
            if start := await action():
                return start
        return None

    async def choose_table(self, tables: Sequence[NearbyTable]) -> SeatedStart | None:
        options = [(nearby_table(self._texts, table), table) for table in tables]
        table = await self._menus.choose(self._texts("terminal.home.which-table"), options)
        return await self._join(table) if table else None

    async def _choose_action(self) -> Action | None:
        texts, home = self._texts, Home(self._laptop)
        await home.look_around()
        shown, nearby = home.present(texts), home.nearby
        for notice in shown.notices:
            self._menus.screen.notice(notice)
        lasting: list[tuple[str, Action]] = [
            (
                texts("terminal.home.play"),
                partial(new_table, self._menus, self._laptop.preferences, hosting=False),
            ),
            (
                texts("terminal.home.host"),
                partial(new_table, self._menus, self._laptop.preferences, hosting=True),
            ),
            (texts("terminal.home.join-typed"), self._join_typed),
            (texts("terminal.home.rename"), self._rename),
            *map(self._resuming, shown.unfinished),
        ]

        def options() -> list[tuple[str, Action]]:
            # Tables come last, so that their coming and going renumbers nothing else.
            return [*lasting, *map(self._joining, nearby.latest)]

        def draw(_: object = None) -> None:
            lines = numbered(label for label, _ in options())
            if not nearby.latest:
                lines += ["", texts("terminal.home.none-nearby")]
            greeting = texts("terminal.home.greeting", name=self._laptop.name)
            self._menus.screen.show(self._menus.frame(greeting, lines))

        picking = partial(self._menus.pick, draw, lambda: [action for _, action in options()])
        return await while_following(nearby, draw, picking)

    def _resuming(self, match: ShownEarlier) -> tuple[str, Action]:
        async def resume() -> SeatedStart:
            return Resume(match.id)

        return self._texts("terminal.home.resume", game=match.title, names=match.names), resume

    def _joining(self, table: NearbyTable) -> tuple[str, Action]:
        label = self._texts("terminal.home.join", table=nearby_table(self._texts, table))
        return label, partial(self._join, table)

    async def _join(self, table: NearbyTable) -> SeatedStart | None:
        if not table.private:
            return Join(table.addresses)
        code = await self._menus.ask(self._texts("terminal.home.which-code"))
        return Join(table.addresses, code) if code else None

    async def _join_typed(self) -> SeatedStart | None:
        while typed := await self._menus.ask(self._texts("terminal.home.which-address")):
            try:
                return read_destination(typed)
            except Problem as problem:
                self._menus.screen.notice(self._texts.problem(problem))
        return None

    async def _rename(self) -> None:
        while name := await self._menus.ask(self._texts("terminal.home.which-name")):
            try:
                self._laptop.rename(name)
                return
            except Problem as problem:
                self._menus.screen.notice(self._texts.problem(problem))
