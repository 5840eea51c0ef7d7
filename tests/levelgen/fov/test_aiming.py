from itertools import pairwise

import numpy as np
import pytest

from levelgen import fov
from levelgen.fov.outlines import line_points
from tests.levelgen.fov.maps import letters, random_views, where


def squeezes(clear, path):
    """Whether a step onto an open cell goes between two walls."""
    steps = [(x, y, to_x, to_y) for (x, y), (to_x, to_y) in pairwise(path) if x != to_x and y != to_y]
    return any(clear[to_y, to_x] and not (clear[y, to_x] or clear[to_y, x]) for x, y, to_x, to_y in steps)


def test_a_foe_seen_past_a_pillar_can_be_hit():
    picture = [
        "#@X....>#",
        "#..P....#",
    ]
    clear = ~np.isin(letters(picture), ["#", "X"])
    assert fov.line_of_fire(clear, where(picture, "@"), where(picture, "P")) == [(2, 1), (3, 1)]
    assert fov.line_of_fire(clear, where(picture, "@"), where(picture, ">")) is None


def test_a_diagonal_gap_can_be_shut():
    clear = np.eye(2, dtype=bool)
    assert fov.line_of_fire(clear, (0, 0), (1, 1)) == [(1, 1)]
    assert fov.line_of_fire(clear, (0, 0), (1, 1), gaps=False) is None


def test_the_path_to_oneself_is_empty():
    assert fov.line_of_fire([[False]], (0, 0), (0, 0)) == []


@pytest.mark.parametrize("gaps", [True, False])
def test_just_what_is_seen_is_reached_by_a_near_straight_path(gaps):
    bent = 0
    for clear, x, y, _ in random_views("aiming", 80, largest=22):
        seen = fov.visible(clear, x, y, gaps=gaps)
        for to_y, to_x in np.ndindex(clear.shape):
            path = fov.line_of_fire(clear, (x, y), (to_x, to_y), gaps=gaps)
            assert (path is not None) == seen[to_y, to_x]
            line = list(line_points(x, y, to_x, to_y))
            if all(clear[at[::-1]] for at in line[1:-1]) and (gaps or not squeezes(clear, line)):
                assert path == line[1:]
            elif path is not None:
                bent += 1
                assert path[-1] == (to_x, to_y) and all(clear[at[::-1]] for at in path[:-1])
                assert (np.abs(np.diff([(x, y), *path], axis=0)).max(axis=1) == 1).all()
                assert np.abs(np.subtract(path, line[1:])).sum(axis=1).max() == 1
                assert gaps or not squeezes(clear, [(x, y), *path])
    assert bent > 100


@pytest.mark.parametrize("name", ["start", "target"])
@pytest.mark.parametrize("value", [(3, 0), (0, -1), (0.5, 0), (1,), None])
def test_a_bad_end_is_named(name, value):
    with pytest.raises((TypeError, ValueError), match=name):
        fov.line_of_fire(np.ones((4, 3)), **{"start": (0, 0), "target": (1, 1), name: value})
