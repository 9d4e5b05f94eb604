"""How strong the bots are, and whether tables of them ever loop: python benchmarks/bots.py --help"""

import argparse
import math
import time
from statistics import mean, stdev
from typing import Final

from p2pcards import Bot, Move, Result, View
from p2pcards.games import BUILT_IN
from p2pcards.rules.game import Game, find_bot, names_losers, settle_rules
from p2pcards.rules.open_dealer import OpenDealer
from p2pcards.rules.tournament import Tournament
from p2pcards.testing import every_setup

LEVELS: Final = ("smart", "easy")


class Caller(Bot):
    """Never folds, and never raises."""

    def choose(self, view: View) -> Move:
        return next(move for move in view.moves if move.verb in ("check", "call"))


def strength(game: Game, hands: int, seed: int) -> None:
    """One bot against three others. A fair share is a quarter of the hands."""
    bots = {level: find_bot(game, level) for level in (*LEVELS, "random")} | {"caller": Caller}
    pairings = [("smart", "random"), ("easy", "random"), ("smart", "easy")]
    for level, against in pairings + [("smart", "caller")] * (game.score == "chips"):
        tournament = Tournament(game, settle_rules(game, {}), [bots[level], *[bots[against]] * 3], seed)
        started = time.process_time()
        results = [dealer.hand.score.results[-1] for dealer in tournament.hands(hands)]
        seconds = time.process_time() - started
        deed, samples = _measure(game, results)
        print(
            f"{game.name:9}{level:6}against {against:7}{mean(samples):7.2f}"
            f" ± {stdev(samples) / math.sqrt(hands):.2f} {deed};"
            f" {tournament.summary.drawn} drawn; {1000 * seconds / hands:.1f} ms a hand",
            flush=True,
        )


def _measure(game: Game, results: list[Result]) -> tuple[str, list[float]]:
    """What counts in this game, and how much of it the first seat got in each hand."""
    if game.score == "chips":
        return "chips a hand", [result.scores[0] for result in results]
    if names_losers(game):
        return "fair shares of losses", [4 * result.scores[0] for result in results]
    if game.lowest_wins:
        fair = mean(sum(result.scores) for result in results) / 4
        return "fair shares of points", [result.scores[0] / fair for result in results]
    return "fair shares of wins", [4 * (0 in result.winners) for result in results]


def draws(game: Game, hands: int, seed: int) -> None:
    """Tables of one level, at every seat count and option."""
    for level in LEVELS:
        drawn = {}
        for seats, rules in every_setup(game):
            dealers = Tournament(game, rules, [find_bot(game, level)] * seats, seed).hands(hands)
            drawn[f"{seats} seats {' '.join(rules.values())}"] = sum(map(_is_stuck, dealers))
        where = ", ".join(f"{count} at {setup}" for setup, count in drawn.items() if count)
        print(
            f"{game.name:9}{level:6}{sum(drawn.values())} of {hands * len(drawn)} drawn {where}", flush=True
        )


def _is_stuck(dealer: OpenDealer) -> bool:
    """Drawn with cards still in hand. Durak also has a draw in which all go out together."""
    hand = dealer.hand
    return hand.score.results[-1].outcome == "drawn" and any(
        held.open or held.hidden for held in hand.layout.holdings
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
