"""A drawing on the grid of lanes, which are every other cell, so that a wall fits between any two."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from levelgen.geometry import Cell, Rect
from levelgen.layout.arranging import Boxes, LinkEnds
from levelgen.layout.routing import ACROSS, BORDER, CORNER, DOWN, FREE, route

Polyline = list[list[int]]  # the [x, y] of its ends and its corners

_FIRST_TOLL = 2
_BARRED = 1 << 24  # a toll that no detour exceeds


def box_size(size: Cell) -> Cell:
    """The lanes that a floor takes up."""
    return size[0] // 2 + 1, size[1] // 2 + 1


def port_counts(size: Cell) -> Cell:
    """The lanes that meet a floor. One with an even side stops short of its last, where its wall stands."""
    return (size[0] + 1) // 2, (size[1] + 1) // 2


def points_along(line: Polyline, scale: int = 1) -> list[Cell]:
    """Every point of a line, on a grid `scale` times as fine."""
    points = [(line[0][0] * scale, line[0][1] * scale)]
    for (x, y), (to_x, to_y) in pairwise(line):
        dx, dy, length = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y), abs(to_x - x) + abs(to_y - y)
        points += [(x * scale + dx * step, y * scale + dy * step) for step in range(1, length * scale + 1)]
    return points


@dataclass
class PlanarDrawing:
    """A box for each room and, once routed, a line for each link, from inside one box to inside the other."""

    sizes: Sequence[Cell]  # of the floors, in cells
    pairs: LinkEnds
    boxes: Boxes
    lines: list[Polyline]

    def extent(self) -> Cell:
        """The lanes that it takes, across and down."""
        corners = np.array(
            [*(self.boxes[:, :2] + self.boxes[:, 2:] - 1), *(at for line in self.lines for at in line)]
        )
        across, down = corners.max(axis=0).tolist()
        return across + 1, down + 1

    def route(self, across: int, down: int, effort: int = 2**62) -> bool:
        """Find the lines within that many lanes, or shorten those that it has. False if some touch."""
        width, boxes = across + 2, self.boxes + np.array([1, 1, 0, 0])
        owners = np.full((down + 2, width), BORDER, np.int32)
        ports = np.full(owners.shape, ACROSS | DOWN, np.uint8)
        owners[1:-1, 1:-1] = FREE
        for room, (box, size) in enumerate(zip(boxes.tolist(), self.sizes, strict=True)):
            cells, (columns, rows) = Rect(*box).cells, port_counts(size)
            owners[cells] = room
            ports[cells][:, columns:] &= ACROSS
            ports[cells][rows:] &= DOWN
            ports[cells][:: max(box[3] - 1, 1), :: max(box[2] - 1, 1)] |= CORNER
        known = [[(y + 1) * width + x + 1 for x, y in points_along(line)] for line in self.lines]
        paths = np.zeros(
            (len(self.pairs), 4 * (across + down) + 2 * max(map(len, known), default=0)), np.int32
        )
        for path, nodes in zip(paths, known, strict=False):
            path[: len(nodes) + 1] = [len(nodes), *nodes]
        toll, scratch = _BARRED if known else _FIRST_TOLL, np.zeros((5, owners.size), np.int32)
        if not route(owners.ravel(), ports.ravel(), width, boxes, self.pairs, paths, toll, effort, scratch):
            return False
        self.lines = []
        for path in paths:
            nodes = path[1 : path[0] + 1].tolist()
            turns = [at for a, at, b in zip(nodes, nodes[1:], nodes[2:], strict=False) if at - a != b - at]
            self.lines.append([[at % width - 1, at // width - 1] for at in (nodes[0], *turns, nodes[-1])])
        return True
