"""A folder for each screen, with all its parts."""
