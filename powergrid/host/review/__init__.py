"""Looking back on a finished game: everyone's chances, and the decisions that cost the most."""
