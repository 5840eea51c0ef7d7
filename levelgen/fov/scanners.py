"""Turns the options of a call into a compiled scan and its outline, and remembers the answer."""

from collections.abc import Callable
from functools import cache
from types import ModuleType

import numpy as np

from levelgen.arguments import unknown
from levelgen.fov.algorithms import raycast, shadowcast, symmetric
from levelgen.fov.algorithms.scanning import WIPED_SIDE
from levelgen.fov.grids import Ints
from levelgen.fov.shapes import SHAPES, row_spans
from levelgen.geometry import Mask

Scan = Callable[[Mask, Mask, Ints, int, int], object]
PreparedScan = tuple[Scan, Ints, Callable[..., Mask]]
_MOST_REMEMBERED = 128
_SCANNERS = {"symmetric": symmetric, "shadowcast": shadowcast, "raycast": raycast}
#: The names that `algorithm` takes.
ALGORITHMS = tuple(_SCANNERS)

#: By algorithm, shape, the map's longer side and radius. Nested dicts are quicker than one keyed by tuples.
remembered: dict[str, dict[str, dict[int, dict[float | None, PreparedScan]]]] = {
    algorithm: {shape: {} for shape in SHAPES} for algorithm in ALGORITHMS
}


def scanner(algorithm: str) -> ModuleType:
    """The module that holds an algorithm's `scan` and `scan_each`."""
    if algorithm not in ALGORITHMS:
        raise ValueError(unknown("algorithm", algorithm, ALGORITHMS))
    return _SCANNERS[algorithm]


def prepare(algorithm: str, shape: str, radius: float | None, longest: int) -> PreparedScan:
    """For a map whose longer side is `longest`: the scan, its `spans`, and what makes an array for it.

    The scan takes C-ordered bool arrays.
    """
    try:
        return remembered[algorithm][shape][longest][radius]
    except (KeyError, TypeError):
        pass  # new options, or a mistake that the checks below will name
    spans = row_spans(radius, shape, longest)
    result = _entry_point(scanner(algorithm)), spans, np.empty if longest <= WIPED_SIDE else np.zeros
    by_size = remembered[algorithm][shape]
    if sum(map(len, by_size.values())) >= _MOST_REMEMBERED:
        by_size.clear()
    by_size.setdefault(longest, {})[radius] = result
    return result


@cache
def _entry_point(module: ModuleType) -> Scan:
    """The machine code itself. numba's check of argument types takes as long as a small scan."""
    module.scan(np.ones((1, 1), np.bool_), np.zeros((1, 1), np.bool_), np.zeros(1, np.int64), 0, 0)
    compiled = getattr(module.scan, "overloads", {})  # there are none if it ran as plain Python
    scan: Scan = next((overload.entry_point for overload in compiled.values()), module.scan)
    return scan
