"""Rooms of many shapes, dug one off another, in the manner of Brogue."""

from collections.abc import Sequence

import numpy as np

from levelgen.arguments import unknown, whole
from levelgen.geometry import Room
from levelgen.level import Level
from levelgen.masks import between, fill, inside, spread
from levelgen.rooms.growth import DOORWAY, FREE, OPEN, OUTSIDE, SEALED, WALL, grow_rooms
from levelgen.rooms.shapes import SHAPES, ShapeName, stamps_of
from levelgen.seeds import Seed

MIXED: tuple[ShapeName, ...] = ("box", "box", "cross", "round", "cavern", "corridor")


def accrete_rooms(
    level: Level,
    z: int,
    floor: str,
    *,
    shapes: Sequence[str] = MIXED,
    count: int | None = None,
    seed: Seed | None = None,
) -> list[Room]:
    """Dig `count` rooms, or as many as fit, into solid tiles. Each opens off floor that is already there.

    Name a shape twice to have it twice as often. Returns the bounds of the rooms, but not of the corridors.
    """
    layer, floor_id = level.layer(z), level.tiles.id_of(floor, "floor")
    count = layer.size if count is None else whole("count", count, 0)
    if not shapes:
        raise ValueError("shapes must name at least one shape")
    for name in shapes:
        if name not in SHAPES:
            raise ValueError("shapes: " + unknown("shape", name, SHAPES))
    walkable = level.walkable(z)
    rock = level.having("solid", z) & ~walkable
    plan = np.full(layer.shape, OUTSIDE, np.uint8)
    fill(plan, rock, FREE)
    fill(plan, rock & spread(~rock), WALL)
    fill(plan, rock & ~inside(layer.shape), SEALED)
    fill(plan, walkable, OPEN)
    fill(plan, walkable & between(walkable, rock), DOORWAY)
    stamps = [stamp for name in shapes for stamp in stamps_of(name)]
    rooms = grow_rooms(plan, stamps, count, level.stream(seed, "accretion"))
    fill(layer, rock & (plan >= OPEN), floor_id)
    return [room for room in rooms if min(room.width, room.height) > 3]
