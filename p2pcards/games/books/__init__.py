"""What Go Fish and Authors share: asking, books, the bots and the words for them."""
