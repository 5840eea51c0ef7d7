"""Putting a cloud on a cell."""

from levelgen.geometry import Cell
from levelgen.tiles import Tile
from riverdelve.rules.components.cloud import Cloud, Lifetime, Vapour
from riverdelve.rules.game import Game
from riverdelve.rules.signals import happen
from riverdelve.rules.world.entity import Entity


def cloud_of(entity: Entity) -> Cloud:
    cloud = entity.kind[Vapour].cloud
    assert cloud
    return cloud


def tile_after(cloud: Cloud, tile: Tile) -> str:
    """What a cloud makes of a tile; empty if it leaves it alone."""
    return (
        cloud.changes.get(tile.name)
        or cloud.changes.get(tile.still)
        or (tile.burns_to if cloud.burns else "")
    )


def can_hold(cloud: Cloud, tile: Tile) -> bool:
    return (not tile.solid or bool(tile_after(cloud, tile))) and not any(
        getattr(tile, flag) for flag in cloud.never
    )


def add_cloud(game: Game, name: str, turns: int, cell: Cell) -> None:
    """It takes the place of any other that is there."""
    cloud, tile = game.book.blueprints[name][Vapour].cloud, game.stage.tile(*cell)
    if cloud and can_hold(cloud, tile):
        game.stage.entities.spawn(name, *cell)[Lifetime].turns = turns
        if cloud.burns and happen(game, cell, "burn"):
            return
        if becomes := tile_after(cloud, tile):
            game.stage.set_tile(*cell, becomes)
