"""What a screen does first, when the command line has already said."""

from pathlib import Path

from msgspec import Struct

from p2pcards.engine.terms import Setup
from p2pcards.net.seating import Address
from p2pcards.rules.game import Game


class AgainstBots(Struct, frozen=True):
    setup: Setup
    seats: int


class Host(Struct, frozen=True):
    setup: Setup
    seats: int
    bots: int = 0
    private: bool = False
    seated: bool = True
    """If not, the laptop only carries guests and bots."""


class Join(Struct, frozen=True):
    addresses: tuple[Address, ...]
    """With none, the table is found by its code."""
    code: str | None = None


class Resume(Struct, frozen=True):
    id: str | None = None
    """None for the newest unfinished match."""


class Replay(Struct, frozen=True):
    log: Path


Start = AgainstBots | Host | Join | Resume | Replay


def usual_seats(game: Game) -> int:
    fewest, most = game.seats
    return min(max(4, fewest), most)
