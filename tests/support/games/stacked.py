"""A whole deck in a chosen order, for games whose deal `Position` can't rig."""

from random import Random

from p2pcards import DECLINE
from p2pcards.rules.game import settle_rules
from p2pcards.rules.open_dealer import OpenDealer
from p2pcards.rules.score import Score
from tests.support.games.positions import Position, cards


def stack(*hands, then=""):
    """Deals these cards first, one at a time. Short hands are filled with the lowest others."""

    def order(deck, each):
        named = [cards(hand) for hand in hands]
        rest = [card for card in deck if card not in cards(" ".join([*hands, then]))]
        for hand in named:
            while len(hand) < each:
                hand.append(rest.pop(0))
        return [*(card for row in zip(*named, strict=True) for card in row), *cards(then), *rest]

    return order


class Stacked(Position):
    """The last seat deals. `before` are the scores of the match's earlier hands."""

    def __init__(self, game, each, *hands, then="", before=(), **rules):
        self._answers, self._order = {}, lambda deck: stack(*hands, then=then)(deck, each)
        self.score = Score(game(), len(hands), settle_rules(game(), rules), None)
        for result in before:
            self.score.record(result, 0)
        self.score.dealer = len(hands) - 1
        OpenDealer.__init__(self, self.score, [None] * len(hands), Random(0))
        self._run_on()

    def shuffle(self, deck):
        return self._order(deck)

    def answer(self, seat, prompt):
        if prompt.is_window and seat not in self._answers:
            return DECLINE
        if callable(self._answers.get(seat)) and not prompt.automatic:
            return self._answers[seat](prompt.moves[-1])
        return super().answer(seat, prompt)

    def put(self, codes):
        self.move(lambda move: move.with_cards(cards(codes)))

    def raise_to(self, number):
        self.move(lambda move: move.with_number(number))

    def lay_out(self, *hands):
        """Throws away all but these cards, and the stock."""
        for holding, codes in zip(self.hand.layout.holdings, hands, strict=True):
            holding.open, holding.hidden = [], cards(codes)
        self.hand.layout.stock.clear()

    @property
    def result(self):
        assert self.hand.request is None
        return self.score.results[-1]
