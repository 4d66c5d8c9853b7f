"""The game screen as a whole: where its parts go, what moves on it, and whose turn it is."""
