"""Puzzle rooms: their format, and their placer."""
