"""What errands make of locks: the doors that they open, and the tiles that they leave to the player."""

from functools import lru_cache

import numpy as np

from levelgen.geometry import Mask
from levelgen.tiles import Tile, TileRegistry
from riverdelve.rules.data.values import a, spoken
from riverdelve.rules.game import Game
from riverdelve.rules.locks import holds


def is_choice(tile: Tile) -> bool:
    """Whether a step onto it sets something off, or cannot be taken back."""
    return tile.trigger in ("enter", "leave") or bool(tile.elevation)


def opens_freely(game: Game, tile: Tile) -> bool:
    """Whether it is a door whose key the player holds, and will keep."""
    return (
        bool(tile.key)
        and not tile.spends
        and holds(game, tile.key)
        and game.stage.tiles[tile.opens_to].walkable
    )


def usable(game: Game) -> Mask:
    """By tile id: where an errand may lead."""
    tiles = game.stage.tiles
    mask: Mask = tiles.column("walkable") & ~_choices(tiles)
    for index in np.flatnonzero(tiles.column("key") != "").tolist():
        mask[index] = opens_freely(game, tiles[index])
    return mask


@lru_cache(maxsize=4)
def _choices(tiles: TileRegistry) -> Mask:
    return np.array([is_choice(tile) for tile in tiles])


@lru_cache(maxsize=4)
def barriers(tiles: TileRegistry) -> Mask:
    """By tile id: what the player could pass, by choosing to or by working something."""

    def can_open(tile: Tile) -> bool:
        forms = [tile]
        for form in forms:
            names = form.opens_to, form.signal_to, form.burns_to if form.trigger == "burn" else ""
            forms += [tiles[name] for name in names if name and tiles[name] not in forms]
        return any(form.walkable for form in forms)

    return np.array([is_choice(tile) or (not tile.walkable and can_open(tile)) for tile in tiles])


def words_for(game: Game, barrier: Tile) -> str:
    name = spoken(barrier.name)
    if barrier.walkable:
        return f"The way on is over the {name}. That step is yours to take."
    needs = f" It needs {a(game.book.blueprints[barrier.key].title)}." if barrier.key else ""
    return f"The {name} bars the way.{needs}"
