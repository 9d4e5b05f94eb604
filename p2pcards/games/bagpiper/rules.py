"""Bagpiper, the secret variant: cover the pile or pick it up, with a trump suit of one's own."""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache

from p2pcards.cards import Card, Suit
from p2pcards.games.bagpiper.bot import EasyBagpiper, SmartBagpiper
from p2pcards.games.bagpiper.covering import CARDS, covers
from p2pcards.rules.conditions import holds, lacks
from p2pcards.rules.game import Game, Result
from p2pcards.rules.moves import Move
from p2pcards.rules.requests import Play
from p2pcards.rules.table import Table

_DECLARES = tuple(Move("declare", (card,), suit=card.suit, aside=True) for card in CARDS)
_LEADS = tuple(Move("lead", (card,), "pile") for card in CARDS)
_COVERS = {card: Move("cover", (card,), "pile") for card in CARDS}
_ADDS = tuple(Move("add", (card,), "pile") for card in CARDS)


class Bagpiper(Game):
    name = "bagpiper"
    seats = (2, 5)
    options = {"pickup": ("forced", "free")}
    score = "losses"
    lowest_wins = True
    recovers = True
    smart_bot, easy_bot = SmartBagpiper, EasyBagpiper
    assets = __file__

    def play(self, table: Table) -> Play[Result]:
        table.add_pile("pile")
        table.add_pile("gone", "away")
        yield from table.shuffle(CARDS)
        order = table.in_turn(len(CARDS))
        yield from table.deal(order[: -table.seats])
        yield from table.deal(order[-table.seats :], aside=True)

        trumps: dict[int, Suit] = {}
        dealt_to: dict[Card, int] = {}
        positions: Counter[Hashable] = Counter()
        seat = table.dealer
        while len(players := [s for s in table.around(table.left(seat)) if table.count(s)]) > 1:
            seat = players[0]
            position = _position(table, seat, trumps, dealt_to)
            positions[position] += 1
            if positions[position] == 3:
                return Result.drawn(table.seats)
            yield from _turn(table, seat, trumps)
            for card in table.pile("pile")[-2:]:
                dealt_to.setdefault(card, seat)
        return Result.lost_by(players, table.seats, next_dealer=players[0])


def _turn(table: Table, seat: int, trumps: dict[int, Suit]) -> Play[None]:
    move = yield from _first_move(table, seat, trumps.get(seat))
    if move.verb == "declare":
        _declared(table, seat, move, trumps)
        move = yield from _first_move(table, seat, trumps[seat])
    if move.verb == "pick":
        taken = table.take(seat, "pile", move.number)
        if not table.pile("pile"):
            return
        old_covers = covers(table.pile("pile")[-1], None) - set(taken)
        # A redrawn hand may have lost the cover that it proved. It then takes the rest of the pile.
        rest = [_pick(len(table.pile("pile")), old_covers, None)]
        move = yield from table.choose(
            seat, _coverings(old_covers), "cover", rule="old-cover", if_redrawn=rest
        )
        if move.verb == "pick":
            table.take(seat, "pile")
            return
    yield from _declare_if_empty(table, seat, trumps)
    if not table.count(seat):
        table.sweep("pile", "gone")
    elif move.verb == "cover":
        yield from table.choose(seat, _ADDS, "add")
        yield from _declare_if_empty(table, seat, trumps)
    if not table.count(seat):
        table.mark("out", True, seat)
        table.announce("out", seat)


def _first_move(table: Table, seat: int, trumps: Suit | None) -> Play[Move]:
    pile = table.pile("pile")
    declares = () if trumps else _DECLARES
    if not pile:
        return (yield from table.choose(seat, _LEADS + declares, "lead"))
    picks = _picks(pile, trumps, forced=table.rules["pickup"] == "forced")
    moves = [*_coverings(covers(pile[-1], trumps)), *picks, *declares]
    return (yield from table.choose(seat, moves, "cover-or-take", rule="cover-higher"))


def _coverings(cards: frozenset[Card]) -> list[Move]:
    return [_COVERS[card] for card in sorted(cards)]


def _picks(pile: tuple[Card, ...], trumps: Suit | None, forced: bool) -> list[Move]:
    """Taking `number` cards: all of them once declared, else down to one that the hand can cover."""
    if trumps:
        return [_pick(len(pile), covers(pile[-1], trumps) if forced else None, None)]
    picks = []
    passed_over: frozenset[Card] = frozenset()
    for number in range(1, len(pile) + 1):
        passed_over |= covers(pile[-number], None)
        reached = pile[-number - 1] if number < len(pile) else None
        picks.append(_pick(number, passed_over if forced else None, reached))
    return picks


@lru_cache(maxsize=8192)
def _pick(number: int, lacking: frozenset[Card] | None, reached: Card | None) -> Move:
    needs = [] if lacking is None else [lacks(lacking, "must-cover")]
    if reached:
        needs.append(holds(covers(reached, None), "take-until-cover"))
    return Move("pick", number=number, needs=tuple(needs))


def _declare_if_empty(table: Table, seat: int, trumps: dict[int, Suit]) -> Play[None]:
    if not table.count(seat) and seat not in trumps:
        _declared(table, seat, (yield from table.choose(seat, _DECLARES, automatic=True)), trumps)


def _declared(table: Table, seat: int, move: Move, trumps: dict[int, Suit]) -> None:
    trumps[seat] = move.cards[0].suit
    table.mark("trumps", trumps[seat], seat)


def _position(table: Table, seat: int, trumps: dict[int, Suit], dealt_to: dict[Card, int]) -> Hashable:
    # Cards only ever move face up. So this tells where they all lie: any other is where it was dealt.
    moved = [(card, s) for s in range(table.seats) for card in table.known(s) if dealt_to.get(card, s) != s]
    return seat, table.pile("pile"), table.pile("gone"), frozenset(moved), len(trumps)
