"""Locking a level's doors, so that it falls into wards, each with the key to the next."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from levelgen.areas.placing import free_ground
from levelgen.arguments import number
from levelgen.entities import Spawn
from levelgen.geometry import DIRECTIONS, Cell
from levelgen.level import Level
from levelgen.masks import surrounded
from levelgen.movement import UNREACHED, distances, exits
from levelgen.regions import find_regions
from levelgen.seeds import Seed

Doorways = dict[int, list[tuple[int, Cell]]]  # for each room, its (neighbour, door) pairs


def lock_tile(level: Level, name: str, argument: str) -> int:
    """The id of a tile that must have a key."""
    tile = level.tiles.id_of(name, argument)
    if not level.tiles[tile].key:
        raise ValueError(f"{argument}: the tile {name!r} must have a key, and has none")
    return tile


def lock_doors(
    level: Level,
    z: int,
    start: Cell,
    locks: Sequence[str],
    *,
    secret: str = "secret_door",
    secrecy: float = 0.3,
    seed: Seed | None = None,
) -> list[Spawn]:
    """Put each of `locks` in turn between the start and the stairs down, and return their keys.

    Every door out of a ward gets the same lock, so loops do no harm. A level with too few doors in a row gets
    fewer locks. Of the doors that the way to the stairs does not need, the share `secrecy` become `secret`.
    """
    lock_ids = [lock_tile(level, name, "locks") for name in locks]
    secret_id, secrecy = level.tiles.id_of(secret, "secret"), number("secrecy", secrecy, 0, 1)
    layer, rng, walkable = level.layer(z), level.stream(seed, "locks"), level.walkable(z)
    rooms = find_regions(walkable & ~level.having("door", z))
    labels, sizes, doorways = rooms.labels, rooms.sizes(), _doorways(level, z, rooms.labels)
    home, goals = int(labels[start[1], start[0]]), set(labels[level.having("stairs_down", z)].tolist())
    hops = _hops(doorways, goals)
    lock_ids = lock_ids[: hops.get(home, 0)]
    free, roomy = free_ground(level), surrounded(walkable)
    opened, ward, gates = set[int](), {home}, [start]
    keys, key_rooms = list[Spawn](), set[int]()
    for index, lock in enumerate(lock_ids):
        left = len(lock_ids) - index
        share = (sizes.sum() - sizes[list(opened)].sum()) / (left + 0.6)
        edge, size = [near for room in sorted(ward) for near, _ in doorways[room]], sizes[list(ward)].sum()
        while edge and size < share:
            # It stops far enough from the stairs to leave a door for each lock that is still to come.
            room = edge.pop(rng.below(len(edge)))
            if room not in ward and room not in opened and hops[room] >= left:
                ward.add(room)
                size += sizes[room]
                edge += [near for near, _ in doorways[room]]
        beyond = _hops(doorways, goals, avoid=opened | ward)
        ward = hops.keys() - beyond.keys() - opened
        places = np.isin(labels, list(ward)) & free
        if not places.any():
            break
        cut = [(near, door) for room in sorted(ward) for near, door in doorways[room] if near in beyond]
        for _, (x, y) in cut:
            layer[y, x] = lock
        # The key lies as far as it can from both the way in and the locks.
        away = distances(exits(walkable), [*gates, *(door for _, door in cut)])
        away = np.where(places & (away < UNREACHED), away + 10 * roomy, -1)
        y, x = divmod(int(away.argmax()), level.width)
        keys.append(Spawn(level.tiles[lock].key, x, y, z))
        level.occupied.add((x, y, z))
        key_rooms.add(int(labels[y, x]))
        opened, ward, gates = opened | ward, {near for near, _ in cut}, [door for _, door in cut]
    for x, y in _spare_doors(level, z, doorways, {home} | goals | key_rooms):
        if rng.chance(secrecy):
            layer[y, x] = secret_id
    return keys


def _doorways(level: Level, z: int, labels: NDArray[np.int32]) -> Doorways:
    """Doors that stand side by side, or one behind another, all count as joining the rooms round them."""
    doors = find_regions(level.having("door", z) & level.walkable(z)).labels
    cells, sides = defaultdict[int, list[Cell]](list), defaultdict[int, set[int]](set)
    for y, x in np.argwhere(doors).tolist():
        cells[doors.item(y, x)].append((x, y))
        beside = ((x + dx, y + dy) for dx, dy in DIRECTIONS[:4])
        sides[doors.item(y, x)] |= {labels.item(b, a) for a, b in beside if level.contains(a, b, z)} - {0}
    doorways: Doorways = defaultdict(list)
    for door, rooms in sides.items():
        for room in rooms:
            doorways[room] += [(near, cell) for near in sorted(rooms - {room}) for cell in cells[door]]
    return doorways


def _hops(doorways: Doorways, goals: set[int], avoid: Iterable[int] = ()) -> dict[int, int]:
    """The number of doors between each room and a goal."""
    hops, queue, avoid = dict.fromkeys(goals, 0), sorted(goals), set(avoid)
    for room in queue:
        for near, _ in doorways[room]:
            if near not in hops and near not in avoid:
                hops[near] = hops[room] + 1
                queue.append(near)
    return hops


def _spare_doors(level: Level, z: int, doorways: Doorways, needed: set[int]) -> list[Cell]:
    """Plain doors whose loss would leave the `needed` rooms joined, even to one who has yet to find a key."""
    layer, locked = level.layer(z), level.tiles.column("key") != ""
    kept, seen, queue = set[Cell](), set[int](), list[int]()
    parents: dict[int, tuple[int, Cell]] = {}
    for root in sorted(doorways, key=lambda room: room not in needed):
        queue = [] if root in seen else [root]
        seen.add(root)
        for room in queue:
            for near, (x, y) in doorways[room]:
                if locked[layer[y, x]]:
                    needed.add(room)
                elif near not in seen:
                    seen.add(near)
                    parents[near] = room, (x, y)
                    queue.append(near)
    for room in needed:
        while room in parents:
            room, door = parents.pop(room)
            kept.add(door)
    doors = {door for ways in doorways.values() for _, door in ways}
    return sorted((x, y) for x, y in doors - kept if not locked[layer[y, x]])
