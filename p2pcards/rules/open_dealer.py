"""The open dealer: plain cards and seeded chance, for tests and for bots' tournaments."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from p2pcards.cards import Card
from p2pcards.rules.bot import Answer
from p2pcards.rules.events import Event
from p2pcards.rules.hand import Hand
from p2pcards.rules.moves import Move
from p2pcards.rules.requests import RACE_LIMIT, Choose, Chosen, Deal, Pass, Pick, Race, Shuffle, TurnUp
from p2pcards.rules.score import Score
from p2pcards.rules.view import Prompt, View
from p2pcards.rules.viewer import Viewer

Player = Callable[[View], Answer]


class OpenDealer:
    """Deals the next hand of a match. A face-down card is here simply the card."""

    def __init__(
        self, score: Score, players: Sequence[Player], random: Random, number: int | None = None
    ) -> None:
        self.hand = Hand(score, number)
        self.viewers = [Viewer(self.hand, seat, _face) for seat in range(score.seats)]
        self._players = list(players)
        self._random = random
        self._lost: set[int] = set()
        """The seats that were taken over during the current request."""

    def play(self) -> None:
        while self.hand.request is not None:
            self.step()

    def step(self) -> None:
        """Answers one request."""
        reply: object
        match self.hand.request:
            case Shuffle(cards):
                reply = self.shuffle(cards)
            case Deal(cards) | TurnUp(cards):
                reply = list(cards)
            case Choose(offers):
                reply = {seat: self._chosen(seat, picking=False) for seat in offers}
            case Pick(seats):
                reply = {seat: self._chosen(seat, picking=True) for seat in seats}
            case Pass(receivers):
                reply = {giver: self.hand.layout.holdings[giver].hidden[0] for giver in receivers}
            case Race(seats):
                reply = {seat: RACE_LIMIT if seat in self._lost else self._ask(seat) for seat in seats}
            case None:
                return
        self._lost.clear()
        self.hand.answer(reply)

    def take_over(self, stand_ins: Mapping[int, Player]) -> None:
        """These seats' players leave. Their face-down cards are shuffled with the stock, and dealt again."""
        places, redrawn = self.hand.face_down(), {None, *stand_ins}
        pool = [card for holder, card in places if holder in redrawn]
        self._random.shuffle(pool)
        self.hand.take_over(stand_ins, [pool.pop() if holder in redrawn else card for holder, card in places])
        for seat, player in stand_ins.items():
            self._players[seat], self.viewers[seat] = player, Viewer(self.hand, seat, _face)
        self._lost.update(stand_ins)

    def shuffle(self, cards: Sequence[Card]) -> list[Card]:
        """The new stock, top first. A test overrides this to stack it."""
        return self._random.sample(cards, len(cards))

    def answer(self, seat: int, prompt: Prompt) -> Answer:
        if prompt.automatic:
            return self._random.choice(prompt.moves)
        return self._players[seat](self.viewers[seat].view(prompt))

    def events(self, since: int = 0) -> list[Event]:
        """The hand's events so far, with every card shown."""
        return [happening.seen_by(happening.event.seat, _face) for happening in self.hand.story[since:]]

    def _ask(self, seat: int) -> Answer:
        prompt = self.viewers[seat].prompt()
        assert prompt is not None
        answer = self.answer(seat, prompt)
        if prompt.kind != "race" and answer not in prompt.moves:
            raise ValueError(f"{answer} is not a legal move for seat {seat}")
        return answer

    def _chosen(self, seat: int, picking: bool) -> Chosen:
        move, holding = self._ask(seat), self.hand.layout.holdings[seat]
        assert isinstance(move, Move)
        rest = [card for card in (holding.aside if move.aside else holding.hidden) if card not in move.cards]
        return Chosen(None, [*move.cards, *rest]) if picking and move.verb == "pass" else Chosen(move, rest)


def _face(card: Card) -> Card:
    return card
