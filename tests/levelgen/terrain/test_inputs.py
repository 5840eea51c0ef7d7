"""Narrow numbers do not wrap, and mistakes are named before the level is touched."""

import numpy as np
import pytest

from levelgen.level import Level
from levelgen.terrain.bands import Band
from levelgen.terrain.cliffs import cut_cliffs
from levelgen.terrain.generators import generate_island, generate_overworld
from levelgen.terrain.miniworld import mini_world
from levelgen.terrain.perlin import PerlinConfig, perlin_grid
from levelgen.terrain.zones import Zone, raise_hills
from levelgen.tiles import TileRegistry

CONFIG, TILES = PerlinConfig(2, 2, 3, seed=1), TileRegistry.load()
GRASS = [Band("grass")]


def air():
    return Level(40, 30, 2, tiles=TILES, fill="air")


def test_narrow_sizes_and_places_do_not_wrap():
    byte = np.uint8(200)
    narrow = perlin_grid(CONFIG, byte, byte, x=byte, y=np.int8(-100), z=byte, scale=byte)
    assert np.array_equal(narrow, perlin_grid(CONFIG, 200, 200, x=200, y=-100, z=200, scale=200))
    assert np.array_equal(mini_world(byte, byte, seed=1).pixels, mini_world(200, 200, seed=1).pixels)


def test_narrow_shares_do_not_wrap():
    narrow, plain = air(), air()
    for level, share in ((narrow, np.uint8(200)), (plain, 200)):
        raise_hills(level, CONFIG, [Zone("grass", share=share), Zone("hill", share=share)])
    assert np.array_equal(narrow.ids, plain.ids)


def test_a_grid_of_several_strips_has_no_seams():
    wide = perlin_grid(CONFIG, 2500, 37, scale=7)
    for x in (1030, 2070):
        assert perlin_grid(CONFIG, 21, 30, x=x, y=7, scale=7).tobytes() == wide[7:, x : x + 21].tobytes()


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("progress", lambda level: generate_overworld(level, 0, CONFIG, GRASS, progress=True)),
        ("progress", lambda level: generate_island(level, 0, CONFIG, GRASS, GRASS, progress="yes")),
        ("zones", lambda level: raise_hills(level, CONFIG, Zone("grass"))),
        ("zones", lambda level: raise_hills(level, CONFIG, iter([Zone("grass")]))),
        ("level", lambda level: cut_cliffs(level.ids, "cliff")),
    ],
)
def test_mistakes_are_named(name, call):
    level = air()
    with pytest.raises(TypeError, match=f"^{name} must"):
        call(level)
    assert np.array_equal(level.ids, air().ids)
