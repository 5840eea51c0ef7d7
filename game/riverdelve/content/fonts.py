"""Reading a player's font: a CP437 sheet, a BDF, or a TTF or OTF."""

import codecs
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from levelgen.data.faults import printable
from levelgen.fonts import JOINING, Font, Rgba, bundled_font, inked, resized

_OUTLINES = b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOFF"
_EM = 17  # pixels, which gives most outline fonts a cell near the bundled font's
_CELL_SIDES = range(4, 129)
_LARGEST_FILE = 64 * 2**20
_MAGENTA = 255, 0, 255
_NO_CHARACTER = "\U0010fffe"
_PLAINER = {"invalid pixel size": "it has bitmaps and no outlines; use it as a BDF"}  # FreeType's words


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
        cause = _PLAINER.get(str(error), error)
        raise ValueError(f"{path} cannot be used as a font: {cause}") from None


def _checked_cell(width: int, height: int) -> tuple[int, int]:
    if width not in _CELL_SIDES or height not in _CELL_SIDES:
        raise ValueError(f"its glyphs are {width}x{height} pixels, and each side must be 4 to 128")
    return width, height


def _bdf_font(path: Path, data: bytes) -> Font:
    from tcod.tileset import load_bdf

    box = re.search(rb"^FONTBOUNDINGBOX +(\d+) +(\d+)", data, re.MULTILINE)
    if not box or b"ENDFONT" not in data:
        raise ValueError("this BDF file is incomplete")
    cell = _checked_cell(int(box[1]), int(box[2]))
    # tcod reads on past the end of the file for as long as a count tells it to.
    counts = re.findall(rb"^\s*(?:STARTPROPERTIES|CHARS|BBX\s+\S+)\s+(-?\d+)", data, re.MULTILINE)
    lines = data.count(b"\n")
    if wrong := [count for count in map(float, counts) if not 0 <= count <= lines]:
        raise ValueError(
            f"this BDF file is damaged: it cannot hold the {wrong[0]:.0f} entries that it counts"
        )
    log = logging.getLogger("tcod")  # which would print the error too
    was_disabled, log.disabled = log.disabled, True
    try:
        tileset = load_bdf(path)
    except RuntimeError as error:
        cause = printable(str(error).partition("\n")[2][:80])
        raise ValueError(f"this BDF file is damaged: {cause[:1].lower()}{cause[1:]}") from None
    finally:
        log.disabled = was_disabled
    places = _places_in(data)

    def draw(code: int) -> Rgba | None:
        place = places.get(code, code if code > 255 else None) if places else code
        return inked(tileset[place][..., 3]) if place is not None and place in tileset else None

    return Font(cell, draw)


def _places_in(bdf: bytes) -> dict[int, int] | None:
    """Where each code point is, in a font that is in a code page of one byte. None for any other."""
    from tcod.tileset import CHARMAP_CP437

    found = (
        re.search(rb'^CHARSET_%b +"?([\w.-]+)' % field, bdf, re.MULTILINE)
        for field in (b"REGISTRY", b"ENCODING")
    )
    registry, encoding = (match[1].decode() if match else "" for match in found)
    for name in (f"{registry}-{encoding}", encoding):  # as in KOI8-R, and Microsoft-CP1251
        with suppress(LookupError, UnicodeError):
            if codecs.lookup(name).name == "cp437":  # which has pictures where the codec has controls
                return {code: place for place, code in enumerate(CHARMAP_CP437)}
            page = bytes(range(256)).decode(name, "replace")
            if len(page) == 256 and page[65] == "A" and set(page[128:]) != {"\ufffd"}:
                return {ord(char): place for place, char in enumerate(page) if char != "\ufffd"}
    return None


def _sheet_font(data: bytes) -> Font:
    """tcod cuts it up and finds what is behind. It reads only PNG, so Pillow first converts a BMP."""
    from PIL import Image, UnidentifiedImageError
    from tcod.tileset import CHARMAP_CP437, load_tilesheet

    try:
        image = Image.open(BytesIO(data), formats=["PNG", "BMP", "GIF"])
    except (UnidentifiedImageError, Image.DecompressionBombError):
        raise ValueError("it is not a sheet of 16x16 glyphs (PNG or BMP), a BDF, a TTF or an OTF") from None
    if image.width % 16 or image.height % 16:
        raise ValueError(f"{image.width}x{image.height} pixels do not divide into 16x16 glyphs")
    width, height = _checked_cell(image.width // 16, image.height // 16)
    with TemporaryDirectory() as folder:
        image.convert("RGBA").save(sheet := Path(folder, "sheet.png"), compress_level=0)
        tileset = load_tilesheet(sheet, 16, 16, CHARMAP_CP437)
    codes = [code for code in CHARMAP_CP437 if code in tileset]
    glyphs = np.array([tileset[code] for code in codes])
    # tcod takes the colour behind from the first glyph, and so misses it where that one is drawn on.
    glyphs[(glyphs[..., :3] == _MAGENTA).all(axis=-1)] = 0
    if glyphs[..., 3].all():
        glyphs[..., 3], glyphs[..., :3] = glyphs[..., :3].max(axis=-1), 255
    elif not glyphs[..., 3].any():
        raise ValueError("no glyph shows: they must be light, with magenta, black or nothing behind")
    elif not glyphs[glyphs[..., 3] > 0][:, :3].any():  # black ink, which no colour would tint
        glyphs[..., :3] = 255
    return Font((width, height), dict(zip(codes, glyphs, strict=True)).get)


def _outline_font(data: bytes, times: int) -> Font:
    """FreeType draws it, a glyph at a time.

    tcod's loader shrinks every letter until the font's widest glyph fits the cell. Given a wider cell, it
    draws them all at once, in hundreds of megabytes when zoomed. A damaged file can crash it.
    """
    from PIL import Image, ImageDraw, ImageFont

    usual, face = (ImageFont.truetype(BytesIO(data), _EM * scale) for scale in (1, times))
    ascent, descent = usual.getmetrics()
    ascent = max(ascent, -int(usual.getbbox("Ö", anchor="ms")[1]))  # some leave no room for its dots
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
