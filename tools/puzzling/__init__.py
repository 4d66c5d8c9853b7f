"""Finding the shipped puzzles in games of bots, and proving them."""
