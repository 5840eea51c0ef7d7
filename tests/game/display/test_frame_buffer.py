import numpy as np
import pytest
from tcod.console import Console

from levelgen.fonts import bundled_font
from riverdelve.display.window.frame_buffer import FrameBuffer
from riverdelve.display.window.tiles import FontTiles


def picture(text, tiles, **colours):
    console, canvas = Console(len(text), 1), FrameBuffer(len(text), 1, tiles)
    console.print(0, 0, text, **colours)
    canvas.draw(console)
    return canvas.pixels.view(np.uint8).reshape(*canvas.pixels.shape, 4)[..., :3]


def test_only_the_changed_part_is_drawn():
    console, canvas, fresh = Console(9, 5), FrameBuffer(9, 5, FontTiles()), FrameBuffer(9, 5, FontTiles())
    assert canvas.draw(console) == (0, 0, 90, 100)
    assert canvas.draw(console) is None
    console.print(2, 1, "ab\nc", fg=(1, 2, 3), bg=(4, 5, 6))
    assert canvas.draw(console) == (20, 20, 20, 40)
    fresh.draw(console)
    assert np.array_equal(canvas.pixels, fresh.pixels)


def test_what_cannot_be_drawn_is_a_question_mark():
    assert np.array_equal(picture("漢" + chr(0xF0000), FontTiles()), picture("??", FontTiles()))
    console = Console(2, 1)
    console.ch[0] = -1, 2**31 - 1
    assert FrameBuffer(2, 1, FontTiles()).draw(console)


@pytest.mark.parametrize("cell", [(10, 20), (12, 12), (16, 16), (8, 16), (24, 24), (32, 32), (48, 48)])
def test_text_keeps_its_strokes_and_lines_join_in_any_cell(cell):
    tiles = FontTiles(bundled_font().fitted(cell))
    letters = [picture(chr(code), tiles) for code in range(33, 127)]
    assert len({letter.tobytes() for letter in letters}) == len(letters)
    assert min(letter.max() for letter in letters) > 128
    assert picture("──", tiles).max(axis=(0, 2)).min() > 128
