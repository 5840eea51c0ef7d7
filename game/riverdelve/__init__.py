"""Riverdelve, the game."""
