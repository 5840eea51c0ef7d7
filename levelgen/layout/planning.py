"""A floor plan for a graph: each room's rectangle and each link's cells.

A loose, natural arrangement is tried first. If its corridors tangle, a sweep always gives a plan, though one
that may need a larger level.
"""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from levelgen.geometry import Cell, Rect
from levelgen.layout.arranging import LinkEnds, relax, settle, spread_over
from levelgen.layout.graph import RoomGraph
from levelgen.layout.lanes import PlanarDrawing, box_size, points_along
from levelgen.layout.planarity import flat_places
from levelgen.layout.squeezing import squeeze
from levelgen.layout.sweeping import sweep
from levelgen.seeds import Rng

_EFFORT = 300  # nodes searched for each link, in one attempt
_EARLY_WORK, _LATE_WORK = 200, 600  # attempts times rooms: before the sweep, and after one that is too large
_OVERHEAD = 15  # what any attempt costs, counted in rooms


class FloorPlan(NamedTuple):
    """In the graph's order. A corridor runs from inside its first room to inside its second."""

    floors: list[Rect]
    corridors: list[list[Cell]]


def plan_floor(graph: RoomGraph, sizes: Sequence[Cell], width: int, height: int, rng: Rng) -> FloorPlan:
    """The work is bounded: it ends with a plan, or with a ValueError that says why there is none."""
    numbers = {name: index for index, name in enumerate(graph.rooms)}
    pairs = np.array([[numbers[name] for name in link.between] for link in graph.links], np.int64).reshape(
        -1, 2
    )
    lanes, needs = ((width - 1) // 2, (height - 1) // 2), []
    for drawing in _drawings(graph, sizes, pairs, lanes, rng):
        across, down = drawing.extent()
        if across <= lanes[0] and down <= lanes[1]:
            left, top = (lanes[0] - across) // 2 * 2 + 1, (lanes[1] - down) // 2 * 2 + 1
            corners = drawing.boxes[:, :2].tolist()
            return FloorPlan(
                [Rect(2 * x + left, 2 * y + top, *size) for (x, y), size in zip(corners, sizes, strict=True)],
                [[(x + left, y + top) for x, y in points_along(line, 2)] for line in drawing.lines],
            )
        needs.append((2 * across + 1, 2 * down + 1))
    wide, high = min(needs, key=lambda need: max(need[0], width) * max(need[1], height))
    raise ValueError(f"the level is too small for the graph; with this seed, {wide}x{high} is sure to do")


def _drawings(
    graph: RoomGraph, sizes: Sequence[Cell], pairs: LinkEnds, lanes: Cell, rng: Rng
) -> Iterator[PlanarDrawing]:
    def natural(work: int) -> Iterator[PlanarDrawing]:
        for attempt in range(max(work // (len(sizes) + _OVERHEAD), 1)):
            if drawing := _arrange(sizes, pairs, lanes, attempt, rng):
                yield drawing

    if len(pairs) <= max(3 * len(sizes) - 6, 3):
        yield from natural(_EARLY_WORK)
    places = flat_places(graph)
    for turned in places, [(y, x) for x, y in places]:
        squeeze(drawing := sweep(turned, sizes, pairs))
        yield drawing
    yield from natural(_LATE_WORK)


def _arrange(
    sizes: Sequence[Cell], pairs: LinkEnds, lanes: Cell, attempt: int, rng: Rng
) -> PlanarDrawing | None:
    boxes = np.array([[0, 0, *box_size(size)] for size in sizes], np.int64)
    if (boxes[:, 2:] > lanes).any() or (boxes[:, 2:] + 1).prod(axis=1).sum() > (lanes[0] + 1) * (
        lanes[1] + 1
    ):
        return None
    # A large level is not filled, or its corridors would be endless.
    gap = 2.5 + 2 * min(max(len(pairs) / len(sizes) - 1, 0), 2)
    share = sqrt(
        (boxes[:, 2:] + gap).prod(axis=1).sum() * (1.3 + min(attempt, 6) / 5) / (lanes[0] * lanes[1])
    )
    across, down = (
        min(max(int(side * share), int(largest) + 6), side)
        for side, largest in zip(lanes, boxes[:, 2:].max(axis=0), strict=True)
    )
    points = relax(pairs, len(sizes), rng)
    wishes = spread_over(points, max(across - 3, 1), max(down - 3, 1), attempt) + 1.5
    # Large rooms go first, and then those in the middle. All keep as far apart as there is room for.
    areas = (boxes[:, 2:] + 2).prod(axis=1)
    order = np.lexsort((np.abs(wishes / (across, down) - 0.5).max(axis=1), areas < 2 * np.median(areas)))
    gaps = [gap for gap in (3, 2) if (boxes[:, 2:] + gap).prod(axis=1).sum() < 0.62 * across * down]
    if not any(settle(boxes, wishes, order, gap, np.zeros((down, across), np.bool_)) for gap in (*gaps, 1)):
        return None
    margins = min(lanes[0] - across, 4), min(lanes[1] - down, 4)
    boxes[:, :2] += np.array(margins) // 2
    drawing = PlanarDrawing(sizes, pairs, boxes, [])
    return (
        drawing
        if drawing.route(across + margins[0], down + margins[1], _EFFORT * (len(pairs) + 20))
        else None
    )
