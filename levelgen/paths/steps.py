"""The one rule for taking a step.

A straight step joins two walkable cells whose heights differ by at most one. A diagonal step also needs a
way round by two straight steps: it may cut one corner, but never squeezes between two. So diagonals
shorten paths, and never connect anything that straight steps do not.
"""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import DIRECTIONS, Mask, as_mask, neighbours, pack_bits
from levelgen.grids import Shape, as_grid, refuse, whole_array
from levelgen.jit import bare_kernel, portable_kernel

MAX_CLIMB = 1

Exits = NDArray[np.uint8]
Corners = Literal["none", "one", "any"]

#: By corner rule: how many of the two ways round a diagonal step must be open.
DETOURS = {"none": 2, "one": 1, "any": 0}
#: DIRECTIONS, for kernels.
DX, DY = (np.array(axis, np.int64) for axis in zip(*DIRECTIONS, strict=True))
#: By exit code: the number of its lowest bit.
FIRST_STEP = np.array([max((code & -code).bit_length() - 1, 0) for code in range(256)], np.uint8)


def exits(walkable: Any, heights: NDArray[Any] | None = None) -> Exits:
    """For each cell, bit k is set if the step DIRECTIONS[k] can be taken from it."""
    walkable = as_mask("walkable", walkable)
    codes = steps_from(bordered(walkable, np.uint8), bordered_heights(heights, walkable.shape), 1, False)
    return codes[1:-1, 1:-1].copy()


def bordered(grid: NDArray[Any], dtype: Any) -> NDArray[Any]:
    """A copy of `grid` with one cell of zeros all round."""
    padded = np.zeros((grid.shape[0] + 2, grid.shape[1] + 2), dtype)
    padded[1:-1, 1:-1] = grid
    return padded


def bordered_heights(heights: Any, shape: Shape) -> NDArray[Any] | None:
    """Checked heights, as floats that hold them exactly and whose differences cannot wrap round."""
    if heights is None:
        return None
    grid = as_grid("heights", heights, shape)
    if grid.dtype.kind == "f":
        refuse("heights", grid, ~np.isfinite(grid), "be finite")
    elif grid.itemsize == 8:
        whole_array("heights", grid, -(2**53), 2**53)
    return bordered(grid, np.float32 if grid.itemsize <= 2 else np.float64)


def steps_from(ground: NDArray[np.uint8], heights: NDArray[Any] | None, detours: int, leave: bool) -> Exits:
    """Exits for bordered maps, where 0 is blocked. With `leave`, a blocked cell can be stepped out of."""
    codes = np.zeros(ground.shape, np.uint8)
    slopes = None if heights is None else heights.ravel()
    _mark_steps(ground.ravel(), slopes, ground.shape[1], detours, leave, codes.ravel())
    return codes


def as_ways(ways: Any) -> Exits:
    """A checked copy of what `exits` gave."""
    grid = as_grid("ways", ways)
    if grid.dtype.kind not in "iu":
        raise TypeError(f"ways must be what exits(walkable) returns, not an array of {grid.dtype}")
    if grid.dtype != np.uint8:
        whole_array("ways", grid, 0, 255)
    copy: Exits = np.array(grid, np.uint8, order="C")
    if copy.size and (copy.max() == 1 or (grid.dtype != np.uint8 and _is_mostly_one_way(copy))):
        raise ValueError("ways must be what exits(walkable) returns, not a mask or costs")
    return copy


def _is_mostly_one_way(ways: Exits) -> bool:
    """Costs that are read as ways have few straight steps that can be taken back."""
    pairs = (ways[:-1] >> 1, ways[1:]), (ways[:, :-1] >> 3, ways[:, 1:] >> 2)
    one_way = sum(np.count_nonzero((there ^ back) & 1) for there, back in pairs)
    return bool(one_way > 3 * sum(np.count_nonzero(there & back & 1) for there, back in pairs))


def without(ways: Exits, blocked: Mask) -> Exits:
    """`ways` as they would be if the `blocked` cells were walls."""
    if not ways[blocked].any():
        return ways
    left = ways & exits(~blocked)
    # On slopes, the way round that is still open may be the one that is too steep.
    return left & ~(_with_detours(ways) & ~_with_detours(left))


def _with_detours(ways: Exits) -> Exits:
    """The diagonal bits for which `ways` has a way round by two straight steps."""
    onward = neighbours(ways)
    rounds = [
        (ways >> v & onward[v] >> h | ways >> h & onward[h] >> v) & 1 > 0 for v in (0, 1) for h in (2, 3)
    ]
    return pack_bits(rounds) << np.uint8(4)


@portable_kernel
def _mark_steps(
    ground: NDArray[np.uint8], heights: Any, width: int, detours: int, leave: bool, codes: Exits
) -> None:
    """It has no branches and only unsigned indexes, so that it compiles to vector instructions."""
    one, row = np.uint64(1), np.uint64(width)
    either, neither = detours <= 1, detours == 0
    for index in range(len(codes) - 2 * width - 2):
        at = np.uint64(index) + row + one
        up, down = at - row, at + row
        n, s, w, e = ground[up] > 0, ground[down] > 0, ground[at - one] > 0, ground[at + one] > 0
        nw, ne = ground[up - one] > 0, ground[up + one] > 0
        sw, se = ground[down - one] > 0, ground[down + one] > 0
        if heights is not None:
            here = heights[at]
            n, s = n & _is_gentle(here, heights[up]), s & _is_gentle(here, heights[down])
            w, e = w & _is_gentle(here, heights[at - one]), e & _is_gentle(here, heights[at + one])
            nw, ne = nw & _is_gentle(here, heights[up - one]), ne & _is_gentle(here, heights[up + one])
            sw, se = sw & _is_gentle(here, heights[down - one]), se & _is_gentle(here, heights[down + one])
        code = n | s << 1 | w << 2 | e << 3
        for bit, target, first, second, beyond, aside in (
            (4, nw, n, w, up, at - one),
            (5, ne, n, e, up, at + one),
            (6, sw, s, w, down, at - one),
            (7, se, s, e, down, at + one),
        ):
            if heights is not None:
                first &= _is_gentle(heights[beyond], heights[beyond + aside - at])
                second &= _is_gentle(heights[aside], heights[beyond + aside - at])
            code |= (target & (first & second | (first | second) & either | neither)) << bit
        codes[at] = code * ((ground[at] > 0) | leave)


@bare_kernel
def _is_gentle(height: float, other: float) -> bool:
    return abs(height - other) <= np.float32(MAX_CLIMB)  # type: ignore[return-value]
