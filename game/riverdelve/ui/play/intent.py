"""What a key that names no direction or target most likely means."""

from collections.abc import Callable
from typing import NamedTuple

from levelgen.geometry import DIRECTIONS, Cell
from levelgen.tiles import Tile
from riverdelve.autoplay.perils import peril_at
from riverdelve.rules.actions import Action, Climb, Close, Peek, Stairs, Tend
from riverdelve.rules.actions.melee import foe_in_reach
from riverdelve.rules.flames import torch_at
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


class Chore(NamedTuple):
    noun: str
    action: Callable[[int, int], Action]
    fits: Callable[[Game, Cell, Tile], object]


#: Commands that work on whatever suitable thing is next to the player.
BESIDE = {
    "close": Chore("open door", Close, lambda game, cell, tile: tile.closes_to),
    "peek": Chore("shut door", Peek, lambda game, cell, tile: tile.door and tile.opaque),
    "tend": Chore("torch", Tend, lambda game, cell, tile: torch_at(game, cell)),
}


def action_beside(game: Game, command: str, facing: Cell) -> Action | None:
    chore, (x, y) = BESIDE[command], game.player.cell
    for dx, dy in (facing, *DIRECTIONS):
        if (tile := game.stage.remembered(x + dx, y + dy)) and chore.fits(game, (x + dx, y + dy), tile):
            return chore.action(dx, dy)
    return None


def peril_of(game: Game, step: Cell) -> str:
    """What a step would enter, if it is worth asking first: more of the same only if it kills."""
    here = game.player.cell
    foe = foe_in_reach(game, game.player, step)
    if not game.view.can_step(*here, *step) or (foe and game.view.sees_actor(foe)):
        return ""
    ahead = peril_at(game, (here[0] + step[0], here[1] + step[1]))
    worse = ahead and (ahead != peril_at(game, here) or ahead.harm >= game.player.health.now)
    return ahead.name if ahead and worse else ""
