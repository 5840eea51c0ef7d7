"""With `gaps=False`, nothing passes between two walls that touch at their corners."""

import numpy as np
import pytest

from levelgen import fov
from levelgen.geometry import neighbours
from tests.levelgen.fov.maps import letters, random_views, where

every_algorithm = pytest.mark.parametrize("algorithm", fov.ALGORITHMS)


def four_way_region(clear, x, y):
    region, before = np.zeros_like(clear), None
    region[y, x] = True
    while not np.array_equal(region, before):
        region, before = region | (np.any(neighbours(region)[:4], axis=0) & clear), region
    return region


@every_algorithm
def test_a_slanting_wall_hides_what_is_behind_it(algorithm):
    picture = [
        "....#--",
        "...#---",
        ".@#----",
        ".#-----",
        "#------",
    ]
    cells = letters(picture)
    look = cells != "#", *where(picture, "@")
    assert fov.visible(*look, algorithm=algorithm)[cells == "-"].any()
    seen = fov.visible(*look, algorithm=algorithm, gaps=False)
    assert seen[cells == "."].all() and not seen[cells == "-"].any()


@every_algorithm
def test_sight_stays_where_feet_can_go_without_a_diagonal_step(algorithm):
    for clear, x, y, radius in random_views("feet", 600):
        seen = fov.visible(clear, x, y, radius, algorithm=algorithm, gaps=False)
        region = four_way_region(clear, x, y)
        assert not (seen & clear & ~region).any()
        assert not (seen & ~region & ~np.any(neighbours(region), axis=0)).any()


@every_algorithm
def test_a_map_with_no_gaps_looks_the_same_and_rooms_keep_their_corners(algorithm):
    clear = np.pad(np.ones((13, 17), bool), 1)
    clear[3:12:3, 3:16:4] = False
    for y, x in np.argwhere(clear).tolist():
        look = clear, x, y
        assert np.array_equal(
            fov.visible(*look, algorithm=algorithm, gaps=False), fov.visible(*look, algorithm=algorithm)
        )


def test_sight_is_still_symmetric():
    for clear, _, _, radius in random_views("sealed symmetry", 300, largest=22):
        floors = np.argwhere(clear).tolist()
        sees = np.array([fov.visible(clear, x, y, radius, gaps=False)[clear] for y, x in floors])
        assert np.array_equal(sees, sees.T)


def test_one_way_follows_the_rule():
    for clear, x, y, radius in random_views("sealed one way", 40):
        clear[y, x] = True
        assert not fov.one_way(clear, x, y, radius, gaps=False).any()


def test_light_reaches_what_sight_does():
    for clear, x, y, _ in random_views("sealed light", 200):
        sources = [(x, y), (x // 2, y // 2)]
        lit = fov.illuminate(clear, sources, (1, 1, 1), 7.5, gaps=False).any(axis=2)
        assert np.array_equal(lit, fov.visible_from_any(clear, sources, 7.5, gaps=False))
