"""The deck, and which card beats which."""

from functools import cache

from p2pcards import DECK, Card, Rank, Suit

CARDS = tuple(card for card in DECK if card.rank >= Rank.SIX)


@cache
def beaters(card: Card, trumps: Suit) -> tuple[Card, ...]:
    """Higher cards of its suit; and if it is no trump, every trump."""
    return tuple(c for c in CARDS if (c.rank > card.rank if c.suit == card.suit else c.suit == trumps))
