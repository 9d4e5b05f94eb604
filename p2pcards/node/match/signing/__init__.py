"""Who signs on this laptop: people and bots, and their secrets."""
