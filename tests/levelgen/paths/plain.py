"""The rules of walking and Dijkstra's algorithm, written as plainly as can be."""

import heapq

import numpy as np

from levelgen import DIRECTIONS


def mask(*rows):
    return np.array([[char != "#" for char in row] for row in rows])


def can_step(costs, a, b, corners="one", heights=None):
    def joins(a, b):
        on_map = 0 <= b[0] < costs.shape[1] and 0 <= b[1] < costs.shape[0]
        return (
            on_map
            and costs[b[::-1]] > 0
            and (heights is None or abs(heights[a[::-1]] - heights[b[::-1]]) <= 1)
        )

    if not joins(a, b):
        return False
    if a[0] == b[0] or a[1] == b[1]:
        return True
    blocked = sum(not (joins(a, via) and joins(via, b)) for via in ((a[0], b[1]), (b[0], a[1])))
    return blocked <= ("none", "one", "any").index(corners)


def dijkstra(costs, seeds, diagonal=1, backward=False, **rules):
    """{cell: cost} of walks out from {cell: cost so far} or, if `backward`, of walks to them."""
    found, frontier = {}, sorted((cost, cell) for cell, cost in seeds.items())
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if cell not in found:
            found[cell] = cost
            for dx, dy in DIRECTIONS[: 8 if diagonal else 4]:
                if can_step(costs, cell, to := (cell[0] + dx, cell[1] + dy), **rules):
                    price = float(costs[(cell if backward else to)[::-1]])
                    heapq.heappush(frontier, (cost + price * (diagonal if dx and dy else 1), to))
    return found


def price_of(costs, start, path, diagonal=1, **rules):
    """What a path costs. Every step must be a lawful one."""
    total = 0
    for a, b in zip([start, *path], path, strict=False):
        bit = DIRECTIONS.index((b[0] - a[0], b[1] - a[1]))
        assert can_step(costs, a, b, **rules)
        total += float(costs[b[::-1]]) * (diagonal if bit >= 4 else 1)
    return total


def as_map(found, shape, elsewhere):
    return np.array([[found.get((x, y), elsewhere) for x in range(shape[1])] for y in range(shape[0])])


def layouts(array):
    """The same values, laid out in memory in every other way."""
    frozen = array.copy()
    frozen.flags.writeable = False
    swapped = array.astype(array.dtype.newbyteorder())
    return [
        np.asfortranarray(array),
        array.repeat(2, 1)[:, ::2],
        array[::-1].copy()[::-1],
        frozen,
        swapped,
        array.tolist(),
    ]
