"""Tiled and REXPaint files, read back by other people's readers."""

from xml.etree import ElementTree

import numpy as np
import pytest
import pytmx
import tcod.console
import tcod.tileset
from PIL import Image

from levelgen.assets import FONT
from levelgen.catalog import built_in
from levelgen.entities import Spawn
from levelgen.export import as_text, write
from levelgen.recipes.run import generate
from levelgen.tiles import Tile, TileRegistry
from tests.levelgen.export.levels import AWKWARD, FIGURES, drawn, hill, room


def tiled(draft, path):
    write(draft, path)
    return pytmx.TiledMap(str(path))


def layer_of(tiled_map, z, field):
    cells = tiled_map.layers[z].data
    return [
        [tiled_map.get_tile_properties_by_gid(gid)[field] if gid else "air" for gid in row] for row in cells
    ]


@pytest.mark.parametrize(
    "make", [hill, lambda: drawn([" "]), lambda: generate("island", 2), lambda: generate("keep", 2)]
)
def test_tiled_has_a_layer_of_named_tiles_for_each_z(tmp_path, make):
    level = (draft := make()).level
    read = tiled(draft, tmp_path / "a.tmx")
    assert (read.width, read.height, len(list(read.visible_tile_layers))) == (
        level.width,
        level.height,
        level.depth,
    )
    assert [layer_of(read, z, "name") for z in range(level.depth)] == np.array(level.tiles.names)[
        level.ids
    ].tolist()


def test_tiled_has_joined_walls_properties_and_objects(tmp_path):
    read = tiled(room(), tmp_path / "a.tmx")
    assert ["".join(row) for row in layer_of(read, 0, "glyph")] == [
        "┌─────┐",
        "│····>+",
        "│·Ψ·~~│",
        "└─────┘",
    ]
    assert layer_of(read, 0, "walkable")[1] == [False] + [True] * 6
    assert layer_of(read, 0, "move_cost")[2][3:5] == [1, 2]
    objects = [(item.type, item.name, item.x / 10, item.y / 20, item.properties) for item in read.objects]
    assert objects == [
        ("start", "start", 1, 1, {"z": 0}),
        ("entity", "rat", 3, 1, {"z": 0, "group": "pack"}),
        ("entity", "goblin", 1, 2, {"z": 0}),
    ]


def test_the_tileset_image_shows_each_tiles_glyph(tmp_path):
    read, font = tiled(room(), tmp_path / "a b.tmx"), tcod.tileset.load_bdf(FONT)
    for x, y, (source, (left, top, width, height), _) in read.layers[0].tiles():
        with Image.open(source) as image:
            face = np.asarray(image)[top : top + height, left : left + width].sum(axis=-1)
        ink = font[ord(read.get_tile_properties(x, y, 0)["glyph"])][..., 3] > 0
        assert np.array_equal(face == face[ink][0], ink)


def test_awkward_text_stays_text_in_tiled(tmp_path):
    draft = room(
        seed=AWKWARD, tiles=TileRegistry([*built_in().tiles, Tile(AWKWARD, description=AWKWARD, glyph="<")])
    )
    draft.level.set_tile(0, 0, 0, AWKWARD)
    draft.spawns = [Spawn(AWKWARD, 0, 0, 0, AWKWARD)]
    read = tiled(draft, tmp_path / "a&é.tmx")
    tile, spelt = (
        read.get_tile_properties(0, 0, 0),
        '<a b="c">&amp;\' \\x1b[2J\\x00\\x9b\\ud800\\uffff\n日本 é',
    )
    assert (
        read.properties["seed"] == tile["name"] == tile["description"] == list(read.objects)[1].name == spelt
    )
    assert (tmp_path / ElementTree.parse(tmp_path / "a&é.tmx").find(".//image").get("source")).exists()


def rexpaint(draft, folder):
    layers = tcod.console.load_xp(write(draft, folder / "a.xp", figures=FIGURES, overwrite=True)[0])
    page = np.array(tcod.tileset.CHARMAP_CP437)
    return layers, [["".join(map(chr, row)) for row in page[layer.ch]] for layer in layers]


def test_rexpaint_has_the_ground_and_a_clear_layer_of_entities(tmp_path):
    (ground, entities), text = rexpaint(room(), tmp_path)
    assert text[0][:2] == ["┌─────┐", "│····>+"] and text[0][2].startswith("│·¥·")
    assert text[1] == ["       ", " @ R   ", " g     ", "       "]
    assert np.array_equal((entities.bg == (255, 0, 255)).all(axis=-1), entities.ch == ord(" "))
    assert tuple(entities.fg[1, 3]) == (0x12, 0x34, 0x56)
    assert tuple(ground.bg[1, 5]) == built_in().tiles["stairs_down"].bg


def test_rexpaint_keeps_a_wide_level_in_order(tmp_path):
    draft = generate("maze", 1, size=(401, 341))
    draft.spawns, draft.start = [], None
    rows = np.array([list(row) for row in rexpaint(draft, tmp_path)[1][0]])
    assert (rows == np.array([list(row) for row in as_text(draft).split("\n")])).mean() > 0.95


@pytest.mark.parametrize(("glyph", "stand_in"), ["♣♣", "⌂⌂", "◊♦", "╭┌", "āa", "▚▒", "Ж?"])
def test_rexpaint_has_stand_ins_and_never_makes_ground_transparent(tmp_path, glyph, stand_in):
    tiles = built_in().tiles.changed({"floor": {"glyph": glyph, "bg": "#f0f", "vary": 0}})
    (ground, _), text = rexpaint(drawn(["."], tiles=tiles), tmp_path)
    assert text[0] == [stand_in] and tuple(ground.bg[0, 0]) == (255, 1, 255)


def test_every_built_in_glyph_has_a_stand_in(tmp_path):
    for glyph in {glyph for tile in built_in().tiles for glyph in tile.glyph + tile.variants} - {"?"}:
        tiles = TileRegistry([Tile("air"), Tile("floor", glyph=glyph)])
        assert rexpaint(drawn(["."], tiles=tiles), tmp_path)[1][0] != ["?"], glyph
