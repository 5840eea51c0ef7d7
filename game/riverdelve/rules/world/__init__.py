"""Places, and the entities in them."""
