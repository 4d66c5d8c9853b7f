"""What is kept of games: records, timelines and saves."""
