"""Texas Hold'em with no limit, for chips that are worth nothing."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

from p2pcards import DECK, Game, Move, Play, Result, Table, View
from p2pcards.games.holdem.betting import Betting, chips_in
from p2pcards.games.holdem.bot import EasyHoldem, SmartHoldem
from p2pcards.games.holdem.ranking import Strength, strength

_MOST_DOUBLINGS = 10
"""By then the big blind is more than all the chips of any table."""


class Holdem(Game):
    name = "holdem"
    seats = (2, 8)
    options = {"chips": ("1000", "500", "2000"), "blinds": ("rising", "fixed")}
    hands = None
    score = "chips"
    recovers = True
    sort_by = "rank"
    smart_bot, easy_bot = SmartHoldem, EasyHoldem
    assets = __file__

    def play(self, table: Table) -> Play[Result]:
        table.add_pile("board")
        yield from table.shuffle(DECK)
        before = _stacks(table.totals, table.rules)
        for seat, chips in enumerate(before):
            table.mark("chips", chips, seat)
            table.mark("out", not chips or None, seat)
        doublings = min(table.hands_played // 10, _MOST_DOUBLINGS) if table.rules["blinds"] == "rising" else 0
        betting = Betting(table, before, 20 << doublings)
        big_blind = betting.post_blinds()
        yield from table.deal(betting.live * 2)
        yield from betting.round(after=big_blind)
        for cards in 3, 1, 1:
            if len(betting.live) > 1:
                yield from table.turn_up(*["board"] * cards)
                yield from betting.round(after=table.dealer)
        winners = betting.award((yield from _showdown(table, betting)))
        scores = tuple(now - then for now, then in zip(betting.chips, before, strict=True))
        gainers = tuple(seat for seat in winners if scores[seat] > 0)
        button = next(seat for seat in table.in_turn(table.seats) if betting.chips[seat])
        return Result(scores, gainers or tuple(winners), next_dealer=button)

    def is_match_over(self, totals: Sequence[int], rules: Mapping[str, str]) -> bool:
        return sum(map(bool, _stacks(totals, rules))) == 1

    def shortcuts(self, view: View, move: Move) -> Mapping[str, int]:
        assert view.seat is not None
        bets = [chips_in(seat.marks.get("bet")) for seat in view.seats]
        pot_after_call = chips_in(view.marks.get("pot")) + max(bets) - bets[view.seat]
        raises = {"half-pot": max(bets) + pot_after_call // 2, "pot": max(bets) + pot_after_call}
        return raises | {"all-in": chips_in(move.up_to)}


def _stacks(totals: Sequence[int], rules: Mapping[str, str]) -> list[int]:
    return [int(rules["chips"]) + total for total in totals]


def _showdown(table: Table, betting: Betting) -> Play[dict[int, Strength]]:
    strengths: dict[int, Strength] = {}
    while len(betting.live) > 1 and (due := [seat for seat in betting.live if seat not in strengths]):
        shown = yield from table.choose(due[0], _shows(), automatic=True)
        if betting.is_redrawn(due[0]):
            betting.give_up(due[0])
        else:
            strengths[due[0]] = kind, _ = strength(shown.cards + table.pile("board"))
            table.announce(kind.name.lower().replace("_", "-"), due[0])
        betting.fold_the_redrawn()
    return strengths


@cache
def _shows() -> tuple[Move, ...]:
    return tuple(Move("show", cards) for cards in combinations(DECK, 2))
