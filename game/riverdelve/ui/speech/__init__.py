"""The screens and the game in words, for the text display."""
