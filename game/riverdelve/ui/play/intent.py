"""What a key that names no direction or target most likely means."""

from levelgen.geometry import DIRECTIONS, Cell
from riverdelve.rules.actions import Climb, Close, Stairs
from riverdelve.rules.game import Game


def level_change(game: Game, facing: Cell, *, down: bool) -> Stairs | Climb | None:
    """The stairs underfoot; or else the slope that the player faces; or else a cliff at hand."""
    stage, (x, y), sign = game.stage, game.player.cell, -1 if down else 1
    if stage.tile(x, y).stairs_down if down else stage.tile(x, y).stairs_up:
        return Stairs(down)
    for dx, dy in (facing, *DIRECTIONS):
        tile, least = stage.remembered(x + dx, y + dy), 1 if (dx, dy) == facing else 2
        if tile and tile.walkable and sign * (stage.height(x + dx, y + dy) - stage.height(x, y)) >= least:
            return Climb(dx, dy)
    return None


def door_to_shut(game: Game) -> Close | None:
    x, y = game.player.cell
    tiles = {(dx, dy): game.stage.remembered(x + dx, y + dy) for dx, dy in DIRECTIONS}
    return next((Close(*step) for step, tile in tiles.items() if tile and tile.closes_to), None)


def peril_of(game: Game, step: Cell) -> str:
    """What a step would take the player into, if it is worth asking first."""
    stage, here = game.stage, game.player.cell
    cell = here[0] + step[0], here[1] + step[1]
    tile, cloud = stage.remembered(*cell), stage.clouds.get(cell)
    if not tile or cell in stage.entities.actor_at or not game.view.can_step(*here, *step):
        return ""
    if tile.chasm or (tile.harm and not stage.tile(*here).harm):
        return tile.name.replace("_", " ")
    return "fire" if cloud and cloud.kind == "fire" and here not in stage.clouds else ""
