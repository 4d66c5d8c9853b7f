"""Chooses the cities, regions, links and costs of a board."""
