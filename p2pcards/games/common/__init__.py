"""The words that every game has."""
