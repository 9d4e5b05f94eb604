"""People with only a browser, whom this laptop carries."""
