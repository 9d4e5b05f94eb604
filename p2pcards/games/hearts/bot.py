"""Hearts: pass what is likeliest to take points, stay under the trick, and shed high cards for free."""

from p2pcards import Bot, Card, Move, Suit, View
from p2pcards.games.hearts.points import POINTS, QUEEN


class SmartHearts(Bot):
    def choose(self, view: View) -> Move:
        if view.moves[0].face_down:
            return view.moves[0].with_cards(sorted(view.hand, key=lambda card: _danger(view, card))[-3:])
        worth = _as_answer if view.pile("trick") else _as_lead
        return max(view.moves, key=lambda move: worth(view, move.cards[0]))


class EasyHearts(SmartHearts):
    """Often plays without thinking."""

    def choose(self, view: View) -> Move:
        return Bot.choose(self, view) if self.random.random() < 0.5 else super().choose(view)


def _danger(view: View, card: Card) -> float:
    """How glad one should be to be rid of a card."""
    length = sum(held.suit == card.suit for held in view.hand)
    if card.suit != Suit.SPADES:
        return card.rank - length + 2 * (card.suit == Suit.HEARTS)
    if QUEEN not in view.unseen and QUEEN not in view.hand:
        return card.rank - length
    # Low spades keep the queen, and the two that would take her, from being forced out.
    return 30 if card == QUEEN else card.rank + 6 if card > QUEEN else -length


def _as_lead(view: View, card: Card) -> float:
    others = [other for other in view.unseen if other.suit == card.suit]
    if card == QUEEN or (card > QUEEN and QUEEN in others):
        return -3
    if not others:
        return -2
    flushes_queen = QUEEN in others and max(held for held in view.hand if held.suit == card.suit) < QUEEN
    return sum(other > card for other in others) / len(others) + len(others) / 40 + 0.3 * flushes_queen


def _as_answer(view: View, card: Card) -> float:
    trick = view.pile("trick")
    if card.suit != trick[0].suit:
        return _danger(view, card)
    ducks = card < max(played for played in trick if played.suit == card.suit)
    if card == QUEEN:
        return 100 if ducks else -100
    is_last, is_early = len(trick) == 3, sum(other.suit == card.suit for other in view.unseen) > 7
    is_free = POINTS.keys().isdisjoint([*trick, card]) and (
        is_last or (is_early and card.suit != Suit.SPADES)
    )
    if is_free or ducks:
        return 20 + card.rank
    return card.rank if is_last else -card.rank
