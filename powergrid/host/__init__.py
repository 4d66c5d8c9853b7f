"""Runs games: people and bots at one table."""
