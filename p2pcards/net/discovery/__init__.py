"""Finding the tables nearby, and why there are none."""
