from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from tcod.console import Console

from levelgen import export, generate, read_level
from levelgen.data.faults import DataError
from levelgen.geometry import Rect
from levelgen.looks import Looks
from levelgen.sprite_sheets import SpriteSheet
from riverdelve.content.folders import DataFolder
from riverdelve.content.load import load_content
from riverdelve.content.mod_text import ModText
from riverdelve.content.sheet_checks import sheet_faults
from riverdelve.ui.app import App
from riverdelve.ui.play.camera import Camera
from riverdelve.ui.play.sprite_canvas import SpriteCanvas
from tests.drivers.memory_window import MemoryWindow

MAGENTA, BEHIND = (255, 0, 255), (10, 20, 30)
SHEETS = """
image = "main.png"
margin = 1
spacing = 2
transparent = "#ff00ff"

[sheets.more]
image = "more.png"
spacing = 1
"""
TILES = """
[floor]
sprites = [[2, 1]]
bg = [10, 20, 30]
vary = 0
[door]
sprites = [[2, 1]]
[wall]
sheet = "more"
sprites = [[1, 1]]
"""
SPRITES = np.random.default_rng(1).integers(0, 255, (2, 2, 3, 16, 16, 3), np.uint8)
SPRITES[0, :, :, :4] = MAGENTA


@pytest.fixture
def mod(tmp_path):
    folder = tmp_path / "mod"
    folder.mkdir()
    for name, sprites, margin, gap in (("main", SPRITES[0], 1, 2), ("more", SPRITES[1], 0, 1)):
        image = Image.new("RGB", (2 * margin + 48 + 2 * gap, 2 * margin + 32 + gap), "red")
        for row, column in np.ndindex(2, 3):
            corner = margin + column * (16 + gap), margin + row * (16 + gap)
            image.paste(Image.fromarray(sprites[row, column]), corner)
        image.save(folder / f"{name}.png")
    (folder / "sprites.toml").write_text(SHEETS)
    (folder / "tiles.toml").write_text(TILES)
    (folder / "entities.toml").write_text("[rat]\nsprite = [0, 0]")
    return folder


def test_sheets_reach_the_window_pixel_for_pixel(mod, tmp_path):
    content, window, camera, console = load_content([mod]), MemoryWindow(8, 1), Camera(), Console(8, 1)
    window.configure(None, 1, False)
    app, tiles = App(content, DataFolder(tmp_path), "default", window=window), content.catalog.tiles
    ids = np.array([[tiles.id_of(name) for name in ("floor", "wall", "wall", "water", "floor")]], np.uint16)
    area = Rect(0, 0, 5, 1)
    canvas = SpriteCanvas(app, tiles, area, ids, None, app.sprites)
    canvas.figures([(2, 0)], [content.book.blueprints["rat"]])
    camera.follow(Rect(0, 0, 8, 1), (0, 0), area, window.grid_size(Rect(0, 0, 8, 1), app.sprites.atlas))
    canvas.show(console, camera)
    window.present(console)
    floor, wall, rat, water, _ = np.hsplit(window.rgb[2:18], 5)
    assert (floor[:4] == BEHIND).all()
    assert np.array_equal(floor[4:], SPRITES[0, 1, 2, 4:])
    assert np.array_equal(wall, SPRITES[1, 1, 1])
    assert np.array_equal(rat[4:], SPRITES[0, 0, 0, 4:])
    assert np.abs(rat[:4] - 0.8 * wall[:4]).max() <= 1  # the ground shows through, a little darker
    assert water.std(axis=(0, 1)).max() > 5  # its glyph


def test_tiled_gets_the_same_sheets_and_settings(mod, tmp_path):
    content = load_content([mod])
    draft = generate("buds", 1, size=(40, 30), catalog=content.catalog)
    looks = Looks(draft.level.tiles, draft.catalog.autotiles, sheets=content.sheets)
    export.write(draft, tmp_path / "a.tmx", looks=looks)
    root = ElementTree.parse(tmp_path / "a.tmx").getroot()
    found = {
        (
            own.get("name"),
            own.get("margin"),
            own.get("spacing"),
            own.find("image").get("trans"),
            own.find("tile").get("type"),
            own.find("tile").get("id"),
        )
        for own in root.findall("tileset")[1:]
    }
    main = "sprites", "1", "2", "ff00ff"
    assert found == {(*main, "floor", "5"), (*main, "door", "5"), ("more", "0", "1", None, "wall", "4")}
    assert (root.get("tilewidth"), root.get("tileheight")) == ("16", "16")
    assert (tmp_path / "a.sprites1.png").read_bytes() == (mod / "main.png").read_bytes()
    back = read_level(tmp_path / "a.tmx")
    names = [np.array(own.level.tiles.names)[own.level.ids] for own in (back, draft)]
    assert np.array_equal(*names)
    assert back.spawns == draft.spawns


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("sprites", "spacing = 2", "", "the image is 54 pixels wide"),
        ("sprites", "spacing = 1", "spacing = 3", "sheets.more"),
        ("tiles", "[1, 1]", "[3, 1]", "[3, 1] is off the sheet, which is 3x2"),
        ("tiles", '"more"', '"mor"', "did you mean 'more'"),
    ],
)
def test_check_names_what_does_not_fit(mod, file, old, new, fault):
    assert not list(sheet_faults(load_content([mod]), ModText([mod])))
    path = mod / f"{file}.toml"
    path.write_text(path.read_text().replace(old, new))
    assert fault in "\n".join(map(str, sheet_faults(load_content([mod]), ModText([mod])))).replace(
        "Did", "did"
    )


@pytest.mark.parametrize("size", [(8, 8), (9000, 16), None])
def test_a_sheet_that_cannot_be_used_is_refused(mod, size):
    if size:
        Image.new("RGB", size).save(mod / "more.png")
    else:
        (mod / "more.png").write_bytes((mod / "more.png").read_bytes()[:200])
    with pytest.raises(DataError, match=r"sheets\.more"):
        load_content([mod])


def test_an_image_that_asks_for_too_much_memory_is_named(monkeypatch):
    monkeypatch.setattr(Image, "open", lambda *_, **__: bytes(2**62))
    with pytest.raises(ValueError, match=r"'huge\.png' is not a readable PNG: it is damaged, or too large"):
        SpriteSheet(image="huge.png").pixels()
