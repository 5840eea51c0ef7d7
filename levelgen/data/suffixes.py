"""The kinds of file that a level can be read from."""

LEVEL_SUFFIXES = ".json", ".tmx", ".xp"
