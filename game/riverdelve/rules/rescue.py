"""Proving a level again from where the player stands, after something that the first proof left out."""

from typing import NamedTuple

from levelgen.entities import Spawn
from levelgen.geometry import Cell
from levelgen.level import Level
from levelgen.proof.board import is_passable
from levelgen.proof.solver import prove
from riverdelve.rules.game import Game
from riverdelve.rules.lock_events import Rescued
from riverdelve.rules.world.stage import TILES


class _Position(NamedTuple):
    level: Level
    start: tuple[int, int, int]
    spawns: list[Spawn]
    wires: list[tuple[Cell, list[Cell]]]


def can_finish(game: Game, cell: Cell) -> bool:
    """Whether the way out can be reached from a cell, as things stand. What is held counts as lying there."""
    stage, bounds = game.stage, game.stage.bounds
    level = Level(bounds.width, bounds.height, tiles=stage.tiles, fill=stage.tile(*cell).name)
    level.ids[0] = stage.layers[TILES]
    held = game.player.pack.items | stage.lockwork.ring
    spawns = [Spawn(prop.kind.name, *prop.cell, 0) for prop in stage.entities.props_in(bounds)]
    spawns += [Spawn(name, *cell, 0) for name, count in held.items() for _ in range(min(count, 9))]
    proof = prove(_Position(level, (*cell, 0), spawns, list(stage.wires.items())), goal=stage.info.end)
    return proof.is_solvable or bool(proof.trap and proof.trap.kind == "too many states")


def rescue(game: Game) -> None:
    """Move a player whom a leap, a flight or an effect has left with no way to the stairs."""
    stage, lockwork, player = game.stage, game.stage.lockwork, game.player
    info = stage.info
    if player.cell == lockwork.foothold and not lockwork.meddled:
        return
    if stage.world or not info.flat or info.end == info.start:
        return
    if player.flies or not is_passable(stage.tile(*player.cell)):
        return  # wait until the player is on firm ground
    places = [at for at in (player.cell, lockwork.foothold, info.start) if at and stage.bounds.contains(*at)]
    safe = next((cell for cell in places if cell == info.end or can_finish(game, cell)), info.end)
    if safe != player.cell:
        game.emit(Rescued())
        game.enter(stage, safe)
    lockwork.foothold, lockwork.meddled = player.cell, False
