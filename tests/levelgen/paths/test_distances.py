from itertools import product

import numpy as np
import pytest

from levelgen import (
    DIRECTIONS,
    UNREACHED,
    Rng,
    distance_map,
    distances,
    exits,
    flee_map,
    path_from,
    sound_map,
)
from tests.levelgen.paths.plain import as_map, can_step, dijkstra, layouts, mask, price_of

ROW = exits(mask("...."))


def ground(seed, scale=5):
    """Costs with a fifth of the cells blocked, heights, and three open cells."""
    walls, rolls, rise = Rng(seed).floats(3, 11, 14)
    costs = (1 + rolls * scale).astype(type(scale)) * (walls < 0.8)
    cells = Rng(seed).shuffled((x, y) for y, x in np.argwhere(costs).tolist())
    return costs, (rise * 2.3).astype(int), cells[:3]


@pytest.mark.parametrize("sloped", [False, True])
def test_exits_follow_the_rule(sloped):
    costs, heights, _ = ground(1)
    ways = exits(costs, heights := heights if sloped else None)
    for (y, x), (bit, (dx, dy)) in product(np.ndindex(costs.shape), enumerate(DIRECTIONS)):
        assert ways[y, x] >> bit & 1 == (
            costs[y, x] > 0 and can_step(costs, (x, y), (x + dx, y + dy), "one", heights)
        )


@pytest.mark.parametrize(
    ("low", "high", "dtype", "joined"),
    [
        (0, 65536, "i4", False),
        (-32768, 32767, "i2", False),
        (0, 255, "u1", False),
        (0.1, 1.9, "f4", False),
        (2**40, 2**40 + 1, "u8", True),
    ],
)
def test_heights_are_neither_wrapped_nor_rounded(low, high, dtype, joined):
    assert exits(mask(".."), np.array([[low, high]], dtype)).any() == joined


@pytest.mark.parametrize(("seed", "scale"), list(product(range(6), (0, 5, 100_000, 2.5))))
def test_distances_and_paths_are_dijkstra_s(seed, scale):
    costs, heights, goals = ground(seed, scale)
    ways = exits(np.ones(costs.shape), heights)  # the walls are known by their cost alone
    expected = dijkstra(costs, dict.fromkeys(goals, 0), backward=True, heights=heights)
    found = distances(ways, goals, costs)
    assert found.dtype == (np.float64 if scale == 2.5 else np.int32)
    assert np.array_equal(found, as_map(expected, costs.shape, UNREACHED))
    limit = 2 * scale + 2
    assert np.array_equal(distances(ways, goals, costs, limit), np.where(found > limit, UNREACHED, found))
    for cell, far in expected.items():
        assert price_of(costs, cell, path_from(ways, found, *cell, costs), heights=heights) == pytest.approx(
            far
        )


def test_equal_steps_are_taken_in_the_order_of_directions():
    ways = exits(np.ones((3, 4)))
    assert path_from(ways, distances(ways, [(0, 0)]), 3, 2) == [(2, 2), (1, 1), (0, 0)]


def test_any_layout_gives_the_same_distances():
    costs, heights, goals = ground(3)
    ways = exits(costs, heights)
    expected = distances(ways, goals, costs)
    for own_costs, own_heights, own_ways in zip(*map(layouts, (costs, heights, ways)), strict=True):
        assert np.array_equal(exits(own_costs, own_heights), ways)
        assert np.array_equal(distances(own_ways, np.array(goals), own_costs), expected)


def test_a_window_of_ways_does_not_wrap_round_its_edges():
    ways = exits(np.ones((9, 9)))[2:4, 2:6]
    assert distances(ways, [(3, 0)]).tolist() == [[3, 2, 1, 0], [3, 2, 1, 1]]
    assert path_from(ways, distances(ways, [(3, 0)]), 0, 0) == [(1, 0), (2, 0), (3, 0)]


def test_a_walk_too_dear_to_count_is_refused_unless_a_limit_ends_it():
    costs = np.array([[1, 2**30, 2**30, 1]])
    with pytest.raises(ValueError, match="costs are too high"):
        distances(ROW, [(0, 0)], costs)
    assert distances(ROW, [(0, 0)], costs, 99).tolist() == [[0, 1, UNREACHED, UNREACHED]]


