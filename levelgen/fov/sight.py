"""What can be seen from one cell."""

from operator import index
from typing import Any, NamedTuple

from numpy import ndarray, zeros  # by name, as `np.` would cost a small view 2%
from numpy.typing import ArrayLike, NDArray

from levelgen.fov.cones import ARC, checked_cone, keep_cone
from levelgen.fov.gaps import scan_sealed
from levelgen.fov.grids import BOOL, around, grid, position
from levelgen.fov.scanners import prepare, remembered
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
    facing: tuple[float, float] | None = None,
    arc: float = ARC,
    gaps: bool = True,
    direction: tuple[float, float] | None = None,
    width: float = ARC,
) -> Mask:
    """bool[y, x], the map's size: the cells seen from (x, y), walls too.

    `transparent` is indexed [y, x], and is true or non-zero where sight passes. A `radius` of None is
    unlimited. With a `facing` (dx, dy), sight is a cone about it, `arc` degrees from edge to edge; (0, 0)
    sees all round. `direction` and `width` are other names for those two. With `gaps=False`, sight does not
    pass between two opaque cells that touch at their corners.
    """
    # A small view takes less time than the general checks, so the usual call goes straight to the kernel.
    if type(transparent) is ndarray and transparent.dtype is BOOL and facing is direction is None and gaps:
        try:
            rows, columns = size = transparent.shape
            scan, spans, new = remembered[algorithm][shape][rows if rows > columns else columns][radius]
            seen = new(size, BOOL)
            if scan(transparent, seen, spans, index(x), index(y)):
                return seen
        except (KeyError, TypeError, ValueError, OverflowError):
            pass  # _look prepares the scan, or names the mistake
    cells = grid(transparent)
    view = _look(cells, x, y, radius, algorithm, shape, checked_cone(facing, arc, direction, width), gaps)
    if view.seen.shape == cells.shape:
        return view.seen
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
    facing: tuple[float, float] | None = None,
    arc: float = ARC,
    gaps: bool = True,
    direction: tuple[float, float] | None = None,
    width: float = ARC,
) -> View:
    """As `visible`, but only the square that the radius spans, clipped to the map."""
    cone = checked_cone(facing, arc, direction, width)
    return _look(grid(transparent), x, y, radius, algorithm, shape, cone, gaps)


def _look(
    cells: NDArray[Any],
    x: int,
    y: int,
    radius: float | None,
    algorithm: str,
    shape: str,
    cone: tuple[float, float, float] | None,
    gaps: bool,
) -> View:
    x, y = position(cells, x, y)
    scan, spans, new = prepare(algorithm, shape, radius, max(cells.shape))
    window, left, top = around(cells, x, y, len(spans) - 1)
    seen, x, y = new(window.shape, BOOL), x - left, y - top
    if gaps:
        scan(window, seen, spans, x, y)
    else:
        scan_sealed(scan, window, seen, spans, x, y)
    if cone:
        keep_cone(seen, x, y, *cone)
    return View(seen, left, top)
