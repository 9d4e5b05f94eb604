"""What a lobby is to host and guest alike."""

import unicodedata
from collections.abc import Callable

import trio

from p2pcards.catalog import code_of
from p2pcards.engine.terms import Setup, is_plain, tidy
from p2pcards.errors import Problem, UsageProblem
from p2pcards.net.feed import Feed
from p2pcards.net.seating import Carried, Entrance, LobbyState, Ticket
from p2pcards.rules.game import Game

_FILLERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"

FindGame = Callable[[str], Game | None]


def is_visible(name: str) -> bool:
    """Whether anything of it would show: some characters are mere spacing, joiners or fillers."""
    return any(unicodedata.category(sign)[0] in "LNPS" and sign not in _FILLERS for sign in name)


def plain_name(typed: str) -> str:
    if not is_visible(name := tidy(typed)):
        raise UsageProblem("empty-name")
    return name


def playable(setup: Setup, code: bytes, find_game: FindGame) -> Game:
    """The game that another laptop offers, if this one has the very same."""
    if not is_plain(setup.table + setup.game):
        raise Problem("host-misbehaved")
    if (game := find_game(setup.game)) is None:
        raise Problem("game-missing", game=setup.game)
    if game.version != setup.version:
        raise Problem("game-version", game=setup.game, theirs=setup.version, ours=game.version)
    if not (
        [option for option, _ in setup.rules] == sorted(game.options)
        and all(value in game.options[option] for option, value in setup.rules)
        and (setup.hands is not None or game.hands is None)
    ):
        raise Problem("game-differs", game=setup.game)
    if code != code_of(game):
        raise Problem("game-code", game=setup.game)
    return game


class Lobby:
    """A table that is filling up. Only its host may change it."""

    def __init__(self, state: LobbyState) -> None:
        self.state = Feed(state)
        self.entrance: Entrance | None = None
        """Known from the start on."""
        self.is_late = False
        """Whether the table was between matches, so that the ticket is that of its last one."""
        self._outcome: Ticket | Problem | None = None
        self._over = trio.Event()

    async def started(self) -> Ticket:
        """Waits for the start. Raises `Problem` if the host left, or removed this player."""
        await self._over.wait()
        if isinstance(self._outcome, Problem):
            raise self._outcome
        assert self._outcome is not None
        return self._outcome

    def carry(self, seats: tuple[Carried, ...]) -> None:
        """Asks for these seats, and no others, for people with only a browser."""
        raise NotImplementedError

    def add_bot(self) -> None:
        raise Problem("host-only")

    def remove(self, seat: int) -> None:
        raise Problem("host-only")

    def move_up(self, seat: int) -> None:
        """Changes places with the seat before. The order decides teams, in games that have them."""
        raise Problem("host-only")

    def readmit(self) -> None:
        """Lets everyone who was removed join again."""
        raise Problem("host-only")

    def start(self) -> None:
        """Starts now, with whoever came."""
        raise Problem("host-only")

    def _end(self, outcome: Ticket | Problem) -> None:
        if self._outcome is None:
            self._outcome = outcome
            self._over.set()
