"""Files as people make them. Those in data/levels/tiled were saved by Tiled 1.8."""

import gzip
import json
import shutil
import struct
from pathlib import Path

import pytest
import tcod.console

from levelgen import (
    Catalog,
    DataError,
    GenerationError,
    Level,
    Spawn,
    as_vault,
    draw_vault,
    generate,
    read_level,
)
from levelgen.export import write
from tests.levelgen.export.levels import hill, room

TILED = Path(__file__).parents[2] / "data" / "levels" / "tiled"
SYMBOLS = {"wall": "#", "floor": ".", "door": "+", "slime": "~", "air": " ", "water": "w"}
HALL = ["#######", "#..~..+", "#.....#", "#######"]
CLEAR = 255, 0, 255


def sketch(level):
    return ["".join(SYMBOLS[level.tiles[tile].name] for tile in row) for row in level.ids[0]]


def edited(folder, name, old, new):
    """A copy of the Tiled files, with one change; gives the map."""
    shutil.copytree(TILED, folder, dirs_exist_ok=True)
    text = (folder / name).read_text()
    assert old in text
    (folder / name).write_text(text.replace(old, new))
    return folder / (name if name.endswith(".tmx") else "csv.tmx")


def painted(path, *layers):
    """White on black, by tcod's writer. A space is left transparent."""
    consoles = [tcod.console.Console(len(layers[0][0]), len(layers[0])) for _ in layers]
    for console, rows in zip(consoles, layers, strict=True):
        console.ch[:] = [list(row.encode("cp437")) for row in rows]
        console.bg[console.ch == ord(" ")] = CLEAR
    tcod.console.save_xp(path, consoles)
    return path


@pytest.mark.parametrize("name", ["csv", "xml", "base64", "zlib", "gzip", "zstd", "infinite"])
def test_tiled_s_encodings_flips_layers_and_objects(name):
    read = read_level(TILED / f"{name}.tmx")
    assert (sketch(read.level), read.start) == (HALL, (1, 1, 0))
    assert read.spawns == [Spawn("rat", 2, 2, 0), Spawn("goblin", 5, 1, 0, "guards")]
    slime = read.level.tiles["slime"]
    assert (slime.move_cost, slime.fg, slime.description) == (3, (16, 32, 48), "Green\nand wet.")


def test_tiled_1_9_s_class_and_a_property_that_changes_a_known_tile(tmp_path):
    solid = '<tile id="1" class="floor"><properties><property name="solid" value="true"/></properties></tile>'
    read = read_level(edited(tmp_path, "sheet.tsx", '<tile id="1" type="floor"/>', solid))
    assert sketch(read.level) == HALL and not read.level.tiles["floor"].walkable


def test_legends_name_what_the_file_does_not(tmp_path):
    path = edited(tmp_path, "sheet.tsx", ' type="Wall"', "")
    read = read_level(path, legend={"sheet:0": "wall", "slime": "water"}, entities={"rat": "bat"})
    assert (sketch(read.level)[1], read.spawns[0].name) == ("#..w..+", "bat")


