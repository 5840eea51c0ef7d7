"""A drawing that cannot fail: sweep a flat graph from top to bottom, giving each part lanes of its own."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from levelgen.geometry import Cell
from levelgen.layout.arranging import LinkEnds
from levelgen.layout.lanes import PlanarDrawing, Polyline, box_size, port_counts


def most_links(size: Cell) -> int:
    """How many corridors a floor can take: all may have to come from above, by the top and the sides."""
    across, down = port_counts(size)
    return across + 2 * down


def sweep(places: Sequence[Cell], sizes: Sequence[Cell], pairs: LinkEnds) -> PlanarDrawing:
    """From `places`, at which straight links would not cross. The drawing is right, but very loose."""
    shear = max(x for x, _ in places) + 1
    xs, ys = [x for x, _ in places], [y * shear + x for x, y in places]  # now no two are level
    ends = [sorted(pair, key=ys.__getitem__) for pair in pairs.tolist()]
    slopes = [(xs[lower] - xs[upper]) / (ys[lower] - ys[upper]) for upper, lower in ends]
    leaving: list[list[int]] = [[] for _ in places]
    for link in sorted(range(len(ends)), key=slopes.__getitem__):
        leaving[ends[link][0]].append(link)
    boxes = np.array([[0, 0, *box_size(size)] for size in sizes], np.int64)
    columns, crossing = list[int](), list[int]()  # from left to right; a room stands in columns as ~room
    halves: dict[
        tuple[int, int], Polyline
    ] = {}  # by (link, room): out from the room, with x counted from its box
    row = 0
    for room in sorted(range(len(places)), key=ys.__getitem__):
        arriving = [link for link in crossing if ends[link][1] == room]
        crossing = [link for link in crossing if ends[link][1] != room]
        at = sum(
            xs[ends[link][0]] + slopes[link] * (ys[room] - ys[ends[link][0]]) < xs[room] for link in crossing
        )
        above, below = _share_sides(arriving, leaving[room], sizes[room])
        before = (crossing[:at] + above[0])[-1:]
        place = columns.index(before[0]) + 1 if before else 0
        columns[place:place] = [*below[0], ~room, *below[1], *below[2]]
        crossing[at:at] = leaving[room]
        (across, down), last = box_size(sizes[room]), port_counts(sizes[room])[1] - 1
        top = boxes[room, 1] = row + len(above[1])
        row = top + down + len(below[1]) + 1
        for (left, middle, right), edge, port, way in (
            (above, top, top, 1),
            (below, top + down - 1, top + last, -1),
        ):
            for x, links in (0, left[::-1]), (across - 1, right):
                halves |= {(link, room): [[x, port + way * index]] for index, link in enumerate(links)}
            for x, link in enumerate(middle):
                halves[link, room] = [[x, edge], [x, edge - way * (len(middle) - x)]]
    widths = (1 if part >= 0 else int(boxes[~part, 2]) + 1 for part in columns)
    lefts = dict(zip(columns, accumulate(widths, initial=0), strict=False))
    boxes[:, 0] = [lefts[~room] for room in range(len(places))]
    lines = []
    for link, pair in enumerate(pairs.tolist()):
        first, second = ([[lefts[~room] + x, y] for x, y in halves[link, room]] for room in pair)
        lines.append([*first, [lefts[link], first[-1][1]], [lefts[link], second[-1][1]], *second[::-1]])
    return PlanarDrawing(sizes, pairs, boxes, lines)


def _share_sides(arriving: list[int], leaving: list[int], size: Cell) -> list[list[list[int]]]:
    """For the links above a room, then those below: which meet its left, its end and its right."""
    across, down = port_counts(size)
    room_left, shares = [down, down], []
    for links in arriving, leaving:
        left = min(max(len(links) - across + 1, 0) // 2, room_left[0])
        right = min(max(len(links) - across - left, 0), room_left[1])
        left = max(len(links) - across - right, 0)
        room_left = [room_left[0] - left, room_left[1] - right]
        shares.append([links[:left], links[left : len(links) - right], links[len(links) - right :]])
    return shares
