"""A level as a picture."""

from io import BytesIO
from math import isqrt
from typing import TYPE_CHECKING

import numpy as np

from levelgen.arrays import RgbArray
from levelgen.export.font import CELL_WIDTH, draw_dots, draw_glyphs
from levelgen.export.scene import Figures, Scene
from levelgen.level import Level
from levelgen.looks import Looks
from levelgen.recipes.draft import Draft

if TYPE_CHECKING:
    from PIL.Image import Image

_GLYPH_PIXELS = 2**24  # the largest picture that is drawn in glyphs
_DOT_PIXELS = 2**21  # beyond that, cells are squares that fill about this many pixels
_LONGEST_SIDE = 2**15  # many viewers open nothing longer


def as_image(draft: Draft | Level, *, figures: Figures | None = None, looks: Looks | None = None) -> "Image":
    """The level's own painting if it has one; else glyphs, or squares of colour if it is large."""
    return picture(Scene(draft, figures, looks))


def picture(scene: Scene) -> "Image":
    if scene.draft.painting:
        return dot_image(scene)
    if fits_glyphs(scene, _GLYPH_PIXELS):
        return glyph_image(scene)
    return enlarged(dot_image(scene), dot_size(scene.level, _DOT_PIXELS))


def _size_in_glyphs(scene: Scene) -> tuple[int, int]:
    width, height = scene.looks.font.cell
    return scene.level.width * width, scene.level.height * height


def fits_glyphs(scene: Scene, pixels: int) -> bool:
    width, height = _size_in_glyphs(scene)
    return width * height <= pixels and max(width, height) <= _LONGEST_SIDE


def dot_size(level: Level, pixels: int) -> int:
    """The side of a cell, at least 1, with which the level fills no more than `pixels`."""
    side = isqrt(pixels // (level.width * level.height))
    return max(1, min(side, _LONGEST_SIDE // max(level.width, level.height), CELL_WIDTH))


def glyph_image(scene: Scene) -> "Image":
    image, font = blank(*_size_in_glyphs(scene)), scene.looks.font
    for window in scene.rows():
        cells, marks = scene.ground(window), scene.marks.within(window)
        cells.glyphs[marks.y, marks.x], cells.fg[marks.y, marks.x] = marks.glyphs, marks.colours
        cells.bg[marks.y, marks.x] //= 3  # so that a figure shows on snow and sand too
        image.paste(from_pixels(draw_glyphs(cells, font)), (0, window.y * font.cell[1]))
    return image


def dot_image(scene: Scene) -> "Image":
    """One pixel a cell."""
    if scene.draft.painting:
        pixels, shape = scene.draft.painting(), (scene.level.height, scene.level.width, 3)
        if pixels.shape != shape or pixels.dtype != np.uint8:
            raise ValueError(f"draft.painting must give uint8{shape}, not {pixels.dtype}{pixels.shape}")
        return from_pixels(pixels)
    image = blank(scene.level.width, scene.level.height)
    for window in scene.rows():
        dots, marks = draw_dots(scene.ground(window)), scene.marks.within(window)
        dots[marks.y, marks.x] = marks.colours
        image.paste(from_pixels(dots), (0, window.y))
    return image


def enlarged(image: "Image", times: int) -> "Image":
    from PIL.Image import Resampling

    return image.resize((image.width * times, image.height * times), Resampling.NEAREST)


def blank(width: int, height: int, colour: tuple[int, int, int] = (0, 0, 0)) -> "Image":
    from PIL import Image

    return Image.new("RGB", (width, height), colour)


def from_pixels(pixels: RgbArray) -> "Image":
    from PIL import Image

    return Image.fromarray(np.ascontiguousarray(pixels))


def png_file(image: "Image") -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=6 if image.width * image.height < 2**20 else 1)
    return file.getvalue()
