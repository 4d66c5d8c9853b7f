"""The game screen at a table with other computers."""
