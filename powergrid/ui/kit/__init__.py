"""What any window needs. It knows nothing of the game."""
