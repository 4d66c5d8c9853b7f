"""The way from a first game through the lessons to the puzzles."""
