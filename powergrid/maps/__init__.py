"""Tiled files in, boards and their geometry out."""
