import numpy as np
import pytest

from levelgen.countryside.world import Countryside
from levelgen.geometry import Room
from levelgen.regions import find_regions
from levelgen.rivers.continents import EXITS
from levelgen.tiles import TileRegistry

TILES = TileRegistry.load()
BUILDINGS = [TILES.id_of(name) for name in ("house_wall", "boards", "door", "fence", "gate", "well", "rock")]


def check_journey(seed, varied):
    world = Countryside(seed, TILES, varied=varied)
    village, course, trail, harbour = world.journey()
    bounds = Room(*village.cell, 1, 1).grown(330)
    ids, land = world.window(*bounds).ids, world.landscape.window(*bounds)
    course, trail, (x, y) = (np.array(cells) - bounds[:2] for cells in (course, trail, harbour))
    on_course = course[:, 1], course[:, 0]

    assert 180 <= len(course) <= 300
    below = course + np.array(EXITS)[land.exit[on_course]]
    assert (below[1:] == course[:-1]).all() and (land.altitude[on_course] >= 0).all()
    assert land.altitude[below[0, 1], below[0, 0]] < 0 and np.abs(course[0] - 330).max() <= 20

    assert (trail[0] == 330).all() and (trail[-1] == course[-1]).all()
    assert (np.abs(np.diff(trail, axis=0)).sum(1) == 1).all()
    assert not np.isin(ids[trail[:, 1], trail[:, 0]], BUILDINGS).any()
    assert np.median(np.abs(trail[:, None] - course).max(2).min(1)) <= 8
    assert TILES.column("water")[ids[trail[:, 1], trail[:, 0]]].mean() < 0.2

    labels = find_regions(TILES.column("walkable")[ids]).labels
    assert labels[y, x] == labels[330, 330] != 0 and not TILES[ids[y, x]].water
    seas = find_regions(land.altitude < 0)
    assert max(seas.sizes()[seas.labels[y + dy, x + dx]] for dx, dy in EXITS) > 20_000


@pytest.mark.parametrize("seed", [*range(12), "black river"])
@pytest.mark.parametrize("varied", [False, True])
def test_a_journey_follows_a_river_from_the_sea_to_a_spring(seed, varied):
    check_journey(seed, varied)


def test_a_seed_always_has_the_same_journey():
    used = Countryside(5, TILES)
    used.window(500, 500, 200, 200)
    assert used.journey() == Countryside(5, TILES).journey()
