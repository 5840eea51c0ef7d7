"""The rules of the game: no drawing and no input."""
