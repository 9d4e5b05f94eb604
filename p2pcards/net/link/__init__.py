"""From a connection to an encrypted link between two laptops."""
