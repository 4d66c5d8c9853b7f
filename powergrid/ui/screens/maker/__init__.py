"""Making a board of a place."""
