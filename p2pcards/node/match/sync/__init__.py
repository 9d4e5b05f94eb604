"""Following a match: its chain, its log, and catching up. All that an onlooker needs."""
