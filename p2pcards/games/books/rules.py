"""The rules that Go Fish and Authors share: asking for a rank, and laying books."""

from functools import cache, lru_cache
from itertools import combinations

from p2pcards.cards import Rank, of_rank
from p2pcards.rules.conditions import holds, lacks, lacks_one_of
from p2pcards.rules.game import Result
from p2pcards.rules.moves import Move
from p2pcards.rules.requests import Play
from p2pcards.rules.table import Table


class Books:
    """The books of one hand. A book is the four cards of a rank."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.ranks = tuple(Rank)
        """The ranks that are still in play."""
        self._layings, self._give = _layings(self.ranks), table.rules["give"]
        self._redraws = [0] * table.seats
        self._others = [table.around(seat)[1:] for seat in range(table.seats)]
        table.add_pile("books", "books", each_seat=True)

    def lay_dealt(self) -> Play[None]:
        for seat in self.table.in_turn(self.table.seats):
            yield from self.lay(seat)
        yield from self.lay_redrawn()

    def lay_redrawn(self) -> Play[None]:
        """A seat that was taken over may have been given a book."""
        table, seen, seat = self.table, self._redraws, 0
        while seat < table.seats:
            if (redraws := table.redraws(seat)) == seen[seat]:
                seat += 1
                continue
            seen[seat] = redraws
            yield from self.lay(seat)
            seat = 0

    def lay(self, seat: int) -> Play[bool]:
        """The seat lays every book that it holds, and proves that it has no more. True if it laid one."""
        before = self.ranks
        while self.ranks:
            move = yield from self.table.choose(seat, self._layings, automatic=True)
            if move.verb != "book":
                break
            self.laid(move)
        return self.ranks != before

    def moves(self) -> tuple[Move, ...]:
        """Laying each book that is still in play."""
        return self._layings[:-1]

    def laid(self, book: Move) -> None:
        self.ranks = tuple([rank for rank in self.ranks if rank != book.rank])
        self._layings = _layings(self.ranks)

    def others_with_cards(self, seat: int) -> tuple[int, ...]:
        return tuple([other for other in self._others[seat] if self.table.count(other)])

    def ask_for_rank(self, seat: int, others: tuple[int, ...], miss: str) -> Play[Rank | None]:
        """The seat asks another for a rank that it holds. Returns the rank if the answer was `miss`."""
        asks = _asks(others, self.ranks)
        ask = yield from self.table.choose(seat, asks, "ask-rank", rule="rank-in-play")
        assert ask.target is not None and ask.rank is not None
        answers = _answers(seat, ask.rank, self._give, miss)
        # If the asker's cards are redrawn as well, all four may come to the one who was asked.
        all_four = [_gift_of_four(seat, ask.rank)] if self._give == "all" else ()
        answer = yield from self.table.choose(ask.target, answers, automatic=True, if_redrawn=all_four)
        if answer.verb == miss:
            return ask.rank
        yield from self.lay(seat)
        return None

    def result(self) -> Result:
        """Most books wins."""
        return Result.highest(len(self.table.pile("books", seat)) // 4 for seat in range(self.table.seats))


@lru_cache(maxsize=512)
def _asks(others: tuple[int, ...], ranks: tuple[Rank, ...]) -> tuple[Move, ...]:
    return tuple([asks[rank] for asks in map(_asks_of, others) for rank in ranks])


@cache
def _asks_of(other: int) -> dict[Rank, Move]:
    return {r: Move("ask", target=other, rank=r, needs=(holds(of_rank(r), "hold-rank"),)) for r in Rank}


@cache
def _answers(asker: int, rank: Rank, give: str, miss: str) -> tuple[Move, ...]:
    cards = of_rank(rank)
    if give == "one":
        gifts = [Move("give", (card,), asker, target=asker, rank=rank) for card in sorted(cards)]
    else:
        gifts = [
            Move("give", gift, asker, (lacks(cards - set(gift), "give-all"),), target=asker, rank=rank)
            for size in (1, 2, 3)
            for gift in combinations(sorted(cards), size)
        ]
    return (*gifts, Move(miss, target=asker, rank=rank, needs=(lacks(cards, "must-give"),)))


@cache
def _gift_of_four(asker: int, rank: Rank) -> Move:
    return Move("give", tuple(sorted(of_rank(rank))), asker, target=asker, rank=rank)


@cache
def _book(rank: Rank) -> Move:
    return Move("book", tuple(sorted(of_rank(rank))), "books", rank=rank)


@lru_cache(maxsize=512)
def _layings(ranks: tuple[Rank, ...]) -> tuple[Move, ...]:
    return (*map(_book, ranks), Move("no-book", needs=(lacks_one_of(map(of_rank, ranks), "lay-books"),)))
