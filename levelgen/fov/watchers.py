"""Many viewers in one call, each with its own radius and cone."""

from collections.abc import Iterator
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from levelgen.arrays import Doubles
from levelgen.fov.algorithms import symmetric
from levelgen.fov.algorithms.symmetric import scan_between
from levelgen.fov.cones import ARC, cone_of, edge_cosine, edges_of, in_cone
from levelgen.fov.gaps import hide_sealed, seal
from levelgen.fov.grids import BOOL, Ints, cell, for_each, grid, packed, positions
from levelgen.fov.scanners import prepare, scanner
from levelgen.fov.shapes import checked_radius, room_for_spans, shape_code, span_at
from levelgen.fov.sight import View, visible_window
from levelgen.geometry import Cell, Mask
from levelgen.jit import portable_kernel


class _Watchers(NamedTuple):
    """The checked options, with a row for each source."""

    places: Ints  # [n, (x, y)]
    radii: Doubles
    facings: Doubles  # [n, (dx, dy)]
    arcs: Doubles


def visible_from_any(
    transparent: ArrayLike,
    sources: ArrayLike,
    radius: ArrayLike | None = None,
    *,
    algorithm: str = "symmetric",
    shape: str = "circle",
    facing: ArrayLike | None = None,
    arc: ArrayLike = ARC,
    gaps: bool = True,
) -> Mask:
    """bool[y, x]: the cells seen from at least one of `sources`, which is int[n, 2] of (x, y).

    The options are those of `visible`. `radius`, `facing` and `arc` are each one for all, or one for each.
    """
    clear, module = packed(grid(transparent)), scanner(algorithm)
    places, seen = positions(clear, "sources", sources), np.zeros(clear.shape, BOOL)
    if facing is None and gaps and (radius is None or isinstance(radius, Real)):
        spans = prepare(algorithm, shape, radius, max(clear.shape))[1]  # type: ignore[arg-type]
        module.scan_each(clear, seen, spans, places)
        return seen
    watchers, code = _checked(clear, places, radius, facing, arc), shape_code(shape)
    if module is symmetric:
        _watch(clear, seen, *watchers, code, bool(gaps), *_working_space(clear, gaps))
    else:
        for view in _views(clear, watchers, algorithm, shape, gaps):
            seen[view.slices] |= view.seen
    return seen


def who_sees(
    transparent: ArrayLike,
    sources: ArrayLike,
    target: Cell,
    radius: ArrayLike | None = None,
    *,
    algorithm: str = "symmetric",
    shape: str = "circle",
    facing: ArrayLike | None = None,
    arc: ArrayLike = ARC,
    gaps: bool = True,
) -> Mask:
    """bool[n]: for each of `sources`, whether `visible` from there holds the cell `target`, an (x, y).

    The options are those of `visible_from_any`. The symmetric algorithm needs only one scan for them all.
    """
    clear, module = packed(grid(transparent)), scanner(algorithm)
    watchers = _checked(clear, positions(clear, "sources", sources), radius, facing, arc)
    x, y = cell(clear, "target", target)
    sees = np.empty(len(watchers.places), BOOL)
    reach = _could_see(sees, *watchers, shape_code(shape), x, y)
    if module is not symmetric:
        near = _Watchers._make(column[sees] for column in watchers)
        views = _views(clear, near, algorithm, shape, gaps)
        sees[sees.copy()] = [view.seen[y - view.top, x - view.left] for view in views]
    elif reach:
        _look_back(clear, sees, watchers.places, x, y, reach, bool(gaps), *_working_space(clear, gaps))
    return sees


def _checked(
    clear: Mask, places: Ints, radius: ArrayLike | None, facing: ArrayLike | None, arc: ArrayLike
) -> _Watchers:
    count, longest = len(places), max(clear.shape)
    if radius is None or isinstance(radius, Real):
        radius = checked_radius(radius, longest)  # type: ignore[arg-type]
    return _Watchers(
        places,
        np.minimum(for_each("radius", radius, (count,), 0, np.inf), 2.0 * longest),
        np.zeros((count, 2)) if facing is None else for_each("facing", facing, (count, 2)),
        for_each("arc", arc, (count,), 0, 360),
    )


