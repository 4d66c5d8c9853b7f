"""The parts of the game screen that show the position."""
