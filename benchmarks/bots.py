"""How strong the bots are, and whether tables of them ever loop: python benchmarks/bots.py --help"""

import argparse
import math
import time
from typing import Final

from p2pcards.games import BUILT_IN
from p2pcards.rules.game import Game, find_bot, settle_rules
from p2pcards.rules.tournament import Tournament
from p2pcards.testing import every_setup

LEVELS: Final = ("smart", "easy")


def strength(game: Game, hands: int, seed: int) -> None:
    """One bot against three random ones. A fair share is a quarter of the hands."""
    for level in LEVELS:
        bots = [find_bot(game, level), *[find_bot(game, "random")] * 3]
        started = time.process_time()
        summary = Tournament(game, settle_rules(game, {}), bots, seed).play(hands)
        seconds = time.process_time() - started
        deed, counts = ("loses", summary.losses) if game.lowest_wins else ("wins", summary.wins)
        share = counts[0] / hands
        error = math.sqrt(share * (1 - share) / hands)
        print(
            f"{game.name:9}{level:6}{deed:6}{share:6.1%} = {4 * share:.2f} ± {4 * error:.2f} fair shares;"
            f" {summary.drawn} drawn; {1000 * seconds / hands:.1f} ms a hand",
            flush=True,
        )


def draws(game: Game, hands: int, seed: int) -> None:
    """Tables of one level, at every seat count and option."""
    for level in LEVELS:
        drawn = {}
        for seats, rules in every_setup(game):
            summary = Tournament(game, rules, [find_bot(game, level)] * seats, seed).play(hands)
            drawn[f"{seats} seats {' '.join(rules.values())}"] = summary.drawn
        where = ", ".join(f"{count} at {setup}" for setup, count in drawn.items() if count)
        print(
            f"{game.name:9}{level:6}{sum(drawn.values())} of {hands * len(drawn)} drawn {where}", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=[game.name for game in BUILT_IN])
    parser.add_argument("--draws", action="store_true", help="count drawn hands, not wins")
    parser.add_argument("--hands", type=int, help="default: 2000, or with --draws 50 for each setup")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    measure, hands = (draws, 50) if asked.draws else (strength, 2000)
    for game in BUILT_IN:
        if not asked.game or game.name in asked.game:
            measure(game, asked.hands or hands, asked.seed)


if __name__ == "__main__":
    main()
