"""Which card takes a trick."""

from p2pcards.cards import Card, Suit


def strength(card: Card, led: Suit, trumps: Suit) -> tuple[bool, bool, int]:
    """The highest trump takes a trick, else the highest card of the suit led."""
    return card.suit == trumps, card.suit == led, card.rank
