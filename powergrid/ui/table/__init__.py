"""A position on screen, as a game and a replay both show it."""
