"""Making a drawing small, by steps that each keep it right."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from levelgen.jit import portable_list_kernel
from levelgen.layout.lanes import PlanarDrawing

_ROUNDS = 4


def squeeze(drawing: PlanarDrawing) -> None:
    """Push everything together, across and then down; shorten the corridors; and repeat."""
    for turn in range(_ROUNDS):
        if turn:
            drawing.route(*drawing.extent())
        for axis in 1, 0:
            _push(drawing, axis)


def _push(drawing: PlanarDrawing, axis: int) -> None:
    """Slide rooms, and the runs of corridor that lie across `axis`, along it. None passes another."""
    other, rooms = 1 - axis, len(drawing.boxes)
    # Each part is (its near edge, its far edge, where it begins and ends on the other axis, its body).
    parts = [
        (box[axis], box[axis] + box[axis + 2], box[other], box[other] + box[other + 2], room)
        for room, box in enumerate(drawing.boxes.tolist())
    ]
    leaders, owners = list(range(rooms)), []

    def leader(body: int) -> int:
        while leaders[body] != body:
            body = leaders[body]
        return body

    for line, (first, second) in zip(drawing.lines, drawing.pairs.tolist(), strict=True):
        bodies = [first]
        for one, next_one in pairwise(line):
            if one[axis] == next_one[axis]:
                low, high = sorted((one[other], next_one[other]))
                parts.append((one[axis], one[axis] + 1, low, high + 1, bodies[-1]))
            else:
                leaders.append(len(leaders))
            bodies.append(bodies[-1] if one[axis] == next_one[axis] else leaders[-1])
        leaders[leader(bodies[-1])] = leader(second)
        owners.append(bodies)
    body_of = np.array([leader(body) for body in range(len(leaders))])
    pulls = np.zeros(len(leaders), np.int64)
    for line, bodies in zip(drawing.lines, owners, strict=True):
        for (one, next_one), (body, next_body) in zip(pairwise(line), pairwise(bodies), strict=True):
            if way := (next_one[axis] > one[axis]) - (next_one[axis] < one[axis]):
                pulls[body_of[body]] += way
                pulls[body_of[next_body]] -= way
    table = np.array(parts, np.int64)
    table[:, 4] = body_of[table[:, 4]]
    shifts = np.full(len(leaders), 1 << 30, np.int64)
    last = np.full(table[:, 3].max(), -1, np.int64)
    _slide(table, table[:, 0].argsort(kind="stable"), rooms, pulls, shifts, last)
    moves = shifts[body_of].tolist()
    drawing.boxes[:, axis] -= moves[:rooms]
    for line, bodies in zip(drawing.lines, owners, strict=True):
        for point, body in zip(line, bodies, strict=True):
            point[axis] -= moves[body]


@portable_list_kernel
def _slide(
    parts: NDArray[np.int64],
    order: NDArray[np.int64],
    rooms: int,
    pulls: NDArray[np.int64],
    shifts: NDArray[np.int64],
    last: NDArray[np.int64],
) -> None:
    """Shift each body back as far as it will go, and then forward again if its corridors pull it that way.

    `last` is room to note the farthest part so far in each lane.
    """
    limits = [(0, 0, 0) for _ in range(0)]  # (a body, one ahead of it, the slack between them)
    for part in order:
        body, seen = parts[part, 4], -1
        shifts[body] = min(shifts[body], parts[part, 0])
        for lane in range(parts[part, 2], parts[part, 3]):
            behind = last[lane]
            if behind >= 0 and behind != seen and parts[behind, 4] != body:
                gap = 1 if part < rooms and behind < rooms else 0
                limits.append((parts[behind, 4], body, max(parts[part, 0] - parts[behind, 1] - gap, 0)))
            seen = behind
            if behind < 0 or parts[part, 1] > parts[behind, 1]:
                last[lane] = part
    moved = True
    while moved:
        moved = False
        for body, ahead, slack in limits:
            if shifts[ahead] > shifts[body] + slack:
                shifts[ahead], moved = shifts[body] + slack, True
    edge = 0
    for part in order:
        edge = max(edge, parts[part, 1] - shifts[parts[part, 4]])
    for part in order:
        if pulls[parts[part, 4]] > 0:
            shifts[parts[part, 4]] = -(1 << 30)
    for part in order:
        shifts[parts[part, 4]] = max(shifts[parts[part, 4]], parts[part, 1] - edge)
    moved = True
    while moved:
        moved = False
        for body, ahead, slack in limits[::-1]:
            if shifts[body] < shifts[ahead] - slack:
                shifts[body], moved = shifts[ahead] - slack, True
