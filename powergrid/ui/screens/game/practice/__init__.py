"""Lessons and puzzles, played on the game's own table with its own prompts."""
