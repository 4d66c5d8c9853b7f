"""Scenes that lie over another."""
