"""The cards that count against whoever takes them."""

from p2pcards import Card, Rank, Suit, of_suit

QUEEN = Card(Rank.QUEEN, Suit.SPADES)
POINTS = dict.fromkeys(sorted(of_suit(Suit.HEARTS)), 1) | {QUEEN: 13}
