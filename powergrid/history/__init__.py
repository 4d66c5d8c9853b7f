"""What is kept: game records, the timeline of a game, saves and settings."""
