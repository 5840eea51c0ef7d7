"""Right triangles, each split in two until it lies near enough to a grid of heights.

Every grid point is the middle of one hypotenuse. The two triangles on that hypotenuse make a *diamond*,
and are split together, which leaves no crack. The four sides of a diamond are the hypotenuses of its
children. So it is enough to decide, from the smallest diamonds up, which points are vertices.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelgen.arguments import number
from levelgen.jit import kernel
from levelgen.rivers.grid import Values

MAX_POINTS = 4097**2


class Mesh(NamedTuple):
    """Triangles that cover a grid of heights."""

    vertices: NDArray[np.int32]  # [n, 2] of (x, y), in reading order
    triangles: NDArray[np.uint32]  # [m, 3] into `vertices`; anticlockwise from above, with y growing downward


def adaptive_mesh(heights: ArrayLike, error: float, *, keep: ArrayLike | None = None) -> Mesh:
    """A mesh that passes within `error` of every one of `heights` [y, x], which may have any shape.

    Every point where `keep` is true is a vertex. So is every point on the rim, which makes the meshes
    of two grids meet exactly where they share a row or a column.
    """
    grid, error = _checked(heights), number("error", error, 0)
    # For each diamond, at least its error; infinite once it is split.
    errors = np.zeros(grid.shape, grid.dtype)
    if keep is not None:
        mask = np.asarray(keep)
        if mask.shape != grid.shape or mask.dtype != np.bool_:
            raise ValueError(
                f"keep must be a bool array of shape {grid.shape}, not {mask.dtype} {mask.shape}"
            )
        errors[mask] = np.inf
    errors[0] = errors[-1] = errors[:, 0] = errors[:, -1] = np.inf
    rows, columns = grid.shape
    _measure(grid.ravel(), errors.ravel(), columns, rows, error)
    points = np.flatnonzero(errors == np.inf)
    # The errors are done with, and only vertices are looked up, so their memory can hold the numbers.
    numbers = errors.view(f"i{errors.itemsize}").ravel()
    count = 2 * len(points) - 2 * (rows + columns - 2) - 2  # by Euler's formula
    vertices, triangles = np.empty((len(points), 2), np.int32), np.empty((count + 1, 3), np.uint32)
    _join(points, numbers, columns, rows, vertices, triangles)
    return Mesh(vertices, triangles[:count])


def _checked(heights: ArrayLike) -> Values:
    grid = np.asarray(heights)
    if grid.dtype.kind not in "fiu":
        raise TypeError(f"heights must be real numbers, not {grid.dtype}")
    if grid.ndim != 2 or min(grid.shape) < 2:
        raise ValueError(f"heights must be indexed [y, x], and at least 2 × 2, not of shape {grid.shape}")
    if grid.size > MAX_POINTS:
        raise ValueError(f"heights has {grid.size:,} points; the limit is {MAX_POINTS:,}")
    if not np.isfinite(grid).all():
        raise ValueError("heights must all be finite")
    return np.require(grid, np.float32 if grid.dtype == np.float32 else np.float64, ["C", "A", "W"])


# Indexes are flat and unsigned, which saves a test for a negative index. A diamond is its middle `at`,
# the offset `along` to an end of its hypotenuse, and the offset `across` to one of its other corners.


@kernel
def _measure(heights: Values, errors: Values, width: int, height: int, limit: float) -> None:
    size = 1
    while size < max(width, height):
        # First those with a level hypotenuse, then an upright one, then each of the two diagonals.
        for kind in range(4):
            ux, uy = size * (kind != 1), size * (1 - 2 * (kind == 3)) * (kind != 0)
            along, across = ux + uy * width, ux * width - uy
            first, second = (along + across) >> 1, (along - across) >> 1
            step = 2 * size if kind < 2 else 4 * size
            for y in range(2 * size if kind == 0 else size, height, 2 * size):
                x = size if kind == 0 else 2 * size if kind == 1 else (y ^ 2 * size * (kind - 2)) & step - 1
                at, inside = y * width + x, y * width + (width - size if y + size < height else 0)
                while at < inside:
                    here = np.uint64(at)
                    ends = np.float64(heights[np.uint64(at - along)]) + heights[np.uint64(at + along)]
                    own = abs(heights[here] - 0.5 * ends)
                    below = errors[here]
                    if size > 1 or kind > 1:
                        below = max(below, max(errors[np.uint64(at + first)], errors[np.uint64(at - first)]))
                        below = max(
                            below, max(errors[np.uint64(at + second)], errors[np.uint64(at - second)])
                        )
                    # Their sum is at least the error, and the smallest diamonds hold no other points.
                    error = max(own, below) if size == 1 else own + below
                    if (error > limit) & (max(own, below) <= limit):
                        error = _scan(heights, at, ux, uy, width, limit)
                    errors[here] = error if error <= limit else np.inf
                    at += step
                while at < (y + 1) * width:  # it reaches past the rim
                    errors[at] = np.inf
                    at += step
        size *= 2


@kernel
def _scan(heights: Values, at: int, ux: int, uy: int, width: int, limit: float) -> float:
    """A diamond's true error, or any that is over the limit."""
    along, across, size = ux + uy * width, ux * width - uy, max(ux, uy)
    start, end = np.float64(heights[np.uint64(at - along)]), heights[np.uint64(at + along)]
    left, right = np.float64(heights[np.uint64(at - across)]), heights[np.uint64(at + across)]
    middle, scale, worst = 0.5 * (start + end), 1 / (ux * ux + uy * uy), 0.0
    rise, tilt, fold = 0.5 * (end - start), 0.5 * (right - left), 0.5 * (left + right) - middle
    for dy in range(-size, size + 1):
        reach = size - abs(dy) * (ux * uy == 0)
        for dx in range(-reach, reach + 1):
            u, v = dx * ux + dy * uy, dy * ux - dx * uy
            surface = middle + (u * rise + v * tilt + abs(v) * fold) * scale
            worst = max(worst, abs(heights[np.uint64(at + dy * width + dx)] - surface))
        if worst > limit:
            break
    return worst


@kernel
def _join(
    points: Values, numbers: Values, width: int, height: int, vertices: Values, triangles: Values
) -> None:
    """Each split makes four triangles. Those that are not split in turn are the mesh."""
    row = 0
    for index in range(len(points)):
        numbers[np.uint64(points[index])] = ~index  # negative, as no error's bits are
        row += points[index] >= (row + 1) * width
        vertices[index, 0], vertices[index, 1] = points[index] - row * width, row
    count = np.uint64(0)
    for index in range(1, len(points)):
        at, x, y = points[index], int(vertices[index, 0]), int(vertices[index, 1])
        size = (x | y) & -(x | y)
        ux, uy = size, x & y & size
        smallest, inside = size + uy == 1, size <= min(min(x, y), min(width - 1 - x, height - 1 - y))
        for _ in range(4):
            if inside or (
                x + min(ux, uy) >= 0
                and x + max(ux, uy) < width
                and y + min(uy, -ux) >= 0
                and y + max(uy, -ux) < height
            ):
                first, second = at + ux + uy * width, at + uy - ux * width
                triangles[count, 0] = index
                triangles[count, 1] = ~numbers[np.uint64(first)]
                triangles[count, 2] = ~numbers[np.uint64(second)]
                count += np.uint64(smallest | (numbers[np.uint64(first + second >> 1)] >= 0))
            ux, uy = uy, -ux
