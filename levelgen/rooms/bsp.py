"""Rectangular rooms: in the leaves of a binary partition, or scattered.

Floor starts and ends on odd coordinates, as a maze's does, so no corridor scrapes along a room's wall.
"""

import numpy as np

from levelgen.arguments import whole
from levelgen.geometry import Cell, Room
from levelgen.level import Level, TileIds
from levelgen.seeds import Rng, Seed


def bsp_rooms(level: Level, z: int, floor: str, *, largest: int = 15, seed: Seed | None = None) -> list[Room]:
    """Halve the level until each part suits a room up to `largest` cells across, and join each pair."""
    layer, floor_id = level.layer(z), level.tiles.id_of(floor, "floor")
    most, rng = (whole("largest", largest, 5) + 1) // 2, level.stream(seed, "bsp")

    def build(part: Room) -> list[Room]:
        """Parts and rooms are measured in nodes: the cells whose x and y are both odd."""
        if part.width <= most and part.height <= max(most * 2 // 3, 3):
            width, height = (
                rng.between(min(max(side // 2, 2), side), max(side - 1, min(side, 2))) for side in part[2:]
            )
            x, y = part.x + rng.between(0, part.width - width), part.y + rng.between(0, part.height - height)
            layer[2 * y + 1 : 2 * (y + height), 2 * x + 1 : 2 * (x + width)] = floor_id
            return [Room(x, y, width, height)]
        first, second, meeting = _halves(part, rng)
        halves = build(first), build(second)
        ends = [_any_node(_nearest(rooms, meeting), rng) for rooms in halves]
        _dig_corridor(layer, floor_id, *rng.shuffled(ends))
        return halves[0] + halves[1]

    nodes = _nodes(level)
    return [_walled(room) for room in build(nodes)] if nodes.width and nodes.height else []


def scatter_rooms(
    level: Level, z: int, count: int, wall: str, floor: str, *, largest: int = 9, seed: Seed | None = None
) -> list[Room]:
    """Wall in `count` rooms, or as many as fit apart, over whatever is there. Follow with `join_regions`."""
    layer, rng = level.layer(z), level.stream(seed, "scattered rooms")
    wall_id, floor_id = level.tiles.id_of(wall, "wall"), level.tiles.id_of(floor, "floor")
    count, most, nodes = whole("count", count, 0), (whole("largest", largest, 3) + 1) // 2, _nodes(level)
    taken, rooms = np.zeros((nodes.height, nodes.width), np.bool_), list[Room]()
    for _ in range(min(20 * count, taken.size // 2)):
        width, height = (min(rng.between(max(most // 2, 2), most), side) for side in nodes[2:])
        room = Room(rng.between(0, nodes.width - width), rng.between(0, nodes.height - height), width, height)
        if not taken[room.cells].any():
            taken[room.grown(1).cells] = True
            rooms.append(_walled(room))
            layer[rooms[-1].cells] = wall_id
            layer[rooms[-1].grown(-1).cells] = floor_id
            if len(rooms) == count:
                break
    return rooms


def _nodes(level: Level) -> Room:
    return Room(0, 0, (level.width - 1) // 2, (level.height - 1) // 2)


def _walled(nodes: Room) -> Room:
    return Room(2 * nodes.x, 2 * nodes.y, 2 * nodes.width + 1, 2 * nodes.height + 1)


def _halves(part: Room, rng: Rng) -> tuple[Room, Room, Cell]:
    """The two sides of a cut across the longer side, and a node on the cut."""
    x, y, width, height = part
    upright = width > 3 and (
        height <= 3 or 2 * width >= 3 * height
    )  # cells are drawn tall: rooms are made wide
    length = width if upright else height
    margin = max(2, (length + 1) // 3)
    cut = rng.between(margin, length - margin)
    if upright:
        return (
            Room(x, y, cut, height),
            Room(x + cut, y, width - cut, height),
            (x + cut, y + rng.below(height)),
        )
    return Room(x, y, width, cut), Room(x, y + cut, width, height - cut), (x + rng.below(width), y + cut)


def _nearest(rooms: list[Room], node: Cell) -> Room:
    across, down = 2 * node[0], 2 * node[1]
    gaps = [abs(2 * x + width - across) + abs(2 * y + height - down) for x, y, width, height in rooms]
    return rooms[gaps.index(min(gaps))]


def _any_node(room: Room, rng: Rng) -> Cell:
    return room.x + rng.below(room.width), room.y + rng.below(room.height)


def _dig_corridor(layer: TileIds, floor: int, *ends: Cell) -> None:
    (x1, y1), (x2, y2) = ((2 * x + 1, 2 * y + 1) for x, y in ends)
    layer[y1, min(x1, x2) : max(x1, x2) + 1] = layer[min(y1, y2) : max(y1, y2) + 1, x2] = floor
