"""How monsters notice the player, move and fight."""
