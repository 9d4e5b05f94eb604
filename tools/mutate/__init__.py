"""Removes the protocol's checks one at a time, and lists those whose removal no test notices."""
