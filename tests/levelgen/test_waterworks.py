"""The steps `currents` and `sluices`, and the headings of a landscape's rivers."""

import numpy as np
import pytest

from levelgen import Landscape, Rect, generate
from levelgen.countryside.biomes import WIDE_FLOW
from levelgen.dressing.currents import STILL, course_through, river_headings
from levelgen.geometry import DIRECTIONS
from levelgen.regions import find_regions
from levelgen.seeds import Rng


@pytest.mark.parametrize("seed", range(3))
def test_all_of_a_course_runs_to_one_outlet(seed):
    rows = ["~~~~~~~~.", "~~~~~~~~.", "..~...~~.", "..~~~~~~~", "......~~~"]
    water = np.array([list(row) for row in rows]) == "~"
    headings, source = course_through(water, Rng(seed))
    ends = set()
    for y, x in np.argwhere(water).tolist():
        for _ in range(water.sum()):
            dx, dy = (*DIRECTIONS[:4], (0, 0))[headings[y, x]]
            x, y = x + dx, y + dy
            assert water[y, x]
        ends.add((x, y))
    assert len(ends) == 1
    assert source not in ends


@pytest.mark.parametrize("recipe", ["ruins", "sewer", "cisterns"])
def test_no_flood_cuts_a_floor_in_two(recipe):
    wheels = 0
    for seed in range(8):
        level = generate(recipe, seed, size=(56, 34)).level
        wheels += (level.ids == level.tiles.id_of("basin_wheel")).sum()
        assert find_regions(level.walkable(0) & (level.ids[0] != level.tiles.id_of("spillway"))).total == 1
    assert wheels >= 4


def test_a_wide_river_runs_as_the_landscape_drains():
    landscape = Landscape(1)
    coarse = landscape.window(-64, -64, 128, 128, 4)
    y, x = np.unravel_index((coarse.flow * (coarse.altitude > 0.03)).argmax(), coarse.flow.shape)
    area = Rect(int(x - 64) * 16, int(y - 64) * 16, 1, 1).grown(48)
    land, headings = landscape.window(*area), river_headings(landscape, area)
    middle = (land.flow >= WIDE_FLOW) & (land.altitude >= 0)
    steps = np.array([*DIRECTIONS[:4], (0, 0)])[headings[middle]]
    exits = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (0, 0)])[land.exit[middle]]
    agreement = (steps * exits).sum(axis=1)
    assert len(agreement) > 40
    assert agreement.mean() > 0.5
    assert (agreement < 0).mean() < 0.05
    assert (headings[land.altitude < 0] == STILL).all()


def test_a_basin_s_wheel_does_not_stand_in_the_only_way_to_it():
    level = generate("ruins", 5001977930677593).level
    assert find_regions(level.walkable(0)).total == 1
