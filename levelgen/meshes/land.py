"""A window of the countryside as a surface in three dimensions."""

from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import ProgressFunc, number, whole
from levelgen.arrays import RgbArray
from levelgen.countryside.climate import RELIEF
from levelgen.countryside.world import MAX_LOD, Countryside
from levelgen.data.writing import check_target
from levelgen.geometry import Mask, Rect
from levelgen.masks import spread
from levelgen.meshes.adaptive import adaptive_mesh
from levelgen.rivers.refinement import blocks, checked_window

MAX_SIDE = 4097
ERROR = 0.25

_BLOCK = 480


class LandMesh(NamedTuple):
    """In tiles: x runs east, y up from sea level, and z south, from the middle of the first cell."""

    positions: NDArray[np.float32]  # [n, 3]
    normals: NDArray[np.float32]  # [n, 3]
    triangles: NDArray[np.uint32]  # [m, 3]; anticlockwise from above
    colours: RgbArray  # [z, x, 3], unshaded, a pixel for each grid point
    rivers: Mask  # [z, x]


def checked_area(world: Countryside, x: int, y: int, width: int, height: int, lod: int) -> tuple[Rect, int]:
    """The window and the lod, if they are within the limits."""
    if not isinstance(world, Countryside):
        raise TypeError(f"world must be a Countryside, not {type(world).__name__}")
    width, height = whole("width", width, 1, MAX_SIDE), whole("height", height, 1, MAX_SIDE)
    return checked_window(x, y, width, height), whole("lod", lod, 0, MAX_LOD)


def checked_path(path: str | PathLike[str], overwrite: bool) -> Path:
    """The path, if a file may be written there."""
    check_target(Path(path), overwrite)
    return Path(path)


def land_mesh(
    world: Countryside,
    x: int,
    y: int,
    width: int,
    height: int,
    lod: int = 0,
    *,
    error: float = ERROR,
    progress: ProgressFunc | None = None,
) -> LandMesh:
    """From the middle of cell (x, y) to that of (x + width, y + height), where the next window begins.

    It is within `error` cells of the land at every cell, and exact along rivers and the rim.
    """
    (bounds, lod), error = checked_area(world, x, y, width, height, lod), number("error", error, 0)
    points = Rect(bounds.x, bounds.y, bounds.width + 1, bounds.height + 1)
    outer, shape = points.grown(1), (points.height, points.width)
    heights = np.empty((outer.height, outer.width), np.float32)
    colours = np.empty((*shape, 3), np.uint8)
    rivers = np.empty(shape, np.bool_)
    shores = np.empty(shape, np.bool_)
    parts = list(blocks(points, _BLOCK))
    for done, block in enumerate(parts, 1):
        altitude, cells = world.landscape.window(*block.grown(1), lod).altitude, block.within(points)
        heights[block.grown(1).within(outer)] = altitude * RELIEF
        colours[cells] = world.overview(*block, lod, plain=True)
        rivers[cells] = world.water(*block, lod) & (altitude[1:-1, 1:-1] >= 0)
        # Coasts are so flat that the least error would move them far.
        shores[cells] = (spread(altitude < 0) & spread(altitude >= 0))[1:-1, 1:-1]
        if progress:
            progress(done / len(parts))
    vertices, triangles = adaptive_mesh(heights[1:-1, 1:-1], error * 2**lod, keep=rivers | shores)
    column, row = vertices.T + 1
    positions, normals = np.empty((2, len(vertices), 3), np.float32)
    positions[:, ::2], positions[:, 1] = vertices << lod, heights[row, column]
    normals[:, 0] = heights[row, column - 1] - heights[row, column + 1]
    normals[:, 1] = 2 << lod
    normals[:, 2] = heights[row - 1, column] - heights[row + 1, column]
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return LandMesh(positions, normals, triangles, colours, rivers)
