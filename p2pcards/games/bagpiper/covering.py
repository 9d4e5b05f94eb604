"""The deck, and which card covers which."""

from functools import cache

from p2pcards.cards import DECK, Card, Rank, Suit

CARDS = tuple(card for card in DECK if card.rank >= Rank.SEVEN)


@cache
def covers(top: Card, trumps: Suit | None) -> frozenset[Card]:
    """Higher cards of the same suit, and the player's declared trumps if the top card isn't one."""
    return frozenset(c for c in CARDS if (c.rank > top.rank if c.suit == top.suit else c.suit == trumps))
