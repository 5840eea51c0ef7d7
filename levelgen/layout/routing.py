"""Corridors that never touch. They run in lanes two cells apart, and bid for the lanes that they share."""

import heapq

import numpy as np
from numpy.typing import NDArray

from levelgen.jit import kernel, portable_list_kernel
from levelgen.layout.arranging import Boxes, LinkEnds

FREE, BORDER = -1, -2
ACROSS, DOWN = 1, 2  # bits: the ways in which a corridor may meet a room's node
CORNER = 4  # a further bit: a door looks better elsewhere

_STEP_COST = 4
_CORNER_COST = 9
_TURN_COST = 3
_NODE_BITS = 32
Nodes = NDArray[np.int32]


@portable_list_kernel
def route(
    owners: Nodes,
    ports: NDArray[np.uint8],
    width: int,
    boxes: Boxes,
    pairs: LinkEnds,
    paths: Nodes,
    toll: int,
    effort: int,
    scratch: Nodes,
) -> bool:
    """Fill each row of `paths` with its length and then its nodes, from inside one room to inside the other.

    `owners` is the flat grid of nodes, with a border. Any paths that it is given are found afresh.
    `toll` is the first price of sharing a node. False if some still touch after `effort` nodes' search.
    `scratch` is five such grids of zeros.
    """
    users, grudge, searches = scratch[3], scratch[4], np.int64(0)
    for path in paths:
        for index in range(2, path[0]):
            users[path[index]] += 1
    while True:
        earlier = searches
        for link in range(len(pairs)):
            path, is_clear = paths[link], bool(earlier > 0)
            for index in range(2, path[0]):
                if users[path[index]] > 1:
                    grudge[path[index]] += 1 + toll // 8
                    is_clear = False
            if is_clear:
                continue
            searches += 1
            for index in range(2, path[0]):
                users[path[index]] -= 1
            first, second = pairs[link, 0], pairs[link, 1]
            effort -= _search(
                owners, ports, width, boxes, second, first, users, grudge, toll, scratch, searches, path
            )
            if not path[0] or effort < 0:
                return False
            for index in range(2, path[0]):
                users[path[index]] += 1
        if searches == earlier:
            return True
        toll = min(toll + 1 + toll // 4, 160)


@kernel
def _search(
    owners: Nodes,
    ports: NDArray[np.uint8],
    width: int,
    boxes: Boxes,
    source: int,
    target: int,
    users: Nodes,
    grudge: Nodes,
    toll: int,
    scratch: Nodes,
    stamp: np.int64,
    path: Nodes,
) -> int:
    """A* from any node of one room to any of another. It writes the path backwards, and returns its work."""
    stamps, costs, before = scratch[0], scratch[1], scratch[2]
    left, top, across, down = boxes[target, 0], boxes[target, 1], boxes[target, 2], boxes[target, 3]
    heap = [0 for _ in range(0)]
    for y in range(boxes[source, 1], boxes[source, 1] + boxes[source, 3]):
        for x in range(boxes[source, 0], boxes[source, 0] + boxes[source, 2]):
            node = y * width + x
            stamps[node], costs[node], before[node] = stamp, 0, node
            heapq.heappush(heap, node)
    work = path[0] = 0
    while heap:
        node = heapq.heappop(heap) & ((1 << _NODE_BITS) - 1)
        work += 1
        if owners[node] == target:
            length = 1
            while owners[node] != source and length < len(path) - 1:
                path[length], node, length = node, before[node], length + 1
            path[length] = node
            path[0] = length if owners[node] == source else 0
            break
        for step in (1, width, -1, -width):
            near, way = node + step, ACROSS if abs(step) == 1 else DOWN
            if not ports[node] & ports[near] & way or owners[near] not in (FREE, target):
                continue
            cost = costs[node] + _STEP_COST + grudge[near] + toll * users[near]
            if (ports[node] | ports[near]) & CORNER:
                cost += _CORNER_COST
            if before[node] != node and node - before[node] != step:
                cost += _TURN_COST
            if stamps[near] != stamp or cost < costs[near]:
                stamps[near], costs[near], before[near] = stamp, cost, node
                y, x = divmod(near, width)
                away = max(left - x, x - left - across + 1, 0) + max(top - y, y - top - down + 1, 0)
                heapq.heappush(heap, (cost + _STEP_COST * away) << _NODE_BITS | near)
    return work
