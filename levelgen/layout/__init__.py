"""Levels laid out from a graph of rooms."""
