"""Whole-map operations on [y, x] masks, shared by the generators."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Cell, Mask, Rect, S, neighbours
from levelgen.grids import Shape
from levelgen.seeds import Rng, chance_grid, derive, hash_grid, order_of

Field = NDArray[np.float32]

_STRETCH = 1.25  # cells are drawn taller than they are wide, so hills are made wider than they are tall
_BAND = 2**16  # cells of noise made at a time, so that the work stays in the processor's cache
_WIDE = 200  # from here on, adding row to row is quicker than cumsum down the columns


def inside(shape: Shape, margin: int = 1) -> Mask:
    """Everything but the border."""
    mask = np.zeros(shape, np.bool_)
    mask[margin:-margin, margin:-margin] = True
    return mask


def fill(grid: NDArray[Any], cells: Mask, value: int) -> None:
    """`grid[cells] = value` for whole numbers. It has no branches, so a ragged mask is ten times as quick."""
    change = grid ^ value
    change *= cells
    grid ^= change


def spread(values: NDArray[S], reach: int = 1) -> NDArray[S]:
    """The greatest value within `reach` steps of each cell, diagonals included. It makes a mask grow."""
    result = values.copy()
    spare = np.empty_like(result)  # numpy would copy an input that overlapped its output
    for view, half in ((result, spare), (result.T, spare.T)):
        done = 0
        while done < reach:
            step = min(done + 1, reach - done)
            half[:step] = view[:step]
            np.maximum(view[step:], view[:-step], out=half[step:])
            np.maximum(half[:-step], half[step:], out=view[:-step])
            view[-step:] = half[-step:]
            done += step
    return result


def surrounded(mask: Mask) -> Mask:
    """The cells of `mask` whose eight neighbours are all in it."""
    return np.equal(crowd(mask), 9)


def crowd(mask: Mask) -> NDArray[np.uint8]:
    """How many cells of each 3×3 block are set."""
    cells = mask.view(np.uint8)
    rows = cells.copy()
    rows[:, 1:] += cells[:, :-1]
    rows[:, :-1] += cells[:, 1:]
    blocks = rows.copy()
    blocks[1:] += rows[:-1]
    blocks[:-1] += rows[1:]
    return blocks


def sides(mask: Mask) -> NDArray[np.uint8]:
    """How many of each cell's four straight neighbours are set."""
    top, bottom, left, right = neighbours(mask.view(np.uint8))[:4]
    return top + bottom + left + right


def between(ways: Mask, walls: Mask) -> Mask:
    """The cells with `ways` on two opposite sides and `walls` on the other two."""
    way, wall = neighbours(ways), neighbours(walls)
    return way[0] & way[1] & wall[2] & wall[3] | way[2] & way[3] & wall[0] & wall[1]


def dice(key: int, shape: Shape) -> Field:
    """A number in [0, 1) for each cell."""
    height, width = shape
    bits = hash_grid(key, 0, 0, (width + 3) // 4, height).view(np.uint16)
    return bits[:, :width] * np.float32(2**-16)


def spaced(mask: Mask, spacing: int, key: int) -> Mask:
    """A random choice of the cells of `mask`, no two of them within `spacing` steps."""
    cells = np.flatnonzero(mask)
    ranks = np.zeros(mask.size, np.min_scalar_type(len(cells)))
    ranks[cells[order_of(hash_grid(key, 0, 0, len(cells), 1)[0])]] = np.arange(1, len(cells) + 1)
    grid = ranks.reshape(mask.shape)
    chosen: Mask = mask & (grid == spread(grid, spacing))
    return chosen


def clouds(key: int, shape: Shape, scale: float) -> Field:
    """Smooth noise in [0, 1), whose hills are about `scale` cells across."""
    field = np.zeros(shape, np.float32)
    _add_value_noise(field, key, scale, 0.7)
    _add_value_noise(field, derive(key, "fine"), scale / 2.3, 0.3)
    return field


def _add_value_noise(field: Field, key: int, scale: float, weight: float) -> None:
    height, width = field.shape
    rows, down = _lattice_places(height, scale / _STRETCH)
    columns, across = _lattice_places(width, scale * _STRETCH)
    for top in range(0, height, step := _BAND // width + 1):
        band = slice(top, top + step)
        first, own_rows = rows[top], rows[band] - rows[top]
        lattice = chance_grid(key, 0, first, columns[-1] + 2, own_rows[-1] + 2).astype(np.float32)
        wide = lattice.take(columns, axis=1, mode="wrap") * (1 - across)  # the quickest mode
        wide += lattice.take(columns + 1, axis=1, mode="wrap") * across
        noise = (wide[1:] - wide[:-1]).take(own_rows, axis=0)
        noise *= down[band, None]
        noise += wide.take(own_rows, axis=0)
        noise *= np.float32(weight)
        field[band] += noise


def _lattice_places(side: int, scale: float) -> tuple[NDArray[np.intp], Field]:
    places = np.arange(side) / scale + 0.5
    cells = places.astype(np.intp)
    along = (places - cells).astype(np.float32)
    return cells, along * along * (3 - 2 * along)


def highest(field: Field, among: Mask, share: float) -> Mask:
    """Where `field` is high enough to take in `share` of the cells of `among`; other cells count too."""
    values = field.take(np.flatnonzero(among))  # quicker than a mask, where that is ragged
    wanted = round(len(values) * share)
    if not wanted:
        return np.zeros(among.shape, np.bool_)
    values.partition(-wanted)
    high: Mask = field >= values[-wanted]
    return high


def window_sums(mask: Mask) -> NDArray[np.int32]:
    """A summed-area table, for `sums_of`."""
    table = np.zeros((mask.shape[0] + 1, mask.shape[1] + 1), np.int32)
    table[1:, 1:] = mask
    if mask.shape[1] < _WIDE:
        table.cumsum(axis=0, out=table)
    else:
        for above, row in pairwise(table):
            row += above
    table.cumsum(axis=1, out=table)
    return table


def sums_of(table: NDArray[np.int32], width: int, height: int) -> NDArray[np.int32]:
    """How many cells are set in the width × height window at each top left corner where one fits."""
    return (
        table[height:, width:] - table[:-height, width:] - table[height:, :-width] + table[:-height, :-width]
    )


def bounds_of(cells: Mask) -> Rect:
    """The smallest rectangle round the set cells. There must be one."""
    (left, right), (top, bottom) = (np.flatnonzero(cells.any(axis))[[0, -1]].tolist() for axis in (0, 1))
    return Rect(left, top, right - left + 1, bottom - top + 1)


def any_cell(cells: Mask, rng: Rng) -> Cell:
    """One of the set cells, at random. There must be one."""
    places = np.flatnonzero(cells)
    y, x = divmod(int(places[rng.below(len(places))]), cells.shape[1])
    return x, y


def most_central(cells: Mask) -> Cell:
    """The set cell that is nearest to the middle. There must be one."""
    rows, columns = np.nonzero(cells)
    best = ((rows - cells.shape[0] // 2) ** 2 + (columns - cells.shape[1] // 2) ** 2).argmin()
    return int(columns[best]), int(rows[best])
