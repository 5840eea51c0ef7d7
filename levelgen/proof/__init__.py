"""The solver. It reads only a finished level, and imports nothing from what places locks."""
