"""A bot for Crazy Eights. From the folder of pyproject.toml:

p2pcards simulate crazy-eights --seats 2 --hands 1000 --bots crazy_eights.bot:EightsBot,random --quiet
"""

from collections import Counter

from p2pcards import Bot, Move, Rank, View


class EightsBot(Bot):
    """Saves its eights, and steers towards the suit that it has most of."""

    def choose(self, view: View) -> Move:
        suits = Counter(card.suit for card in view.hand if card.rank != Rank.EIGHT)

        def worth(move: Move) -> float:
            if not move.cards:
                return 0
            card = move.cards[0]
            next_suit = move.suit or card.suit
            # The fewer of that suit are unseen, the likelier the next player has to draw.
            unseen = sum(other.suit == next_suit for other in view.unseen)
            return suits[next_suit] - unseen / 20 - (100 if card.rank == Rank.EIGHT else 0)

        return max(view.moves, key=worth)