def test_our_own_layers_count_though_they_are_hidden(tmp_path):
    path, _ = write(hill(), tmp_path / "a.tmx")
    path.write_bytes(path.read_bytes().replace(b'name="z2"', b'name="z2" visible="0"'))
    assert (read_level(path).level.ids == hill().level.ids).all()


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("sheet.tsx", ' type="Wall"', "", "at 0,0: the tile 'sheet:0' has no class"),
        ("sheet.tsx", '"floor"', '"flor"', "at 1,1: unknown tile 'flor'; did you mean 'floor'"),
        ("sheet.tsx", 'value="3"', 'value="0"', "'slime'.*move_cost"),
        ("csv.tmx", "sheet.tsx", "gone.tsx", "tileset 'gone.tsx': cannot be read"),
        ("csv.tmx", "1,0,0,4,", "1,0,4,", "layer 'Walls': it has 27 tiles, but 7x4 needs 28"),
        ("csv.tmx", "1,0,0,4,", "1,0,0,-4,", "layer 'Walls': a tile's id"),
        ("csv.tmx", "orthogonal", "hexagonal", "hexagonal"),
        ("csv.tmx", 'width="7"', 'width="70000"', "width must be at most"),
        ("csv.tmx", 'x="80"', 'x="800"', "'goblin' is at 50,1,0, outside"),
        ("csv.tmx", "</map>", "", "not valid XML"),
        ("zlib.tmx", 'width="7"', 'width="2"', "holds more than 32 bytes"),
        ("zlib.tmx", '"zlib"', '"zstd"', "damaged"),
    ],
)
def test_a_fault_in_a_tiled_map_is_named(tmp_path, name, old, new, message):
    with pytest.raises(DataError, match=rf"\.tmx: .*{message}"):
        read_level(edited(tmp_path, name, old, new))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format is 2"),
        ({"width": 8}, "1 layers of 4 rows of 8"),
        ({"tiles": [[[0] * 7] * 3 + [[-1] * 7]]}, "no tile for -1 at 0,3"),
        ({"tiles": [[[0.5] * 7] * 4]}, "tiles"),
        ({"start": [9, 0, 0]}, "'start' is at 9,0,0"),
        ({"entities": [{"name": "rat"}]}, "the entity .*rat"),
        ({"tilesets": []}, "save it as .tmx"),
    ],
)
def test_a_fault_in_json_is_named(tmp_path, change, message):
    (path,) = write(room(), tmp_path / "a.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change), encoding="utf-8-sig")
    with pytest.raises(DataError, match=f"a.json: .*{message}"):
        read_level(path)


def test_a_drawing_from_rexpaint(tmp_path):
    path = painted(tmp_path / "a.xp", ["┌───┐ ", "│.r.# ", "└───┘ "], ["      ", " @ ~+ ", "      "])
    read = read_level(path)
    assert (sketch(read.level), read.start) == (["##### ", "#..w+ ", "##### "], (1, 1, 0))
    assert read.spawns == [Spawn("vermin", 2, 1, 0)]
    told = read_level(path, legend={"~": "floor"}, entities={"r": "ogre"})
    assert (sketch(told.level)[1], told.spawns[0].name) == ("#...+ ", "ogre")
    path.write_bytes(gzip.compress(gzip.decompress(path.read_bytes())[4:]))  # before it had versions
    assert sketch(read_level(path).level) == sketch(read.level)


def test_a_fault_in_a_rexpaint_image_is_named(tmp_path):
    path = painted(tmp_path / "a.xp", ["#Ç"])
    with pytest.raises(DataError, match=r"a\.xp: layer 1 at 1,0: no tile or entity has the glyph 'Ç'"):
        read_level(path)
    for content, message in (
        (path.read_bytes()[:-12], "cut short"),
        (gzip.compress(struct.pack("<4i", -1, 1, 50, 50)), "cut short"),
        (b"text", "not a REXPaint image"),
    ):
        path.write_bytes(content)
        with pytest.raises(DataError, match=message):
            read_level(path)


def test_a_file_is_a_recipe_though_it_has_no_stairs_or_start(tmp_path):
    draft = generate(str(TILED / "zlib.tmx"), 1)
    assert (sketch(draft.level), draft.start, len(draft.spawns)) == (HALL, (1, 1, 0), 2)
    draft = generate(str(painted(tmp_path / "a.xp", [".#... "])), 1)
    assert (sketch(draft.level), draft.start) == ([".#...#"], (3, 0, 0))


def test_a_mod_s_recipe_loads_a_file_beside_it_and_goes_on(tmp_path):
    (recipes := tmp_path / "recipes").mkdir()
    painted(recipes / "hall.xp", ["######", "#....#", "######"])
    (recipes / "hall.toml").write_text('[[steps]]\ndo = "load"\nfile = "hall.xp"\n[[steps]]\ndo = "stairs"')
    catalog = Catalog.load(tmp_path)
    draft = generate("hall", 1, size=(6, 3), catalog=catalog)
    assert draft.level.having("stairs_down", 0).sum() == 1 and draft.level.walkable(0).sum() == 4
    with pytest.raises(GenerationError, match=r"hall.xp needs size = \[6, 3\]"):
        generate("hall", 1, size=(5, 3), catalog=catalog)


def test_a_file_as_a_vault(tmp_path):
    vault = as_vault(read_level(painted(tmp_path / "a.xp", ["     ", " ##+ ", " ~r  "])), "den")
    level = Level.from_text("....\n....\n...#")
    assert [spawn[:3] for spawn in draw_vault(level, 1, 1, 0, vault)] == [("vermin", 2, 2)]
    assert sketch(level) == ["....", ".##+", ".w.#"]
    with pytest.raises(ValueError, match="3 layers"):
        as_vault(hill())


def test_a_mod_s_vaults_may_be_such_files_and_toml_adds_to_them(tmp_path):
    (vaults := tmp_path / "vaults").mkdir()
    painted(vaults / "den.xp", ["###", "#r+", "###"])
    (vaults / "more.toml").write_text('[den]\ntags = ["mine"]')
    den = Catalog.load(tmp_path).vaults["den"]
    assert (den.tags, list(den.entities.values()), den.rows[0]) == (("mine",), ["vermin"], "###")
    shutil.copytree(TILED, vaults, ignore=shutil.ignore_patterns("[!c]*.tmx"), dirs_exist_ok=True)
    with pytest.raises(DataError, match=r"csv\.tmx.*unknown tile 'slime'"):
        Catalog.load(tmp_path)
