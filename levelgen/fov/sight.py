"""What can be seen from one cell, or from any of several."""

from operator import index
from typing import NamedTuple

from numpy import ndarray, zeros  # by name, as each `np.` would cost a small view 2%
from numpy.typing import ArrayLike

from levelgen.fov.grids import BOOL, around, grid, packed, position, positions
from levelgen.fov.scanners import prepare, remembered, scanner
from levelgen.fov.shapes import keep_cone
from levelgen.geometry import Mask


class View(NamedTuple):
    """Part of a map: `seen[y - top, x - left]` tells whether (x, y) is seen."""

    seen: Mask
    left: int
    top: int

    @property
    def slices(self) -> tuple[slice, slice]:
        """Where `seen` lies in the map: `explored[view.slices] |= view.seen`."""
        height, width = self.seen.shape
        return slice(self.top, self.top + height), slice(self.left, self.left + width)


def visible(
    transparent: ArrayLike,
    x: int,
    y: int,
    radius: float | None = None,
    *,
    algorithm: str = "symmetric",
    shape: str = "circle",
    direction: tuple[float, float] | None = None,
    width: float = 90,
) -> Mask:
    """bool[y, x], the map's size: the cells seen from (x, y), walls too.

    `transparent` is indexed [y, x], and is true or non-zero where sight passes. A `radius` of None is
    unlimited. With a `direction` (dx, dy), sight is a cone about it, `width` degrees from edge to edge.
    """
    # A small view takes less time than the general checks, so the usual call goes straight to the kernel.
    if type(transparent) is ndarray and transparent.dtype is BOOL and direction is None:
        try:
            size: tuple[int, ...] = transparent.shape
            rows, columns = size
            scan, spans = remembered[algorithm][shape][rows if rows > columns else columns][radius]
            x, y = index(x), index(y)
        except (KeyError, TypeError, ValueError):
            pass  # visible_window makes the plan, or names the mistake
        else:
            if x >= 0 and y >= 0 and x < columns and y < rows and transparent.flags.c_contiguous:
                seen: Mask = zeros(size, BOOL)  # type: ignore[assignment]
                scan(transparent, seen, spans, x, y)
                return seen
    cells = grid(transparent)
    view = visible_window(
        cells, x, y, radius, algorithm=algorithm, shape=shape, direction=direction, width=width
    )
    seen = zeros(cells.shape, BOOL)
    seen[view.slices] = view.seen
    return seen


def visible_window(
    transparent: ArrayLike,
    x: int,
    y: int,
    radius: float | None = None,
    *,
    algorithm: str = "symmetric",
    shape: str = "circle",
    direction: tuple[float, float] | None = None,
    width: float = 90,
) -> View:
    """As `visible`, but only the square that the radius spans, clipped to the map."""
    cells = grid(transparent)
    x, y = position(cells, x, y)
    scan, spans = prepare(algorithm, shape, radius, max(cells.shape))
    window, left, top = around(cells, x, y, len(spans) - 1)
    seen = zeros(window.shape, BOOL)
    scan(window, seen, spans, x - left, y - top)
    if direction is not None:
        keep_cone(seen, x - left, y - top, direction, width)
    return View(seen, left, top)


def visible_from_any(
    transparent: ArrayLike,
    sources: ArrayLike,
    radius: float | None = None,
    *,
    algorithm: str = "symmetric",
    shape: str = "circle",
) -> Mask:
    """bool[y, x]: the cells seen from at least one of `sources`, which is int[n, 2] of (x, y)."""
    cells = grid(transparent)
    viewers = positions(cells, "sources", sources)
    seen = zeros(cells.shape, BOOL)
    scanner(algorithm).scan_each(
        packed(cells), seen, prepare(algorithm, shape, radius, max(cells.shape))[1], viewers
    )
    return seen
