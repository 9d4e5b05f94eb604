"""Filling a table's seats, up to the ticket of a match."""
