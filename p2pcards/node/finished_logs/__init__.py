"""Giving a finished match's log to a player who comes back after the others have quit it."""
