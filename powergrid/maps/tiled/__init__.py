"""Reads whatever Tiled saves into one flat drawing. Knows nothing of the game."""
