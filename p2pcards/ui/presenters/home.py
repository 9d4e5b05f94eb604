"""The first screen: tables nearby and earlier matches, and what choosing or typing one means."""

from collections import Counter
from collections.abc import Sequence

from p2pcards.catalog import all_games
from p2pcards.crypto.hashing import digest
from p2pcards.engine.terms import tidy
from p2pcards.errors import Problem, UsageProblem, first_problem
from p2pcards.net.address import split_address
from p2pcards.net.feed import Feed
from p2pcards.net.seating import NearbyTable
from p2pcards.net.words import read_code
from p2pcards.node.laptop import Laptop
from p2pcards.node.state import PastMatch, Unfinished
from p2pcards.ui.glossary import game_title
from p2pcards.ui.presenters.lobby import numbered_name
from p2pcards.ui.presenters.shown import Scene, Shown
from p2pcards.ui.start import Join
from p2pcards.ui.texts import Texts

_UNFINISHED_SHOWN, _PAST_SHOWN = 3, 30


class ShownNotice(Shown, frozen=True):
    id: str
    text: str


class ShownNearby(Shown, frozen=True):
    id: str
    table: str
    about: str
    private: bool
    in_play: bool


class ShownEarlier(Shown, frozen=True):
    id: str
    title: str
    names: tuple[str, ...]
    modified: float


class ShownHome(Scene, frozen=True, tag="home"):
    name: str
    notices: list[ShownNotice]
    nearby: list[ShownNearby]
    unfinished: list[ShownEarlier]
    past: list[ShownEarlier]


class Home:
    def __init__(self, laptop: Laptop, dismissed: set[str], notice: Problem | None = None) -> None:
        """`dismissed` outlives the screen, so that a lasting fault is told once in a run."""
        self._dismissed = dismissed
        self.laptop = laptop
        self.nearby = Feed[tuple[NearbyTable, ...]](())
        self.notices = [notice] if notice else []
        self._note(laptop.preferences.problem, *all_games()[1])
        self.unfinished: Sequence[Unfinished] = ()
        self.past: dict[str, PastMatch] = {}
        try:
            self.unfinished = laptop.unfinished()
            self.past = {match.log.name: match for match in laptop.past()[:_PAST_SHOWN]}
        except Problem as problem:
            self._note(problem)

    async def look_around(self) -> None:
        try:
            self.nearby = await self.laptop.nearby()
        except* Problem as problems:
            # Playing against bots needs no network.
            self._note(first_problem(problems))

    def present(self, texts: Texts) -> ShownHome:
        def earlier(id: str, match: Unfinished | PastMatch) -> ShownEarlier:
            return ShownEarlier(id, game_title(texts, match.setup.game), match.names, match.modified)

        return ShownHome(
            self.laptop.name,
            [ShownNotice(_id(notice), texts.problem(notice)) for notice in self.notices],
            present_nearby(texts, self.nearby.latest),
            [earlier(match.id, match) for match in self.unfinished[:_UNFINISHED_SHOWN]],
            [earlier(name, match) for name, match in self.past.items()],
        )

    def dismiss(self, id: str) -> None:
        self._dismissed.add(id)
        self.notices = [notice for notice in self.notices if _id(notice) != id]

    def table_called(self, id: str) -> NearbyTable:
        table = next((table for table in self.nearby.latest if table.id == id), None)
        if table is None:
            raise Problem("table-gone")
        return table

    def _note(self, *problems: Problem | None) -> None:
        self.notices += [problem for problem in problems if problem and _id(problem) not in self._dismissed]


def _id(problem: Problem) -> str:
    return digest("notice", repr(problem).encode())[:8].hex()


def present_nearby(texts: Texts, tables: Sequence[NearbyTable]) -> list[ShownNearby]:
    names = Counter(tidy(table.table).casefold() for table in tables)
    shown = []
    for table in tables:
        name = tidy(table.table)
        if table.private or names[name.casefold()] > 1:
            name = numbered_name(texts, name, table.id)
        seats = texts(
            "nearby.in-play" if table.is_in_play else "nearby.taken", taken=table.taken, count=table.seats
        )
        about = f"{game_title(texts, table.game)} · {seats}"
        shown.append(ShownNearby(table.id, name, about, table.private, table.is_in_play))
    return shown


def read_destination(typed: str) -> Join:
    """What was typed to join a table: an address, a private table's code, or both."""
    address, rest = split_address(typed)
    if address:
        return Join((address,), read_code(rest) if rest else None)
    # A code is made of letters, so this was meant as an address.
    if not rest or any(character.isdigit() for character in typed):
        raise UsageProblem("address-or-code", typed=tidy(typed))
    return Join((), read_code(typed))
