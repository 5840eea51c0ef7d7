import json

import pytest

from levelgen import Colour, DataError, Level, Tile, TileRegistry
from levelgen.assets import ASSETS
from levelgen.data.files import MAX_FILE_BYTES


@pytest.fixture
def load(tmp_path):
    def loaded(content, name="tiles.toml", over=()):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return TileRegistry.load(*over, tmp_path / name)

    return loaded


@pytest.mark.parametrize(
    ("flags", "walkable", "opaque"),
    [
        ({}, True, False),
        ({"solid": True}, False, True),
        ({"solid": True, "door": True}, True, True),
        ({"water": True}, False, False),
        ({"water": True, "walkable": True}, True, False),
        ({"air": True}, False, False),
        ({"harm": 1}, False, False),
    ],
)
def test_walking_and_sight_follow_from_the_other_properties(flags, walkable, opaque):
    tile = Tile("t", **flags)
    assert (tile.walkable, tile.opaque) == (walkable, opaque)


@pytest.mark.parametrize("value", ["#f80", "#FF8800", " ff8800", [255, 136, 0]])
def test_the_ways_to_write_a_colour(value):
    assert Colour(value) == (255, 136, 0)
    assert Colour("Dark Green") == (0, 100, 0)


def test_a_mod_gives_only_what_it_changes_and_gets_what_it_meant(load):
    tiles = load(
        '[wall]\nglyph = "X"\n[water]\nsolid = true\n[tree]\nwalkable = true', over=[ASSETS / "tiles.toml"]
    )
    assert (tiles["wall"].glyph, tiles["wall"].autotile, tiles["wall"].solid) == ("X", "", True)
    assert not tiles["water"].walkable
    assert tiles["tree"].walkable
    assert tiles.names == TileRegistry.load().names


def test_a_file_as_notepad_saves_it(load):
    tiles = load('\ufeff["травá"]\r\nglyph = "e\u0301"\r\ndescription =\xa0"草"\r\n')
    assert (tiles["травá"].glyph, tiles["травá"].description) == ("é", "草")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[a]\nglyph = “x”", "not valid TOML.*line 2.*in: glyph = “x”"),
        ("[a]\n# é".encode("cp1252"), "line 2 is not UTF-8"),
        (b"#" * (MAX_FILE_BYTES + 1), "8 MB"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ('glyph = "x"', r"\[name\] heading"),
        ("[a]\nvary = nan", "finite"),
        ('[a]\ntrodden = "b"', "unknown tile 'b'"),
        ("[a]\nsolid = true\nwalkable = true", "both solid and walkable"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_named_with_its_cause(load, content, cause):
    with pytest.raises(DataError, match=f"tiles.toml.*{cause}"):
        load(content)


def test_ml_rogue_lib_s_json(load):
    definitions = [
        {"name": "hull", "solid": True, "autoTile": 1, "resource": "walls", "variants": None},
        {
            "name": "lift",
            "stairsDown": True,
            "movementCost": 0,
            "variants": [{"variant": 1, "spriteX": 4}, {"spriteY": 2}],
        },
        {"Name": "duct", "movementCost": 2},
    ]
    hull, lift, duct = load(json.dumps(definitions), "tiles.json")
    assert (hull.glyph, hull.autotile, hull.walkable) == ("#", "facing", False)
    assert (lift.glyph, lift.move_cost, lift.sprites) == (">", 1, ((0, 2), (4, 0)))
    assert duct.move_cost == 2


def test_a_level_reads_and_writes_by_name():
    level = Level(3, 2, 2, tiles=TileRegistry.load(), fill="air")
    level.set_tile(2, 1, 1, "door")
    assert level.ids.shape == (2, 2, 3)
    assert level.tile_at(2, 1, 1).door
    assert level.walkable(1).tolist() == [[0, 0, 0], [0, 0, 1]] == (~level.transparent(1)).tolist()
    assert level.surface().heights.tolist() == [[0, 0, 0], [0, 0, 1]]
    for arguments, message in (
        ((0, 0, 0, "wal"), "'wall'"),
        ((-1, 0, 0, "wall"), "x"),
        ((0, 0, 2, "wall"), "z"),
    ):
        with pytest.raises(ValueError, match=message):
            level.set_tile(*arguments)


@pytest.mark.parametrize("size", [(0, 1, 1), (8193, 1, 1), (8192, 8192, 5)])
def test_a_level_past_the_limits_is_refused(size):
    with pytest.raises(ValueError, match="width"):
        Level(*size, tiles=TileRegistry.load(), fill="air")


@pytest.mark.parametrize(
    ("corners", "sheet", "cells"),
    [
        ([(384, 120), (24, 0)], None, ((16, 5), (1, 0))),
        ([(16, 0), (48, 32)], None, ((1, 0), (3, 2))),
        ([(384, 0), (0, 768)], "width = 48\nheight = 96", ((8, 0), (0, 8))),
        ([(17, 1), (20, 0)], "width = 16", ((17, 1), (20, 0))),
    ],
)
def test_ml_rogue_sprites_come_in_pixels_or_in_cells(load, tmp_path, corners, sheet, cells):
    if sheet:
        (tmp_path / "sprites.toml").write_text(sheet)
    variants = [{"variant": n, "spriteX": x, "spriteY": y} for n, (x, y) in enumerate(corners)]
    assert load(json.dumps([{"name": "hull", "variants": variants}]), "tiles.json")["hull"].sprites == cells
