"""What the screens are shown of a match."""
