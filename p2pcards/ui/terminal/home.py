"""The first screen when there is no browser: tables nearby, hosting, bots, and unfinished matches."""

import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from p2pcards.errors import Problem
from p2pcards.net.seating import NearbyTable
from p2pcards.net.words import read_code, word_list
from p2pcards.node.laptop import Laptop
from p2pcards.ui.opening import SeatedStart
from p2pcards.ui.presenters.home import Home, ShownEarlier, present_nearby, read_destination
from p2pcards.ui.start import Join, Resume
from p2pcards.ui.terminal.menus import Menus, numbered, while_following
from p2pcards.ui.terminal.new_table import new_table
from p2pcards.ui.texts import Texts

Action = Callable[[], Awaitable[SeatedStart | None]]


def nearby_lines(texts: Texts, tables: Sequence[NearbyTable]) -> list[str]:
    return [
        texts("terminal.private-table", table=line) if table.private else line
        for table in present_nearby(texts, tables)
        for line in [f"{table.table}: {table.about}"]
    ]


class HomeMenu:
    def __init__(self, menus: Menus, laptop: Laptop) -> None:
        self._menus = menus
        self._texts = menus.texts
        self._laptop = laptop
        self._told: set[str] = set()

    async def run(self) -> SeatedStart | None:
        """What the player wants to do next. None to quit."""
        while action := await self._choose_action():
            if start := await action():
                return start
        return None

    async def choose_table(self, tables: Sequence[NearbyTable]) -> SeatedStart | None:
        options = list(zip(nearby_lines(self._texts, tables), tables, strict=True))
        table = await self._menus.choose(self._texts("terminal.home.which-table"), options)
        return await self._join(table) if table else None

    async def _choose_action(self) -> Action | None:
        texts, home = self._texts, Home(self._laptop, self._told)
        await home.look_around()
        shown, nearby = home.present(texts), home.nearby
        if shown.notices:
            self._menus.screen.notice("\n".join(notice.text for notice in shown.notices))
            self._told.update(notice.id for notice in shown.notices)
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
            return [*lasting, *(self._joining(*table) for table in listed() if not table[1].is_in_play)]

        def listed() -> list[tuple[str, NearbyTable]]:
            return list(zip(nearby_lines(texts, nearby.latest), nearby.latest, strict=True))

        def draw(_: object = None) -> None:
            lines = numbered(label for label, _ in options())
            lines += [f"   {line}" for line, table in listed() if table.is_in_play]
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

    def _joining(self, line: str, table: NearbyTable) -> tuple[str, Action]:
        return self._texts("terminal.home.join", table=line), partial(self._join, table)

    async def _join(self, table: NearbyTable) -> SeatedStart | None:
        if not table.private:
            return Join(table.addresses)
        return await self._ask("which-code", lambda typed: Join(table.addresses, read_code(typed)))

    async def _join_typed(self) -> SeatedStart | None:
        return await self._ask("which-address", read_destination)

    async def _ask(self, question: str, read: Callable[[str], Join]) -> Join | None:
        """Until the answer can be read. After a slip in one word of a code, that word alone will do."""
        before, slip = "", None
        while typed := await self._menus.ask(self._texts(f"terminal.home.{question}")):
            if slip and typed.isalpha() and typed.casefold() in word_list():
                typed = re.sub(rf"\b{re.escape(slip)}\b", typed, before)
            try:
                return read(typed)
            except Problem as problem:
                before, slip = typed, str(problem.values.get("word", ""))
                retype = f" {self._texts('terminal.home.retype')}" if slip else ""
                self._menus.screen.notice(self._texts.problem(problem) + retype)
        return None

    async def _rename(self) -> None:
        while name := await self._menus.ask(self._texts("terminal.home.which-name")):
            try:
                self._laptop.rename(name)
                return
            except Problem as problem:
                self._menus.screen.notice(self._texts.problem(problem))
