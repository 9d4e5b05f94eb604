"""The first screen: games to play, tables nearby, and earlier matches."""

from collections.abc import Sequence

from p2pcards.catalog import all_games, find_game
from p2pcards.engine.terms import Setup, tidy
from p2pcards.errors import Problem, UsageProblem
from p2pcards.net.address import parse_address
from p2pcards.net.seating import NearbyTable
from p2pcards.net.words import read_code
from p2pcards.node.laptop import Laptop
from p2pcards.node.setup import make_setup
from p2pcards.node.state import PastMatch, Unfinished
from p2pcards.rules.game import Game, check_seats
from p2pcards.ui.start import AgainstBots, Host, Join, Replay, Resume
from p2pcards.ui.texts import Texts
from p2pcards.ui.web.commands import Command, Enter, Forget, Open, Rename, Return, Watch
from p2pcards.ui.web.screen import Destination, Json, Screen

_PAST_SHOWN = 30


class Home(Screen):
    takes_logs = True

    def __init__(self, laptop: Laptop, notice: Problem | None) -> None:
        self.nearby: Sequence[NearbyTable] = ()
        self.notices: list[Problem] = [*filter(None, [notice]), *all_games()[1]]
        self._laptop = laptop
        self._unfinished: Sequence[Unfinished] = ()
        self._past: dict[str, PastMatch] = {}
        try:
            self._unfinished = laptop.unfinished()
            self._past = {match.log.name: match for match in laptop.past()[:_PAST_SHOWN]}
        except Problem as problem:
            self.notices.append(problem)

    def draw(self, texts: Texts) -> Json:
        return {
            "screen": "home",
            "name": self._laptop.name,
            "notices": [texts.problem(notice) for notice in self.notices],
            "nearby": self.nearby,
            "unfinished": [_earlier(match.id, match) for match in self._unfinished],
            "past": [_earlier(name, match) for name, match in self._past.items()],
        }

    def obey(self, command: Command, texts: Texts) -> Destination | None:
        match command:
            case Rename(name) if tidy(name):
                self._laptop.rename(tidy(name))
            case Open():
                setup = self._setup(command, texts)
                if command.alone:
                    return AgainstBots(setup, command.seats)
                return Host(setup, command.seats, private=command.private)
            case Enter():
                return self._join(command)
            case Return(id):
                return Resume(id)
            case Forget(id) if any(match.id == id for match in self._unfinished):
                self._laptop.forget(id)
                self._unfinished = self._laptop.unfinished()
            case Watch(str(log)) if log in self._past:
                return Replay(self._past[log].log)
        return None

    def _setup(self, wanted: Open, texts: Texts) -> Setup:
        game = installed_game(wanted.game)
        check_seats(game, wanted.seats)
        # Anyone nearby sees a table's name, so a private one's doesn't say who is playing.
        unnamed = "page.setup.private-table" if wanted.private else "page.setup.default-table"
        table = tidy(wanted.table) or texts(unnamed, name=self._laptop.name)
        return make_setup(game, table=table, rules=wanted.rules, hands=wanted.hands, level=wanted.level)

    def _join(self, wanted: Enter) -> Join:
        words = wanted.typed.split()
        if wanted.table is not None:
            table = next((table for table in self.nearby if table.id == wanted.table), None)
            if table is None:
                raise Problem("page-table-gone")
            return Join(table.addresses, " ".join(words) or None)
        if words and (address := parse_address(words[0])):
            return Join((address,), " ".join(words[1:]) or None)
        # A code is made of letters, so this was meant as an address.
        if not words or any(character.isdigit() for character in wanted.typed):
            raise UsageProblem("page-bad-address", typed=tidy(wanted.typed))
        return Join((), read_code(wanted.typed))


def installed_game(name: str) -> Game:
    game = find_game(name)
    if game is None:
        raise UsageProblem("page-unknown-game", game=tidy(name))
    return game


def _earlier(id: str, match: Unfinished | PastMatch) -> Json:
    return {"id": id, "game": match.setup.game, "names": match.names, "modified": match.modified}
