"""Keeping secret tiles out of the player's memory, which is all that the map, look and errands read."""

from levelgen.geometry import DIRECTIONS
from riverdelve.rules.world.lockwork import is_part
from riverdelve.rules.world.stage import MEMORY, Stage


def disguise_secrets(stage: Stage) -> None:
    """Each is remembered as the wall that it is set in."""
    for x, y in stage.lockwork.secrets:
        if (known := stage.remembered(x, y)) and known.secret:
            cells = [(x + dx, y + dy) for dx, dy in DIRECTIONS if stage.bounds.contains(x + dx, y + dy)]
            for tile in (*(stage.tile(*cell) for cell in cells), *stage.tiles):
                if tile.solid and tile.opaque and not (tile.door or tile.light_radius or is_part(tile)):
                    stage.layers[MEMORY, y, x] = stage.tiles.id_of(tile.name)
                    break
