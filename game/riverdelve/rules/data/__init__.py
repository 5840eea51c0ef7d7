"""The shapes of the data files. Nothing here knows of a game in progress."""
