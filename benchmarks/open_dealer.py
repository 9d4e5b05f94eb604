"""The open dealer with random bots."""

from functools import partial
from statistics import median

from benchmarks.yardsticks import cpu
from p2pcards import Bot
from p2pcards.catalog import find_game
from p2pcards.rules.game import settle_rules
from p2pcards.rules.tournament import Tournament

HANDS = {"go-fish": 60, "authors": 60, "last-in": 150, "donkey": 8, "bagpiper": 40}


def hand_seconds(name: str, repeats: int = 5) -> float:
    """CPU for one of the same seeded hands, at four seats."""
    game, hands = find_game(name), HANDS[name]
    tournaments = (Tournament(game, settle_rules(game, {}), [Bot] * 4, 1) for _ in range(repeats))
    return median(cpu(partial(tournament.play, hands)) for tournament in tournaments) / hands
