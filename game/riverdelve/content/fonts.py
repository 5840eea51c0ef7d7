"""Reading a player's font: a CP437 sheet, a BDF, or a TTF or OTF."""

import re
from collections.abc import Callable
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np

from levelgen.fonts import JOINING, Font, Rgba, bundled_font, inked, resized

_OUTLINES = b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOFF"
_EM = 17  # pixels, which gives most outline fonts a cell near the bundled font's
_CELL_SIDES = range(4, 129)
_LARGEST_FILE = 64 * 2**20
_MAGENTA = 255, 0, 255
_NO_CHARACTER = "\U0010fffe"


class Typeface(NamedTuple):
    """A font; and for outlines, a way to draw them some times larger, as bitmaps cannot be."""

    font: Font
    enlarged: Callable[[int], Font] | None = None


def load_typeface(path: Path | None) -> Typeface:
    """By the file's contents, whatever its suffix. None is the bundled font. A ValueError names the file."""
    if path is None:
        return Typeface(bundled_font())
    path = path.expanduser()
    try:
        if not path.is_file():
            raise ValueError("there is no such file")
        if path.stat().st_size > _LARGEST_FILE:
            raise ValueError(f"it is over {_LARGEST_FILE // 2**20} MB")
        data = path.read_bytes()
        if data.startswith(_OUTLINES):
            enlarged = cache(partial(_outline_font, data))
            return Typeface(enlarged(1), enlarged)
        return Typeface(_bdf_font(path, data) if data.startswith(b"STARTFONT") else _sheet_font(data))
    except (OSError, ValueError, RuntimeError, SyntaxError) as error:
        raise ValueError(f"{path} cannot be used as a font: {error}") from None


def _checked_cell(width: int, height: int) -> tuple[int, int]:
    if width not in _CELL_SIDES or height not in _CELL_SIDES:
        raise ValueError(f"its glyphs are {width}x{height} pixels, and each side must be 4 to 128")
    return width, height


def _bdf_font(path: Path, data: bytes) -> Font:
    from tcod.tileset import load_bdf

    box = re.search(rb"^FONTBOUNDINGBOX +(\d+) +(\d+)", data, re.MULTILINE)
    if not box or b"ENDFONT" not in data:
        raise ValueError("this BDF file is incomplete")
    cell, tileset = _checked_cell(int(box[1]), int(box[2])), load_bdf(path)
    return Font(cell, lambda code: inked(tileset[code][..., 3]) if code in tileset else None)


def _sheet_font(data: bytes) -> Font:
    """Pillow reads it, since many of Dwarf Fortress's sheets are BMP files, which tcod does not."""
    from PIL import Image, UnidentifiedImageError
    from tcod.tileset import CHARMAP_CP437

    try:
        image = Image.open(BytesIO(data), formats=["PNG", "BMP", "GIF"])
    except (UnidentifiedImageError, Image.DecompressionBombError):
        raise ValueError("it is not a sheet of 16x16 glyphs (PNG or BMP), a BDF, a TTF or an OTF") from None
    if image.width % 16 or image.height % 16:
        raise ValueError(f"{image.width}x{image.height} pixels do not divide into 16x16 glyphs")
    width, height = _checked_cell(image.width // 16, image.height // 16)
    pixels = np.array(image.convert("RGBA"))
    pixels[(pixels[..., :3] == _MAGENTA).all(axis=-1)] = 0
    if pixels[..., 3].all():  # black is behind
        pixels = inked(pixels[..., :3].max(axis=-1))
    elif not pixels[pixels[..., 3] > 0][:, :3].any():  # black ink, which no colour would tint
        pixels = inked(pixels[..., 3])
    glyphs = pixels.reshape(16, height, 16, width, 4).swapaxes(1, 2).reshape(256, height, width, 4)
    return Font((width, height), dict(zip(CHARMAP_CP437, glyphs, strict=True)).get)


def _outline_font(data: bytes, times: int) -> Font:
    """FreeType draws it. tcod's loader shrinks every letter until the font's widest glyph fits the cell."""
    from PIL import Image, ImageDraw, ImageFont

    usual, face = (ImageFont.truetype(BytesIO(data), _EM * scale) for scale in (1, times))
    ascent, descent = usual.getmetrics()
    width, height = (side * times for side in _checked_cell(round(usual.getlength("0")), ascent + descent))

    def coverage(char: str) -> Image.Image:
        left, _, right, _ = face.getbbox(char, anchor="ms")
        image = Image.new("L", (max(width, int(2 * max(-left, right)) - 2 * times), height))
        ImageDraw.Draw(image).text((image.width // 2, ascent * times), char, 255, face, anchor="ms")
        return image

    missing, lines = coverage(_NO_CHARACTER).tobytes(), bundled_font()

    def draw(code: int) -> Rgba | None:
        if code in JOINING:  # an outline font's own seldom meet
            return inked(resized(lines.glyph(code)[..., 3].copy(), (width, height)))
        try:
            image = coverage(chr(code))
        except OSError:  # a damaged glyph
            return None
        return None if image.tobytes() == missing else inked(resized(np.asarray(image), (width, height)))

    return Font((width, height), draw)
