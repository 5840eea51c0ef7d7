import hashlib

import numpy as np
import pytest

from levelgen import Biome, Catalog, Countryside, DataError, Landscape, check_rivers, find_regions, generate
from levelgen.catalog import built_in

TILES = built_in().tiles
WORLD = Countryside(2, TILES, varied=True)


def test_land_that_is_not_varied_is_as_in_the_first_release():
    world = Countryside(5, TILES)
    names = np.array([tile.name for tile in TILES])[world.window(-150, -100, 300, 200).ids]
    facts = repr((names.tolist(), tuple(world.journey()))).replace("Settlement", "Place").encode()
    facts += b"".join(array.tobytes() for array in world.landscape.window(10**12, 0, 64, 64, 2))
    assert hashlib.sha256(facts).hexdigest()[:12] == "2c60a4e5a573"


@pytest.mark.parametrize(
    ("seed", "land", "roughness"), [(1, 0.15, 1), (2, 1, 0.1), (3, 0.6, 3), (4, -0.3, 1)]
)
def test_the_rivers_of_varied_land_have_no_fault(seed, land, roughness):
    landscape = Landscape(seed, land=land, roughness=roughness, varied=True)
    for corner in (-50, 10**12):
        for lod in (0, 2, 5, 8, 9, 12, 20):
            assert check_rivers(landscape.window(corner, -corner, 100, 100, lod)) == []
        for level in (1, 7, 15):
            assert check_rivers(landscape.patch(corner, corner, 50, 50, level)) == []


def test_there_are_plains_hills_ranges_and_plateaus():
    areas = WORLD.landscape.window(-640, -640, 1280, 1280, 5).altitude.reshape(80, 16, 80, 16)
    low, high = areas.min(axis=(1, 3)), areas.max(axis=(1, 3))
    relief = np.where(low > 0, high - low, np.nan)
    plains, plateaus = (high < 0.2) & (relief < 0.15), (low > 0.3) & (relief < 0.15)
    hills, ranges = (relief > 0.2) & (high < 0.6), (relief > 0.6) & (high > 1)
    assert min(kind.sum() for kind in (plains, plateaus, hills, ranges)) >= 30


def test_there_are_continents_and_seas():
    sea = WORLD.landscape.window(-150, -150, 300, 300, 9).altitude < 0
    for kind in (sea, ~sea):
        assert find_regions(kind).sizes()[1:].max() * 512**2 > 50_000**2


@pytest.mark.parametrize(("x", "lod"), [(-130, 0), (10**12 + 7, 1), (-33, 6), (5, 10)])
def test_a_window_depends_only_on_seed_and_place(x, lod):
    other = Countryside(2, TILES, varied=True, cache_bytes=0)
    whole, part, cells = (x, -70, 300, 90, lod), (x + 221, -37, 50, 40, lod), np.s_[33:73, 221:271]
    for ours, theirs in zip(WORLD.biome_map(*whole)[:3], other.biome_map(*part)[:3], strict=True):
        assert np.array_equal(ours[cells], theirs)
    assert np.array_equal(WORLD.window(*whole).ids[cells], other.window(*part).ids)
    assert np.array_equal(WORLD.overview(*whole)[cells], other.overview(*part))


def test_every_built_in_biome_occurs_and_gives_its_own_tiles():
    window = -250, -250, 500, 500, 7
    cover, ids, dry = WORLD.biome_map(*window), WORLD.window(*window).ids, ~WORLD.water(*window)
    for index, biome in enumerate(cover.biomes):
        found = {TILES[tile].name for tile in np.unique(ids[dry & (cover.ids == index)])}
        assert found and found <= set(biome.tiles), biome.name


def test_a_mod_adds_a_biome_that_keeps_to_its_limits(tmp_path):
    (tmp_path / "biomes.toml").write_text(
        '[fen]\nheight = [0.02, 0.2]\nground = "moss"\ncolour = "#102030"\nscatter = { bones = 0.25 }\n'
    )
    draft = generate("rivers", 2, size=(300, 300), catalog=Catalog.load(tmp_path))
    window = *draft.at, 300, 300
    cover, altitude = draft.world.biome_map(*window), draft.world.landscape.window(*window).altitude
    fen = cover.ids == len(cover.biomes) - 1
    assert np.array_equal(fen, (altitude >= 0.02) & (altitude <= 0.2))
    assert (cover.colour[(altitude > 0.03) & (altitude < 0.19)] == (16, 32, 48)).all()
    moss, bones = (np.count_nonzero(draft.level.ids[0] == TILES.id_of(name)) for name in ("moss", "bones"))
    assert moss + bones > 0.8 * fen.sum() and bones / (moss + bones) == pytest.approx(0.25, abs=0.02)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("height = [0.5, 0.1]", "0.5 is more than 0.1"),
        ("slope = 3", r"\[fen\] slope"),
        ('ground = "mosss"', "did you mean 'moss'"),
        ("scatter = { moss = 0.7, bones = 0.7 }", "add up to 1.4"),
        ("wetness = [30, 80]", "wetness runs from 0 to 1"),
    ],
)
def test_a_faulty_biome_is_reported(tmp_path, line, message):
    (tmp_path / "biomes.toml").write_text(f"[fen]\n{line}\n")
    with pytest.raises(DataError, match=message):
        Catalog.load(tmp_path)


def test_a_biomes_tiles_can_be_renamed():
    biomes = {"waste": Biome(ground="sand", trees=0.1, tree="cactus")}
    world = Countryside(2, TILES, varied=True, biomes=biomes, tile_names={"cactus": "statue"})
    names = {TILES[tile].name for tile in np.unique(world.window(-200, -200, 400, 400).ids)}
    assert {"sand", "statue"} <= names and not {"cactus", "tree"} & names


@pytest.mark.parametrize("changes", [{"varied": "no"}, {"biomes": {}}, {"biomes": ["meadow"]}])
def test_bad_arguments_are_named(changes):
    with pytest.raises((TypeError, ValueError), match=next(iter(changes))):
        Countryside(1, TILES, **{"varied": True} | changes)
