"""Walking and fighting: the map, the side panel, and the screens that both games share."""
