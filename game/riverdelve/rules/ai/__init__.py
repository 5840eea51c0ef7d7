"""How a monster chooses its next action."""
