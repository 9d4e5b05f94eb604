"""The rules, with nothing about screens, networks or proofs."""

from functools import cache

from crazy_eights.bot import EightsBot
from p2pcards import DECK, Card, Game, Move, Play, Rank, Result, Suit, Table, lacks, of_rank, of_suit

EIGHTS = of_rank(Rank.EIGHT)


class CrazyEights(Game):
    name = "crazy-eights"
    seats = (2, 6)
    options = {"draw": ("one", "until-playable")}
    score = "wins"
    recovers = True  # no rule here leans on what a seat proved in an earlier move
    bot = EightsBot
    assets = __file__

    def play(self, table: Table) -> Play[Result]:
        table.add_pile("discards", "top")
        yield from table.shuffle(DECK)
        yield from table.deal(table.in_turn((7 if table.seats == 2 else 5) * table.seats))
        (first,) = yield from table.turn_up("discards")
        suit, seat = first.suit, table.dealer
        while True:
            table.mark("suit", suit)
            seat = table.left(seat)
            move = yield from turn(table, seat, suit)
            if not table.count(seat):
                return Result.won_by(seat, table.seats)
            if move.cards:
                suit = move.suit or move.cards[0].suit


def turn(table: Table, seat: int, suit: Suit) -> Play[Move]:
    """Returns the move that ended the turn."""
    rank = table.pile("discards")[-1].rank
    may_draw = True
    while True:
        cards_left = table.stock or len(table.pile("discards")) > 1
        move = yield from table.choose(
            seat,
            moves(rank, suit, "draw a card" if may_draw and cards_left else "end the turn"),
            "Play a card that matches, or an eight.",
            rule="A card must match the suit or the rank, or be an eight.",
        )
        if move.verb != "draw a card":
            return move
        if not table.stock:
            yield from table.reshuffle("discards", keep=1)
        yield from table.draw(seat)
        may_draw = table.rules["draw"] == "until-playable"


@cache
def moves(rank: Rank, suit: Suit, otherwise: str) -> tuple[Move, ...]:
    """Every move that some hand could make. The table works out which of them this hand can."""
    matching: frozenset[Card] = (of_rank(rank) | of_suit(suit)) - EIGHTS
    plays = [Move("play", (card,), "discards") for card in sorted(matching)]
    eights = [Move("play", (card,), "discards", suit=named) for card in sorted(EIGHTS) for named in Suit]
    # This one condition hides the move from a player who can play, and proves it to the others if not.
    stuck = lacks(matching | EIGHTS, "You must play a card if you can.")
    return (*plays, *eights, Move(otherwise, needs=(stuck,)))
