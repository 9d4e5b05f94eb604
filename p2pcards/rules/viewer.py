"""What one seat may see is decided here alone, for the page, the terminal and the bots."""

from collections import defaultdict
from collections.abc import Sequence

from p2pcards.cards import DECK, Card
from p2pcards.errors import GameFault
from p2pcards.rules.events import Event, Peek
from p2pcards.rules.hand import Hand
from p2pcards.rules.layout import Mark
from p2pcards.rules.moves import REACT, Move, legal_moves, passing
from p2pcards.rules.requests import Choose, Pick, Race, Request
from p2pcards.rules.view import PileView, Prompt, SeatView, View

# Black and red alternate, so that neighbouring suits are easy to tell apart.
_BY_SUIT = {card: "CDSH".index(card.suit) * 100 + card.rank for card in DECK}


class Viewer:
    """Follows one hand from one seat, or as an onlooker."""

    def __init__(self, hand: Hand, seat: int | None, peek: Peek) -> None:
        self.hand = hand
        self.seat = seat
        self._peek = peek
        self._history: list[Event] = []

    def history(self) -> Sequence[Event]:
        story, history = self.hand.story, self._history
        if self.seat in self.hand.taken_over:  # A stand-in never sees what the player before it saw.
            history += [
                happening.event for happening in story[len(history) : self.hand.taken_over[self.seat]]
            ]
        history += [happening.seen_by(self.seat, self._peek) for happening in story[len(history) :]]
        return self._history

    def cards(self) -> tuple[set[Card], set[Card]]:
        """The seat's hand, and its set-aside cards."""
        if self.seat is None:
            return set(), set()
        holding = self.hand.layout.holdings[self.seat]
        return {*holding.open, *map(self._peek, holding.hidden)}, set(map(self._peek, holding.aside))

    def prompt(self, request: Request | None = None) -> Prompt | None:
        """What the hand's request, or the given one, asks of this seat."""
        match request or self.hand.request:
            case Choose(offers, name, rule, automatic) if self.seat is not None and self.seat in offers:
                offered = offers[self.seat]
                return Prompt("choose", name, self._legal(offered), offered, rule, automatic)
            case Pick(seats, instead) if self.seat in seats:
                offered = (*map(passing, sorted(self.cards()[0])), *instead)
                return Prompt("pass", "pass", self._legal(offered), offered)
            case Race(seats) if self.seat in seats:
                return Prompt("race", "race", (REACT,), (REACT,))
        return None

    def view(self, prompt: Prompt | None = None) -> View:
        layout, score = self.hand.layout, self.hand.score
        cards, aside = self.cards()
        marks: defaultdict[int | None, dict[str, Mark]] = defaultdict(dict)
        for (name, at), value in layout.marks.items():
            marks[at][name] = value
        seats = [
            SeatView(len(held.open) + len(held.hidden), tuple(held.open), len(held.aside), marks[at])
            for at, held in enumerate(layout.holdings)
        ]
        piles = [
            PileView(pile.name, pile.seat, pile.spread, tuple(pile.cards), tuple(pile.played_by))
            for pile in layout.piles.values()
        ]
        return View(
            game=score.game.name,
            rules=dict(score.rules),
            seat=self.seat,
            hand_number=self.hand.number,
            dealer=self.hand.dealer,
            totals=score.totals,
            hand=tuple(sorted(cards, key=_BY_SUIT.__getitem__ if score.game.sort_by == "suit" else None)),
            aside=tuple(sorted(aside)),
            seats=tuple(seats),
            stock=len(layout.stock),
            piles=tuple(piles),
            marks=marks[None],
            unseen=frozenset(layout.face_down.difference(cards, aside)),
            history=tuple(self.history()),
            prompt=prompt,
        )

    def _legal(self, offered: Sequence[Move]) -> tuple[Move, ...]:
        moves = legal_moves(offered, *self.cards())
        if not moves:
            raise GameFault(self.hand.score.game.name, f"it left seat {self.seat} with no legal move")
        return moves
