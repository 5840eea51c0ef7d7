"""Bots that know only what a player knows: the view, the remembered map, the pack and the objective."""
