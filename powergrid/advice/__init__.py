"""The arithmetic that the window does for the player. It sees only the table."""
