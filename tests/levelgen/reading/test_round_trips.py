"""What we write comes back whole."""

import gzip
import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from levelgen import Level, Spawn, Tile, TileRegistry, generate, read_level
from levelgen.catalog import built_in
from levelgen.export import SUFFIXES, as_text, write
from tests.levelgen.export.levels import AWKWARD, room

READABLE = ".json", ".tmx", ".xp"
FIRST_RELEASE = Path(__file__).parents[2] / "data" / "levels" / "format-1"
generated = cache(generate)


def cells(level):
    return np.array(level.tiles.names)[level.ids].tolist()


def used_tiles(level):
    return {level.tiles[tile].name: level.tiles[tile] for tile in np.unique(level.ids)}


def back(draft, path, **options):
    return read_level(write(draft, path)[0], **options)


@pytest.mark.parametrize("suffix", READABLE)
@pytest.mark.parametrize("recipe", sorted(built_in().recipes))
def test_every_built_in_recipe_comes_back(tmp_path, recipe, suffix):
    draft = generated(recipe, 5)
    read = back(draft, tmp_path / f"a{suffix}")
    assert np.array_equal(read.level.ids, draft.level.ids)
    assert used_tiles(read.level) == used_tiles(draft.level)
    for field in ("seed", "start", "spawns", "rooms", "at", "lod"):
        assert getattr(read, field) == getattr(draft, field), field
    for field in ("name", "outdoors", "ambient"):
        assert getattr(read.recipe, field) == getattr(draft.recipe, field), field
    assert as_text(read) == as_text(draft)


@pytest.mark.parametrize("suffix", READABLE)
def test_a_plain_level_keeps_its_own_tiles_though_ours_have_their_names(tmp_path, suffix):
    tiles = TileRegistry(
        [
            Tile("wall", solid=True, opaque=False),
            Tile("sky", air=True),
            Tile("mist", air=True, glyph="%"),
            Tile("1", move_cost=3, light="red", light_radius=2.5, sprites=((1, 2), (3, 4)), vary=0),
            Tile("hedge", solid=True, autotile="fence", glyph="h", description="[[Tall]]"),
        ]
    )
    level = Level.from_array([[[0, 3, 4, 4]], [[1, 2, 1, 0]]], tiles=tiles)
    read = back(level, tmp_path / f"a{suffix}")
    assert (cells(read.level), used_tiles(read.level)) == (cells(level), used_tiles(level))
    assert (read.start, read.spawns) == (None, [])
    assert np.array_equal(read_level(tmp_path / f"a{suffix}", tiles=tiles).level.ids, level.ids)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_plain_level_can_be_written_in_every_format(tmp_path, suffix):
    assert write(Level.from_text("##\n.+"), tmp_path / f"a{suffix}")[0].stat().st_size


SEEDS = [0, -7, "7", "007", "", " a\xa0b\r\n", "e\u0301", AWKWARD, 2**53 + 1, -(2**64), str(2**60), 7**6000]


@pytest.mark.parametrize("suffix", READABLE)
@pytest.mark.parametrize("seed", SEEDS, ids=range(len(SEEDS)))
def test_any_seed_comes_back_as_it_was(tmp_path, seed, suffix):
    assert back(room(seed=seed), tmp_path / f"a{suffix}").seed == seed


@pytest.mark.parametrize("seed", [2**53 - 1, 2**53 + 1, -(2**53) - 1, 7**6000], ids=range(4))
def test_a_reader_whose_numbers_are_doubles_gets_a_seed_for_the_same_level(tmp_path, seed):
    draft = generate("walk", seed, size=(20, 12))
    found = json.loads(write(draft, tmp_path / "a.json")[0].read_text(), parse_int=float)["seed"]
    again = generate("walk", found if isinstance(found, str) else int(found), size=(20, 12))
    assert np.array_equal(again.level.ids, draft.level.ids)
    assert write(draft, tmp_path / "a.gif")


def test_the_first_release_s_exports_agree_with_one_another_and_with_their_contents():
    for name, seed in (("keep", 2**60 + 1), ("island", "otter")):
        document = json.loads((FIRST_RELEASE / f"{name}.json").read_text())
        names = np.array([tile["name"] for tile in document["legend"]])[document["tiles"]].tolist()
        for suffix in (".json", ".tmx"):
            read = read_level(FIRST_RELEASE / f"{name}{suffix}")
            assert (cells(read.level), read.seed, read.recipe.name) == (names, seed, name)
            assert list(read.start) == document["start"]
            assert read.spawns == [Spawn(**entity) for entity in document["entities"]]
            assert read.level.tiles["wall"] == built_in().tiles["wall"]  # its joins were not in the file


def test_the_first_release_s_rexpaint_image_is_read_by_its_glyphs_and_colours():
    whole, read = (read_level(FIRST_RELEASE / name) for name in ("keep.json", "keep.xp"))
    assert (cells(read.level), read.start) == (cells(whole.level), whole.start)
    assert {spawn[:4] for spawn in read.spawns} == {spawn[:4] for spawn in whole.spawns} != set()


def test_a_rexpaint_export_still_reads_once_an_editor_has_saved_it(tmp_path):
    draft = generated("ruins", 5)
    (path,) = write(draft, tmp_path / "a.xp", figures=built_in().figures)
    image = gzip.decompress(path.read_bytes())
    assert len(image) == 8 + 2 * (8 + 10 * draft.level.ids.size)  # the note adds nothing to the image
    path.write_bytes(gzip.compress(image))
    read = read_level(path)
    assert (cells(read.level), read.start, read.seed) == (cells(draft.level), draft.start, "")
