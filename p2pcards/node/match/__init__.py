"""One match on this laptop."""
