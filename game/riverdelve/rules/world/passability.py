"""Where each gait can go, and how far sound carries. The step rule itself is the library's."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import DIRECTIONS, Mask
from levelgen.movement import Exits, exits
from levelgen.tiles import TileRegistry
from riverdelve.rules.data.values import Gait

#: For each exit code, the steps that it allows.
STEPS = [tuple(step for bit, step in enumerate(DIRECTIONS) if code >> bit & 1) for code in range(256)]
_SHUT_DOOR_MUFFLES = 6


@lru_cache(maxsize=16)
def passable(tiles: TileRegistry, gait: Gait | None) -> Mask:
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


@lru_cache(maxsize=4)
def muffling(tiles: TileRegistry) -> NDArray[np.uint8]:
    """By tile id: the loudness that a sound loses there. Walls, with 0, stop it."""
    door, opaque = tiles.column("door"), tiles.column("opaque")
    loss = 1 + tiles.column("muffle") + _SHUT_DOOR_MUFFLES * (door & opaque)
    return np.where(tiles.column("solid") & opaque & ~door, 0, loss).astype(np.uint8)


def recent_exits(mask: Mask, heights: NDArray[np.int16] | None) -> Exits:
    """`exits`, remembered: within a turn, most gaits and moments ask about the same ground."""
    return _exits(mask.shape, mask.tobytes(), None if heights is None else heights.tobytes())


@lru_cache(maxsize=4)
def _exits(shape: tuple[int, ...], mask: bytes, heights: bytes | None) -> Exits:
    slopes = None if heights is None else np.frombuffer(heights, np.int16).reshape(shape)
    return exits(np.frombuffer(mask, np.bool_).reshape(shape), slopes)
