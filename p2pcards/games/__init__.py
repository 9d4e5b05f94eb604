"""The games that come with p2pcards, a folder each."""

from p2pcards.games.authors.rules import Authors
from p2pcards.games.bagpiper.rules import Bagpiper
from p2pcards.games.cheat.rules import IDoubtIt
from p2pcards.games.donkey.rules import Donkey
from p2pcards.games.durak.rules import Durak
from p2pcards.games.go_fish.rules import GoFish
from p2pcards.games.hearts.rules import Hearts
from p2pcards.games.holdem.rules import Holdem
from p2pcards.games.holdem.version1 import Holdem1
from p2pcards.games.last_in.rules import LastIn
from p2pcards.games.old_maid.rules import OldMaid
from p2pcards.rules.game import Game

__all__ = [
    "BUILT_IN",
    "EARLIER",
    "SINCE_FORMAT_2",
    "Authors",
    "Bagpiper",
    "Donkey",
    "Durak",
    "GoFish",
    "Hearts",
    "Holdem",
    "Holdem1",
    "IDoubtIt",
    "LastIn",
    "OldMaid",
]

BUILT_IN: tuple[Game, ...] = (
    GoFish(),
    Authors(),
    LastIn(),
    Donkey(),
    Bagpiper(),
    Durak(),
    Hearts(),
    IDoubtIt(),
    OldMaid(),
    Holdem(),
)

EARLIER: tuple[tuple[Game, int], ...] = ((Holdem1(), 2),)
"""Rules that have been replaced, each with the last log format that they were played in."""

SINCE_FORMAT_2: frozenset[str] = frozenset({"durak", "hearts", "cheat", "old-maid", "holdem"})
"""The names that an added game could have taken before they were built in. No format-1 log means ours."""
