"""Taking out what looks like noise or wastes a player's time. None of it parts what was joined."""

import numpy as np

from levelgen.arguments import whole
from levelgen.geometry import Mask, flat_steps, neighbours
from levelgen.level import Level
from levelgen.masks import inside, sides
from levelgen.regions import find_regions
from levelgen.rooms.tile_masks import in_use, walkable_id, walls
from levelgen.tiles.grids import holding


def small_parts(mask: Mask, smallest: int) -> Mask:
    """The parts of `mask` with fewer than `smallest` cells, except for the largest part."""
    regions = find_regions(mask)
    sizes = regions.sizes()
    small = sizes < smallest
    small[0] = small[sizes.argmax()] = False
    return holding(regions.labels, small)


def fill_pockets(level: Level, z: int, wall: str, *, smallest: int = 12) -> None:
    """Fill the regions of fewer than `smallest` cells, which are not worth a tunnel."""
    layer, wall_id = level.layer(z), level.tiles.id_of(wall, "wall")
    layer[small_parts(level.walkable(z), whole("smallest", smallest, 0)) & ~in_use(level, layer, z)] = wall_id


def smooth_walls(level: Level, z: int, floor: str, *, smallest: int = 4) -> None:
    """Clear away wall that stands in lumps of under `smallest` cells, juts out, or meets only at a corner."""
    layer, floor_id = level.layer(z), walkable_id(level, floor, "floor")
    before, interior = walls(level, z), inside(layer.shape)
    standing = before & ~(small_parts(before, whole("smallest", smallest, 0)) & interior)
    for _ in range(3):
        _, below, left, right, _, _, below_left, below_right = neighbours(standing, outside=True)
        pinched = ~below & (below_left & ~left | below_right & ~right)
        standing &= ~(interior & (pinched | (sides(standing) <= 1)))
    cleared = before & ~standing
    walkable = level.walkable(z)
    regions = find_regions(walkable | cleared)
    # Wall that stands in a lake or a chasm stays: floor there would be an island.
    layer[cleared & holding(regions.labels, regions.meeting(walkable))] = floor_id


def trim_dead_ends(level: Level, z: int, wall: str, *, length: int = 20) -> None:
    """Fill in the last `length` cells of every passage that leads nowhere."""
    layer, wall_id = level.layer(z), level.tiles.id_of(wall, "wall")
    length = whole("length", length, 0)
    width = level.width + 2
    passable = np.pad(~level.having("solid", z) | level.walkable(z), 1)
    fillable = np.pad(level.walkable(z) & ~in_use(level, layer, z), 1).ravel()
    cells, steps = passable.ravel(), flat_steps(width)
    ends = np.flatnonzero(fillable & (sides(passable) == 1).ravel())
    for _ in range(length):
        around = ends[:, None] + steps
        is_open = cells[around]
        blind = fillable[ends] & (is_open.sum(axis=1) == 1)
        if not blind.any():
            break
        cells[ends[blind]] = fillable[ends[blind]] = False
        ends = around[blind][is_open[blind]]
    if passable.any():  # a level that is all one passage is left as it is
        layer[level.walkable(z) & ~passable[1:-1, 1:-1]] = wall_id
