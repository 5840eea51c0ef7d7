"""No public function casts, clamps or wraps an argument silently, or minds how an array lies in memory."""

import numpy as np
import pytest

import levelgen as lg

CATALOG = lg.Catalog.load()
LOOKS = lg.Looks(CATALOG.tiles, CATALOG.autotiles)
POND = lg.Liquid("water", "floor")
ROOMS = [lg.Room(2, 2, 12, 9)]

GENERATORS = {
    "carve_circle": lambda level: lg.carve_circle(level, 9, 9, 0, 5, "wall", "moss", True),
    "cluster": lambda level: lg.create_cluster_of_tiles(level, 9, 9, 0, 30, "moss", seed=1),
    "3d cluster": lambda level: lg.create_3d_cluster_of_tiles(level, 9, 9, 0, 30, "moss", seed=1),
    "random_walk": lambda level: lg.random_walk(level, 9, 9, 0, 30, "moss", seed=1),
    "accrete_rooms": lambda level: lg.accrete_rooms(level, 0, "floor", seed=1),
    "bsp_rooms": lambda level: lg.bsp_rooms(level, 0, "floor", seed=1),
    "carve_maze": lambda level: lg.carve_maze(level, 0, "floor", seed=1),
    "dig_burrows": lambda level: lg.dig_burrows(level, 0, "floor", seed=1),
    "join_regions": lambda level: lg.join_regions(level, 0, "floor", avoid=np.zeros((40, 24)).T),
    "add_loops": lambda level: lg.add_loops(level, 0, "floor", detour=4, seed=1),
    "trim_dead_ends": lambda level: lg.trim_dead_ends(level, 0, "wall"),
    "add_patches": lambda level: lg.add_patches(level, "moss", seed=1),
    "add_objects": lambda level: lg.add_objects(level, "moss", seed=1),
    "lay_trail": lambda level: lg.lay_trail(level, "moss", (3, 3), (12, 9)),
    "add_streams": lambda level: lg.add_streams(level, 0, POND, seed=1),
    "furnish_rooms": lambda level: lg.furnish_rooms(level, 0, ROOMS, "moss", chance=1, seed=1),
    "place_stairs": lambda level: lg.place_stairs(level, "moss", seed=1),
}


def two_rooms():
    """They are not joined, and a passage that leads nowhere runs round the first."""
    level = lg.Level(40, 24, tiles=CATALOG.tiles, fill="wall")
    for x, y, width, height in (*ROOMS, (20, 2, 8, 8)):
        lg.carve_room(level, x, y, 0, width, height, "wall", "floor")
    level.ids[0, 10:13, 3] = level.ids[0, 12, 3:14] = level.tiles.id_of("floor")
    return level


@pytest.mark.parametrize("name", GENERATORS)
def test_a_generator_gives_the_same_level_however_its_ids_lie_in_memory(name):
    expected = two_rooms()
    GENERATORS[name](expected)
    assert not np.array_equal(expected.ids, two_rooms().ids)
    for lay_out in (np.asfortranarray, lambda ids: np.pad(ids, 1)[1:-1, 1:-1, 1:-1]):
        level = two_rooms()
        level.ids = lay_out(level.ids)
        GENERATORS[name](level)
        assert np.array_equal(level.ids, expected.ids)


def test_small_integers_do_not_wrap_round():
    levels = [lg.Level(300, 9, tiles=CATALOG.tiles, fill="floor") for _ in range(2)]
    for level, kind in zip(levels, (int, np.uint8), strict=True):
        area = lg.Rect(*map(kind, (200, 0, 100, 9)))
        lg.furnish_rooms(level, 0, [area], "moss", chance=1, seed=1)
        lg.random_walk(level, 280, 4, 0, 50, "wall", within=area, seed=1)
    assert np.array_equal(*(level.ids for level in levels))
    assert (levels[1].ids[0, :, 256:] == CATALOG.tiles.id_of("wall")).any()


def test_known_may_be_any_truth_values():
    ids, known = two_rooms().ids[0], lg.Rng(1).floats(24, 40) < 0.5
    assert np.array_equal(LOOKS.codes(ids, known * 2), LOOKS.codes(ids, known))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda level: lg.blob_cases([-1]), "codes must be at least 0"),
        (lambda level: lg.blob_cases(np.ones(256, bool)), "codes must hold whole numbers"),
        (lambda level: lg.AutotileTable().cases(np.uint8([16])), "codes must be at most 15"),
        (lambda level: lg.neighbour_codes([["#", "."]]), "mask must hold numbers"),
        (lambda level: lg.neighbour_codes([[np.nan]]), "mask must hold truth values"),
        (lambda level: lg.find_regions([[None]]), "walkable must hold numbers"),
        (lambda level: lg.find_regions([[1, 1]], [[0], [0]]), "heights.*transposed"),
        (lambda level: LOOKS.picture(np.array([[1.5]])), "ids must hold whole numbers"),
        (lambda level: LOOKS.picture(np.array([[-1]])), "ids must be at least 0"),
        (lambda level: LOOKS.codes(np.array([[60000]])), "ids must be at most"),
        (lambda level: LOOKS.sprites(level.ids), "ids must be a 2D array"),
        (
            lambda level: LOOKS.picture(level.ids[0], known=np.ones((1, 40), bool)),
            "known must have the map's",
        ),
        (lambda level: LOOKS.picture(level.ids[0], 0, 10**30), "top must be"),
        (lambda level: LOOKS.picture(level.ids[0], 0.5), "left must be a whole number"),
        (lambda level: lg.join_regions(level, 0, "floor", avoid=np.ones((40, 24))), "avoid.*transposed"),
        (lambda level: lg.random_walk(level, 1, 1, 0, 5, "moss", within=(0, 0, 4.5, 4)), "within"),
        (lambda level: lg.furnish_rooms(level, 0, [(1, 2)], "moss", chance=1), "rooms: expected"),
        (lambda level: lg.lay_trail(level, "moss", (3, 3), (-1, 3)), "end: x"),
        (lambda level: lg.add_lakes(level, 0, "water"), "liquid must be a Liquid"),
        (lambda level: lg.add_channels(level, 0, "water"), "liquid must be a Liquid"),
        (lambda level: lg.place_packs(level, "rat", size=(1, 2, 3)), "size: expected"),
        (lambda level: lg.place_packs(level, 7), "name must be a str"),
    ],
)
def test_what_cannot_be_meant_is_refused_by_name_and_changes_nothing(call, message):
    level = two_rooms()
    with pytest.raises((TypeError, ValueError), match=message):
        call(level)
    assert np.array_equal(level.ids, two_rooms().ids)
