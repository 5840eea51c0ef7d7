import subprocess
import sys

import numpy as np
import pytest

from levelgen import fov
from tests.levelgen.fov.maps import letters, random_views, where, within
from tests.levelgen.fov.reference import symmetric_view

every_algorithm = pytest.mark.parametrize("algorithm", fov.ALGORITHMS)
every_shape = pytest.mark.parametrize("shape", fov.SHAPES)


def test_a_pillar_casts_a_widening_shadow():
    picture = [
        ".....-----",
        "...-------",
        "@#--------",
        "...-------",
        ".....-----",
    ]
    cells = letters(picture)
    assert np.array_equal(fov.visible(cells != "#", *where(picture, "@")), cells != "-")


@every_shape
def test_the_default_equals_the_reference(shape):
    for clear, x, y, radius in random_views(shape, 150):
        expected = symmetric_view(clear, x, y) & within(shape, clear.shape, x, y, radius)
        assert np.array_equal(fov.visible(clear, x, y, radius, shape=shape), expected)


def asymmetric_pairs(clear, radius, algorithm):
    floors = np.argwhere(clear).tolist()
    sees = np.array([fov.visible(clear, x, y, radius, algorithm=algorithm)[clear] for y, x in floors])
    return np.count_nonzero(sees != sees.T)


def test_no_asymmetric_pair_on_1000_maps():
    views = random_views("symmetry", 1000)
    assert sum(asymmetric_pairs(clear, radius, "symmetric") for clear, _, _, radius in views) == 0


@pytest.mark.parametrize("algorithm", ["shadowcast", "raycast"])
def test_the_others_are_not_symmetric(algorithm):
    assert any(asymmetric_pairs(clear, None, algorithm) for clear, *_ in random_views("symmetry", 10))


@pytest.mark.parametrize("algorithm", ["symmetric", "shadowcast"])
@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 30), (9, 6), (31, 4)])
def test_a_room_is_seen_whole_and_nothing_beyond(algorithm, width, height):
    floor = np.ones((height, width), bool)
    clear = np.pad(np.pad(floor, 1), 2, constant_values=True)
    room = np.pad(np.pad(floor, 1, constant_values=True), 2)
    for y, x in np.ndindex(height, width):
        assert np.array_equal(fov.visible(clear, x + 3, y + 3, algorithm=algorithm), room)


@pytest.mark.parametrize("distance", [1, 2, 7])
def test_a_straight_wall_has_no_gaps(distance):
    clear = np.ones((10, 161), bool)
    clear[0] = False
    for radius in [*range(81), 8.5, None]:
        expected = within("circle", clear.shape, 80, distance, radius)
        assert np.array_equal(fov.visible(clear, 80, distance, radius), expected)


@every_algorithm
@every_shape
def test_open_ground_is_seen_to_the_edge_of_the_shape(algorithm, shape):
    clear = np.ones((41, 67), bool)
    for radius in [*range(45), 0.5, 1.5, 8.5, 66, 70, 100, 133, 10**9, float("inf"), None]:
        for x, y in [(33, 20), (0, 0), (66, 9)]:
            seen = fov.visible(clear, x, y, radius, algorithm=algorithm, shape=shape)
            assert np.array_equal(seen, within(shape, clear.shape, x, y, radius))


@every_algorithm
def test_results_turn_and_mirror_with_the_map(algorithm):
    for clear, x, y, radius in random_views("turns", 200):
        seen = fov.visible(clear, x, y, radius, algorithm=algorithm)
        mirrored = fov.visible(clear[:, ::-1], clear.shape[1] - 1 - x, y, radius, algorithm=algorithm)
        assert np.array_equal(mirrored, seen[:, ::-1])
        assert np.array_equal(fov.visible(clear.T, y, x, radius, algorithm=algorithm), seen.T)


@every_algorithm
def test_a_window_holds_the_whole_view(algorithm):
    for clear, x, y, radius in random_views("windows", 200):
        view = fov.visible_window(clear, x, y, radius, algorithm=algorithm)
        pasted = np.zeros_like(clear)
        pasted[view.slices] = view.seen
        assert np.array_equal(pasted, fov.visible(clear, x, y, radius, algorithm=algorithm))


def test_repeated_calls_agree_as_plans_come_and_go():
    clear = np.ones((9, 30), bool)
    for radius in np.arange(0, 30, 0.1).repeat(2):
        assert np.array_equal(fov.visible(clear, 2, 4, radius), within("circle", clear.shape, 2, 4, radius))


def test_a_window_is_clipped_to_the_map():
    seen, left, top = fov.visible_window(np.ones((500, 900), bool), 897, 40, 8.5)
    assert (seen.shape, left, top) == ((17, 11), 889, 32)


@every_algorithm
def test_many_sources_give_the_union(algorithm):
    for clear, x, y, radius in random_views("union", 100):
        sources = [(x, y), (0, y), (x // 2, y // 3), (x, y)]
        each = [
            fov.visible(clear, *source, radius, algorithm=algorithm, shape="diamond") for source in sources
        ]
        union = fov.visible_from_any(clear, sources, radius, algorithm=algorithm, shape="diamond")
        assert np.array_equal(union, np.any(each, axis=0))


def test_no_sources_see_nothing():
    assert fov.visible_from_any(np.ones((1, 2)), []).tolist() == [[False, False]]


@pytest.mark.parametrize(
    ("direction", "width", "rows"),
    [
        ((1, 0), 90, ["----.", "---..", "--...", "---..", "----."]),
        ((0, -3), 180, [".....", ".....", ".....", "-----", "-----"]),
        ((-1, 1), 90, ["-----", "-----", "...--", "...--", "...--"]),
        ((0.5, 0.5), 0, ["-----", "-----", "--.--", "---.-", "----."]),
        ((1, 0), 270, [".....", "-....", "--...", "-....", "....."]),
        ((1, 0), 360, ["....."] * 5),
    ],
)
def test_a_cone_includes_its_edges(direction, width, rows):
    seen = fov.visible(np.ones((5, 5), bool), 2, 2, direction=direction, width=width)
    assert np.array_equal(seen, letters(rows) == ".")
    assert np.array_equal(seen, fov.visible(np.ones((5, 5), bool), 2, 2, facing=direction, arc=width))


def test_walls_block_a_cone():
    seen = fov.visible([[1, 1, 1, 1, 0, 1]], 2, 0, 3, direction=(1, 0))
    assert seen.tolist() == [[False, False, True, True, True, False]]


def test_importing_loads_nothing_heavy():
    code = "import sys, levelgen.fov; print({'numba', 'PIL', 'msgspec', 'tcod'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("algorithm", fov.ALGORITHMS)
@pytest.mark.parametrize("size", [(1, 1), (7, 9), (23, 25), (99, 101), (3, 512), (3, 513)])
def test_a_view_shows_nothing_of_the_memory_it_was_given(algorithm, size):
    clear = np.ones(size, bool)
    for _ in range(3):
        seen = fov.visible(clear, 0, 0, 0, algorithm=algorithm)
        assert np.flatnonzero(seen).tolist() == [0]
        seen[...] = True
        del seen  # the next view is likely to get the same memory