def _views(clear: Mask, watchers: _Watchers, algorithm: str, shape: str, gaps: bool) -> Iterator[View]:
    for (x, y), radius, facing, arc in zip(*(column.tolist() for column in watchers), strict=True):
        yield visible_window(
            clear, x, y, radius, algorithm=algorithm, shape=shape, facing=facing, arc=arc, gaps=gaps
        )


def _working_space(clear: Mask, gaps: bool) -> tuple[Mask, Mask, Ints]:
    """The map to scan, which is `clear` itself if nothing is sealed; an empty view; and room for spans."""
    sealed = clear if gaps else np.empty(clear.shape, BOOL)
    return sealed, np.zeros(clear.shape, BOOL), room_for_spans(clear)


@portable_kernel
def _could_see(
    sees: Mask, places: Ints, radii: Doubles, facings: Doubles, arcs: Doubles, shape: int, x: int, y: int
) -> int:
    """Mark those who would see (x, y) on open ground. Returns how many steps away the farthest is."""
    reach = 0
    for each in range(len(places)):
        dx, dy, radius = x - places[each, 0], y - places[each, 1], radii[each]
        sees[each] = (
            abs(dy) <= radius
            and abs(dx) <= span_at(radius, shape, abs(dy))
            and in_cone(
                cone_of(facings[each, 0], facings[each, 1], edge_cosine(arcs[each])), float(dx), float(dy)
            )
        )
        if sees[each]:
            reach = max(reach, max(abs(dx), abs(dy)))
    return reach


@portable_kernel
def _look_back(
    clear: Mask,
    sees: Mask,
    places: Ints,
    x: int,
    y: int,
    reach: int,
    gaps: bool,
    sealed: Mask,
    seen: Mask,
    spans: Ints,
) -> None:
    """Keep in `sees` those who have a clear view of (x, y)."""
    for depth in range(reach + 1):
        spans[depth] = reach
    if not gaps:
        seal(clear, sealed, x, y, reach)
    scan_between(sealed, seen, spans, reach, x, y, None)
    for each in range(len(places)):
        at_x, at_y = places[each, 0], places[each, 1]
        if sees[each] and clear[y, x] and clear[at_y, at_x]:
            sees[each] = seen[at_y, at_x] and sealed[at_y, at_x]
    # Sight is symmetric only between open cells, so any other pair needs a scan of its own.
    for each in range(len(places)):
        at_x, at_y = places[each, 0], places[each, 1]
        if sees[each] and not (clear[y, x] and clear[at_y, at_x]):
            steps = max(abs(x - at_x), abs(y - at_y))
            if not gaps:
                seal(clear, sealed, at_x, at_y, steps)
            seen[y, x] = False
            scan_between(sealed, seen, spans, steps, at_x, at_y, None)
            sees[each] = seen[y, x] and sealed[y, x] == clear[y, x]


@portable_kernel
def _watch(
    clear: Mask,
    result: Mask,
    places: Ints,
    radii: Doubles,
    facings: Doubles,
    arcs: Doubles,
    shape: int,
    gaps: bool,
    sealed: Mask,
    seen: Mask,
    spans: Ints,
) -> None:
    """Mark in `result` what each watcher sees, scanning little more than its cone."""
    height, width = clear.shape
    radius, reach, arc, cosine = -1.0, 0, -1.0, 0.0
    for each in range(len(places)):
        x, y = places[each, 0], places[each, 1]
        if radii[each] != radius:
            radius = radii[each]
            reach = min(int(radius), len(spans) - 1)
            for depth in range(reach + 1):
                spans[depth] = span_at(radius, shape, depth)
        if arcs[each] != arc:
            arc, cosine = arcs[each], edge_cosine(arcs[each])
        edges = edges_of(cone_of(facings[each, 0], facings[each, 1], cosine))
        if gaps:
            scan_between(clear, result, spans, reach, x, y, edges)
            continue
        seal(clear, sealed, x, y, reach)
        scan_between(sealed, seen, spans, reach, x, y, edges)
        hide_sealed(clear, sealed, seen, x, y, reach)
        for row in range(max(y - reach, 0), min(y + reach + 1, height)):
            for column in range(np.uint64(max(x - reach, 0)), np.uint64(min(x + reach + 1, width))):
                result[row, column] |= seen[row, column]
                seen[row, column] = False
