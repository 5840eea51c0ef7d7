import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest

from levelgen import Pathfinder, Rng, find_path
from tests.levelgen.paths.plain import dijkstra, layouts, mask, price_of

PRICES = {
    "even": lambda rolls: np.ones(rolls.shape, bool),
    "even and dear": lambda rolls: np.full(rolls.shape, 7),
    "small": lambda rolls: (1 + rolls * 5).astype(np.int8),
    "a few dear cells": lambda rolls: np.where(rolls < 0.08, 3, 1),
    "large": lambda rolls: np.where(rolls < 0.3, 100_000, 3),
    "fractions": lambda rolls: (0.05 + rolls).astype(np.float32),
    "far apart": lambda rolls: 10.0 ** (rolls * 60 - 30),
}


@pytest.mark.parametrize("prices", PRICES)
@pytest.mark.parametrize("diagonal", [None, 1, 2**0.5, 2, 0.4, 3.5])
def test_paths_cost_what_dijkstra_finds(prices, diagonal):
    for corners, sloped, openness in product(("none", "one", "any"), (False, True), (0.65, 0.9)):
        rng = Rng(prices, str(diagonal), corners, sloped, str(openness))
        walls, rolls, rise = rng.floats(3, 9, 12)
        costs = PRICES[prices](rolls) * (walls < openness)
        rules = {
            "diagonal": diagonal,
            "corners": corners,
            "heights": (rise * 2.4).astype(int) if sloped else None,
        }
        start, finder = (rng.below(12), rng.below(9)), Pathfinder(costs, **rules)
        expected = dijkstra(costs, {start: 0}, **rules)
        for goal in product(range(12), range(9)):
            path = finder.path(start, goal)
            assert (path is not None) == (goal in expected)
            if path is not None:
                assert [start, *path][-1] == goal
                assert price_of(costs, start, path, **rules) == pytest.approx(
                    expected[goal], rel=1e-11, abs=0
                )


def test_the_corner_rules():
    one, two = mask(".#", ".."), mask(".#", "#.")
    assert find_path(one, (0, 0), (1, 1), corners="none") == [(0, 1), (1, 1)]
    assert find_path(one, (0, 0), (1, 1)) == [(1, 1)]
    assert find_path(two, (0, 0), (1, 1)) is None
    assert find_path(two, (0, 0), (1, 1), corners="any") == [(1, 1)]


def test_a_blocked_cell_can_be_left_but_not_entered():
    finder = Pathfinder([[0, 1, np.inf]])
    assert finder.path((0, 0), (1, 0)) == [(1, 0)]
    assert finder.path((0, 0), (0, 0)) == []
    assert finder.path((1, 0), (0, 0)) is finder.path((1, 0), (2, 0)) is None


def test_a_path_over_open_ground_does_not_zigzag():
    assert find_path(np.ones((9, 9)), (0, 4), (8, 4)) == [(x, 4) for x in range(1, 9)]


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u4", "i8", "u8", "f2", "f4", "f8", "g"])
def test_any_dtype_and_layout_gives_the_same_path(dtype):
    costs = np.array([[2, 100, 2], [2, 0, 3], [2, 2, 2]], dtype)
    for laid_out in layouts(costs):
        assert find_path(laid_out, np.uint8([0, 0]), [2, 0]) == [(0, 1), (1, 2), (2, 1), (2, 0)]


def test_a_search_that_outgrows_its_memory_starts_again():
    costs = (1 + Rng(1).floats(90, 90) * 9).astype(int)
    with ThreadPoolExecutor(1) as new_thread:
        new_thread.submit(find_path, [[1, 1]], (0, 0), (1, 0)).result()
        path = new_thread.submit(find_path, costs, (0, 0), (89, 89)).result()
    assert price_of(costs, (0, 0), path) == dijkstra(costs, {(0, 0): 0})[89, 89]


def test_a_pathfinder_keeps_its_own_map_across_threads_and_pickling():
    costs = Rng(2).floats(120, 120) < 0.8
    finder, goals = Pathfinder(costs), [(x, 119) for x in range(120)]
    expected = [finder.path((0, 0), goal) for goal in goals]
    costs[...] = False
    assert any(expected)
    assert pickle.loads(pickle.dumps(finder)).path((0, 0), goals[5]) == expected[5]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda goal: finder.path((0, 0), goal), goals)) == expected


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"costs": [[1, -1]]}, "costs must not be negative or NaN, but has -1 at x=1, y=0"),
        ({"costs": [[1, np.nan]]}, "costs must not be negative or NaN"),
        ({"costs": [[1, 1e200]]}, "costs must be 0, infinite, or from"),
        ({"costs": [["a", "b"]]}, "costs must hold numbers"),
        ({"costs": [[1], [1, 1]]}, "costs must be a 2D array"),
        ({"costs": np.ones((0, 0))}, "start"),
        ({"start": (-1, 0)}, "start: x"),
        ({"start": (0, 0, 0)}, "start"),
        ({"goal": (0, 1)}, "goal: y"),
        ({"goal": (0.5, 0)}, "goal: x"),
        ({"diagonal": 0}, "None for four ways"),
        ({"diagonal": False}, "None for four ways"),
        ({"diagonal": np.nan}, "diagonal"),
        ({"corners": "al"}, "corners"),
        ({"heights": [[0], [0]]}, "heights.*transposed"),
        ({"heights": [[0, np.nan]]}, "heights must be finite"),
    ],
)
def test_bad_arguments_are_refused_by_name(change, message):
    with pytest.raises((ValueError, TypeError), match=message):
        find_path(**{"costs": [[1, 1]], "start": (0, 0), "goal": (1, 0)} | change)


@pytest.mark.parametrize("diagonal", [None, 1, 1.41])
def test_long_runs_over_open_ground_miss_no_turning(diagonal):
    for corners in ("none", "one", "any"):
        costs, rules = Rng(corners).floats(25, 50) < 0.97, {"diagonal": diagonal, "corners": corners}
        finder = Pathfinder(costs, **rules)
        for goal, cost in dijkstra(costs, {(3, 20): 0}, **rules).items():
            assert price_of(costs, (3, 20), finder.path((3, 20), goal), **rules) == pytest.approx(cost)


def test_one_call_on_a_large_map_finds_a_cheaper_way_far_afield():
    costs = np.ones((400, 400), np.uint8)
    assert find_path(costs, (200, 390), (203, 390)) == [(201, 390), (202, 390), (203, 390)]
    costs[150:250, 202] = 255
    assert price_of(costs, (200, 200), find_path(costs, (200, 200), (204, 200))) == 100
    costs[0, 0] = 0
    assert find_path(costs, (1, 1), (0, 0)) is None


def test_negative_zero_is_blocked_too():
    assert find_path([[2.0, -0.0, 0.5]], (0, 0), (2, 0)) is find_path([[0.0, -0.0]], (0, 0), (1, 0)) is None


def test_whole_costs_that_add_up_past_32_bits_stay_exact():
    squeezes = np.eye(12, dtype=int) * 200
    squeezes[0, 0] = 1
    path = find_path(squeezes, (0, 0), (11, 11), diagonal=2**20, corners="any")
    assert path == [(step, step) for step in range(1, 12)]
