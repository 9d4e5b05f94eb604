"""Texas Hold'em with no limit, for chips that are worth nothing."""

from collections.abc import Iterable, Mapping, Sequence

from p2pcards import DECK, Game, Move, Play, Result, Table, View
from p2pcards.games.holdem.betting import Betting, chips_in
from p2pcards.games.holdem.bot import EasyHoldem, SmartHoldem
from p2pcards.games.holdem.ranking import Strength, strength

_BOARD = 5
_MOST_DOUBLINGS = 10
"""By then the big blind is more than all the chips of any table."""


class Holdem(Game):
    name = "holdem"
    version = 2
    seats = (2, 8)
    options = {"chips": ("1000", "500", "2000"), "blinds": ("rising", "fixed")}
    hands = None
    score = "chips"
    recovers = redraw_forfeits = True
    sort_by = "rank"
    smart_bot, easy_bot = SmartHoldem, EasyHoldem
    assets = __file__
    _betting = Betting

    def play(self, table: Table) -> Play[Result]:
        table.add_pile("board")
        yield from table.shuffle(DECK)
        before = _stacks(table.totals, table.rules)
        for seat, chips in enumerate(before):
            table.mark("chips", chips, seat)
            table.mark("out", not chips or None, seat)
        doublings = min(table.hands_played // 10, _MOST_DOUBLINGS) if table.rules["blinds"] == "rising" else 0
        betting = self._betting(table, before, 20 << doublings)
        big_blind = betting.post_blinds()
        yield from table.deal(betting.live * 2)
        table.limit_stock(_BOARD)
        yield from betting.round(after=big_blind)
        winners = betting.award((yield from self._play_the_board(table, betting)))
        scores = tuple(now - then for now, then in zip(betting.chips, before, strict=True))
        gainers = tuple(seat for seat in winners if scores[seat] > 0)
        button = self._next_button(table, betting.chips, big_blind)
        return Result(scores, gainers or tuple(winners), next_dealer=button)

    def seats_out(self, totals: Sequence[int], rules: Mapping[str, str]) -> Iterable[int]:
        return [seat for seat, chips in enumerate(_stacks(totals, rules)) if not chips]

    def is_match_over(self, totals: Sequence[int], rules: Mapping[str, str]) -> bool:
        return sum(map(bool, _stacks(totals, rules))) == 1

    def shortcuts(self, view: View, move: Move) -> Mapping[str, int]:
        assert view.seat is not None
        bets = [chips_in(seat.marks.get("bet")) for seat in view.seats]
        pot_after_call = chips_in(view.marks.get("pot")) + max(bets) - bets[view.seat]
        raises = {"half-pot": max(bets) + pot_after_call // 2, "pot": max(bets) + pot_after_call}
        return raises | {"all-in": chips_in(move.up_to)}

    def _play_the_board(self, table: Table, betting: Betting) -> Play[dict[int, Strength]]:
        """From the flop to the showdown. Returns the strength of each hand that is shown."""
        # A leaver folds before a redrawn card is turned up, or its stand-in could see that card and go too.
        while betting.can_go_on() and (places := _street(table)):
            if (yield from table.turn_up(*places, unless_redrawn=True)):
                yield from betting.round(after=table.dealer)
        while betting.is_contested():
            if (yield from table.show_down(betting.live)):
                while places := _street(table):
                    yield from table.turn_up(*places)
                return {seat: announce_strength(table, seat) for seat in betting.live}
        return {}

    def _next_button(self, table: Table, chips: Sequence[int], big_blind: int) -> int:
        """The big blind moves on to the next seat with chips, and the button goes where that puts it."""
        players = [seat for seat in table.around(big_blind + 1) if chips[seat]]
        return players[-2 if len(players) > 2 else -1]


def _stacks(totals: Sequence[int], rules: Mapping[str, str]) -> list[int]:
    return [int(rules["chips"]) + total for total in totals]


def _street(table: Table) -> list[str]:
    """The places of the board's next cards: the flop's three, then one, then one, then none."""
    lying = len(table.pile("board"))
    return ["board"] * (3 if lying == 0 else lying < _BOARD)


def announce_strength(table: Table, seat: int) -> Strength:
    """Names what the seat's shown cards make with the board."""
    found = kind, _ = strength([*table.known(seat), *table.pile("board")])
    table.announce(kind.name.lower().replace("_", "-"), seat)
    return found
