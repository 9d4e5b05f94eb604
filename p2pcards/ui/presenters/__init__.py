"""What each screen says, decided once, for the page and the terminal to draw."""
