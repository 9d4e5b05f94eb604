"""A link to every other laptop of a match."""
