"""Where each gait can go. The step rule itself is the library's."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Mask
from levelgen.movement import Exits, exits
from levelgen.tiles import TileRegistry
from riverdelve.rules.blueprints import Gait


@lru_cache(maxsize=16)
def footing(tiles: TileRegistry, gait: Gait | None) -> Mask:
    """By tile id: where a gait can be. With no gait: wherever anything can go."""
    walkable, unblocked = tiles.column("walkable"), ~tiles.column("solid")
    water = tiles.column("water") & unblocked
    if gait == "walk":
        return walkable
    if gait == "sail":
        mask: Mask = water & ~walkable
    elif gait == "swim":
        mask = walkable | water
    else:
        mask = walkable | water | unblocked & (tiles.column("chasm") | (tiles.column("harm") > 0))
    return mask


def recent_exits(mask: Mask, heights: NDArray[np.int16] | None) -> Exits:
    """`exits`, remembered: within a turn, most gaits and moments ask about the same ground."""
    return _exits(mask.shape, mask.tobytes(), None if heights is None else heights.tobytes())


@lru_cache(maxsize=4)
def _exits(shape: tuple[int, ...], mask: bytes, heights: bytes | None) -> Exits:
    slopes = None if heights is None else np.frombuffer(heights, np.int16).reshape(shape)
    return exits(np.frombuffer(mask, np.bool_).reshape(shape), slopes)
