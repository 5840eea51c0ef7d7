import numpy as np
import pytest
from PIL import Image
from tcod.console import Console

from riverdelve.display import DisplayError
from riverdelve.display.window.canvas import Canvas
from riverdelve.display.window.tiles import FontTiles, SpriteTiles, load_sprites
from riverdelve.events import sprite_code


def picture(text, tiles, **colours):
    console, canvas = Console(len(text), 1), Canvas(len(text), 1, tiles)
    console.print(0, 0, text, **colours)
    canvas.draw(console)
    return canvas.pixels.view(np.uint8).reshape(*canvas.pixels.shape, 4)[..., :3]


def test_only_the_changed_part_is_drawn():
    console, canvas, fresh = Console(9, 5), Canvas(9, 5, FontTiles()), Canvas(9, 5, FontTiles())
    assert canvas.draw(console) == (0, 0, 90, 100)
    assert canvas.draw(console) is None
    console.print(2, 1, "ab\nc", fg=(1, 2, 3), bg=(4, 5, 6))
    assert canvas.draw(console) == (20, 20, 20, 40)
    fresh.draw(console)
    assert np.array_equal(canvas.pixels, fresh.pixels)


def test_what_cannot_be_drawn_is_a_question_mark():
    assert np.array_equal(picture("漢" + chr(sprite_code(0, 0)), FontTiles()), picture("??", FontTiles()))
    console = Console(2, 1)
    console.ch[0] = -1, 2**31 - 1
    assert Canvas(2, 1, FontTiles()).draw(console)


@pytest.mark.parametrize("cell", [(10, 20), (12, 12), (16, 16), (8, 16), (24, 24), (32, 32), (48, 48)])
def test_text_keeps_its_strokes_and_lines_join_in_any_cell(cell):
    tiles = SpriteTiles(cell, np.zeros((1, 1, 4, 4, 4), np.uint8))
    letters = [picture(chr(code), tiles) for code in range(33, 127)]
    assert len({letter.tobytes() for letter in letters}) == len(letters)
    assert min(letter.max() for letter in letters) > 128
    assert picture("──", tiles).max(axis=(0, 2)).min() > 128


def test_a_sprite_is_tinted_and_shows_the_background_where_it_is_clear(tmp_path):
    sheet = np.zeros((32, 48, 4), np.uint8)
    sheet[16:24, 32:] = 255, 255, 0, 255
    Image.fromarray(sheet).save(tmp_path / "sheet.png")
    tiles = SpriteTiles((16, 16), load_sprites(tmp_path / "sheet.png", 16, 16))
    drawn = picture(chr(sprite_code(2, 1)), tiles, fg=(200, 100, 50), bg=(1, 2, 3))
    assert (drawn[:8] == (200, 100, 0)).all()
    assert (drawn[8:] == (1, 2, 3)).all()


@pytest.mark.parametrize("fault", ["missing", "cut short", "too small", "too large", "no size"])
def test_a_bad_sheet_is_named(tmp_path, fault):
    path = tmp_path / "sheet.png"
    if fault != "missing":
        Image.new("RGB", {"too small": (8, 8), "too large": (9000, 16)}.get(fault, (64, 64))).save(path)
    if fault == "cut short":
        path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(DisplayError, match=r"sheet\.png"):
        load_sprites(path, 0 if fault == "no size" else 16, 16)


def test_a_sprite_off_the_largest_sheet_is_refused():
    with pytest.raises(ValueError, match="column"):
        sprite_code(256, 0)
