"""Looking back on a finished game: everyone's prospects, and the moves and cards that made them."""
