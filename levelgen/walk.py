"""Random walks that leave a tile behind them."""

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole
from levelgen.geometry import DIRECTIONS, Rect, as_rect
from levelgen.jit import kernel, portable_kernel
from levelgen.level import Level, TileIds
from levelgen.seeds import Seed, chance_at

Moves = NDArray[np.int64]  # rows of (dx, dy, dz), all equally likely
Point = tuple[int, int, int]

_COMPASS: Moves = np.array([(dx, dy, 0) for dx, dy in DIRECTIONS], np.int64)
#: A walker that finds nothing new in this many steps goes back to the edge of what it has covered.
_PATIENCE = 200


def random_walk(
    level: Level,
    x: int,
    y: int,
    z: int,
    size: int,
    tile: str,
    *,
    diagonal: bool = True,
    within: Rect | None = None,
    seed: Seed | None = None,
) -> None:
    """Walk from (x, y) until `size` more cells hold `tile`, or the layer (or `within`) is full.

    Diagonal steps leave cells that touch only at a corner, which cannot be walked between: for a dungeon,
    pass `diagonal=False`, or follow with `join_regions`.
    """
    area = level.bounds if within is None else level.bounds.overlap(as_rect("within", within))
    window = level.layer(z)[area.cells][None]
    start = whole("x", x) - area.x, whole("y", y) - area.y, 0
    moves = _COMPASS if diagonal else _COMPASS[:4]
    wander(window, start, size, level.tiles.id_of(tile, "tile"), moves, level.stream(seed, "walk").key)


def wander(window: TileIds, start: Point, size: int, tile: int, moves: Moves, key: int) -> None:
    """Change `size` cells of a [z, y, x] window to `tile`, along a walk that stays inside it."""
    size = whole("size", size, 0)
    entry = way_in(start, window.shape, size)
    if entry is None:
        return
    if size >= window.size:
        window[...] = tile
        return
    cells = np.ascontiguousarray(window)
    seen, trail = np.zeros(cells.shape, np.uint8), np.empty(cells.size, np.int32)
    _wander(cells, seen, trail, *entry, size, tile, moves, key)
    if cells is not window:
        window[...] = cells


def way_in(start: Point, shape: tuple[int, ...], reach: int) -> Point | None:
    """The cell of a [z, y, x] array that is nearest to `start`, unless it is `reach` or more steps away."""
    x, y, z = (min(max(at, 0), side - 1) for at, side in zip(start, reversed(shape), strict=True))
    gap = max(abs(x - start[0]), abs(y - start[1]), abs(z - start[2]))
    return (x, y, z) if gap < reach and min(shape) > 0 else None


@portable_kernel
def _wander(
    cells: TileIds,
    seen: NDArray[np.uint8],
    trail: NDArray[np.int32],
    x: int,
    y: int,
    z: int,
    size: int,
    tile: int,
    moves: Moves,
    key: int,
) -> None:
    depth, height, width = cells.shape
    length = idle = steps = 0
    while size > 0:
        if seen[z, y, x] == 0:
            seen[z, y, x] = 1
            trail[length] = (z * height + y) * width + x
            length += 1
            idle = 0
            if cells[z, y, x] != tile:
                cells[z, y, x] = tile
                size -= 1
        idle += 1
        while idle > _PATIENCE:
            if length == 0:
                return
            last = trail[length - 1]
            x, y, z = last % width, last // width % height, last // (width * height)
            if _is_hemmed_in(seen, x, y, z):
                length -= 1
            else:
                idle = _PATIENCE - 8
        steps += 1
        move = int(chance_at(key, steps, 0) * len(moves))
        x += moves[move, 0] if 0 <= x + moves[move, 0] < width else 0
        y += moves[move, 1] if 0 <= y + moves[move, 1] < height else 0
        z += moves[move, 2] if 0 <= z + moves[move, 2] < depth else 0


@kernel
def _is_hemmed_in(seen: NDArray[np.uint8], x: int, y: int, z: int) -> bool:
    depth, height, width = seen.shape
    across = seen[z, y, max(x - 1, 0)] & seen[z, y, min(x + 1, width - 1)]
    along = seen[z, max(y - 1, 0), x] & seen[z, min(y + 1, height - 1), x]
    return bool(across & along & seen[max(z - 1, 0), y, x] & seen[min(z + 1, depth - 1), y, x])
