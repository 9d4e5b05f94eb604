"""The words that every game has. `look.toml` is the look of a game that has no assets of its own."""

LENT = ("pile", "mark", "score", "prompt", "rule", "recall", "typed")
"""What such a game may borrow from the included folders, by using their keys."""