def test_path_from_refuses_other_costs_than_its_distances_were_made_with():
    found = distances(ROW, [(0, 0)])
    with pytest.raises(ValueError, match="not made with these ways and costs"):
        path_from(ROW, found, 3, 0, np.array([[9, 9, 1, 1]]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: distances(ROW, [(0, 0)], [[1, -1, 1, 1]]), "costs must not be negative"),
        (lambda: distances(ROW, [(0, 0)], [[1, np.nan, 1, 1]]), "costs must not be negative or NaN"),
        (lambda: distances(ROW, [(0, 0)], np.ones((4, 1))), "costs.*transposed"),
        (lambda: distances(mask("...."), [(0, 0)]), "ways must be what exits"),
        (lambda: distances(np.full((1, 4), 256), [(0, 0)]), "ways must be at most 255"),
        (lambda: distances(ROW, (0, 0)), "goals"),
        (lambda: distances(ROW, {(0, 0): 5}), "only distance_map takes weights"),
        (lambda: distances(ROW, [(0, 0)], limit=-1), "limit"),
        (lambda: path_from(ROW, np.zeros((1, 4)), -1, 0), "x must be at least 0"),
        (lambda: path_from(ROW, np.zeros((1, 3)), 0, 0), "found must have the map's shape"),
        (lambda: distance_map(ROW, {(0, 0): np.nan}), "goals: weight"),
        (lambda: flee_map(ROW, [(4, 0)]), "threats: x"),
        (lambda: sound_map([[1, -1]], []), "muffling must not be negative"),
        (lambda: sound_map(np.int8([[1, -1]]), []), "muffling must not be negative"),
        (lambda: sound_map([[1, 0.5]], []), "muffling must hold whole numbers"),
        (lambda: sound_map([[1]], [(0, 0)]), "sources: expected"),
        (lambda: sound_map([[1]], [(0, -1, 5)]), "sources: y"),
        (lambda: sound_map([[1]], [(0, 0, 2**31)]), "sources: loudness"),
    ],
)
def test_bad_arguments_are_refused_by_name(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize("seed", range(8))
def test_weighted_goals_lead_to_the_best_bargain(seed):
    costs, _, cells = ground(seed)
    goals = dict(zip(cells, (0, -7.5, 12), strict=True))
    expected = {cell: far for cell, far in dijkstra(costs, goals, backward=True).items() if far <= 15}
    found = distance_map(exits(costs), goals, costs, limit=15)
    assert np.array_equal(found.values, as_map(expected, costs.shape, UNREACHED))
    for y, x in np.ndindex(costs.shape):
        if (path := found.path((x, y))) is None:
            assert (x, y) not in expected
        else:
            assert price_of(costs, (x, y), path) + goals[[(x, y), *path][-1]] == expected[x, y]


def test_a_daring_creature_flees_round_its_pursuer_and_a_timid_one_into_the_corner():
    ways = exits(
        mask(
            "......########################",
            "..............................",
            "......########################",
        )
    )
    creature, pursuer = (2, 1), (3, 1)
    path = flee_map(ways, [pursuer]).path(creature)
    assert path[-1] == (29, 1)
    assert pursuer not in path
    assert flee_map(ways, [pursuer], daring=1.05).path(creature)[-1][0] == 0
    assert flee_map(ways, [pursuer], limit=20).path(creature)[-1] == (23, 1)


def test_a_creature_backs_away_from_a_pursuer_that_it_cannot_pass():
    assert flee_map(exits(mask("." * 40)), [(3, 0)]).path((2, 0)) == [(1, 0), (0, 0)]


def test_a_door_muffles_sound_and_a_wall_stops_it():
    assert sound_map([[1, 1, 4, 1, 1, 1], [0] * 6, [1] * 6], [(0, 0, 8)]).tolist() == [
        [8, 7, 3, 2, 1, 0],
        [0] * 6,
        [0] * 6,
    ]
    assert sound_map([[1, 2**40, 1]], [(0, 0, 9)]).tolist() == [[9, 0, 0]]


@pytest.mark.parametrize("seed", range(8))
def test_each_cell_hears_its_loudest_source(seed):
    muffling, _, cells = ground(seed)
    sources = [(*cell, loudness) for cell, loudness in zip([*cells, cells[0]], (9, 14, 0, 20), strict=True)]
    fading = as_map(dijkstra(muffling, {(x, y): -loud for x, y, loud in sources}), muffling.shape, 0)
    for laid_out in layouts(muffling):
        heard = sound_map(laid_out, np.array(sources))
        assert heard.dtype == np.int32
        assert np.array_equal(heard, np.maximum(-fading, 0))


@pytest.mark.parametrize("seed", range(12))
def test_a_short_limit_only_cuts_off_the_far_cells(seed):
    """Such maps are made a ring at a time. Random bytes give one-way steps, and exits that lead off the map."""
    rolls, goals = Rng(seed).floats(2, 5 + seed, 17 - seed)
    ways = (rolls * 256).astype(np.uint8) if seed % 2 else exits(rolls < 0.7)
    goals = goals <= np.sort(goals, axis=None)[seed % 3]
    whole = distances(ways, goals)
    for limit in (5, 6.5, 9, 64):
        assert np.array_equal(distances(ways, goals, limit=limit), np.where(whole <= limit, whole, UNREACHED))
