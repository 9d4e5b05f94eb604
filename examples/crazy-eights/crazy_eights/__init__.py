"""Crazy Eights, as a game of one's own: rules, a bot, sentences in two languages, and a look."""

from crazy_eights.rules import CrazyEights

__all__ = ["CrazyEights"]
