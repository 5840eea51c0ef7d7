"""Levels from files: our own exports, and what Tiled and REXPaint save."""
