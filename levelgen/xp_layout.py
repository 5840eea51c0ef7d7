"""What the writer and the reader of REXPaint files share."""

import gzip
import unicodedata
import zlib
from base64 import b64encode
from functools import cache

import numpy as np

VERSION = -1
CELL = np.dtype([("code", "<u4"), ("fg", "u1", 3), ("bg", "u1", 3)])
TRANSPARENT = 255, 0, 255

#: Python's codec reads the first 32 codes as control characters; on screen they are these pictures.
CP437 = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼" + bytes(range(32, 256)).decode("cp437").replace("\x7f", "⌂")
#: Each group is a glyph of the code page, then those outside it that it stands in for.
_LOOK_ALIKES = (
    "♦◊◆◇ ¥Ψ¤ τψϒ •●◉ ○◯◎ ▲△∆Δ⋀ ▼▽∇ ■▪□▫ *★☆✶✦ u∪ x×╳ ~∼≃ ßβ ·⋅ '‘’′ \"“”„ "
    "─━┄┈–— │┃┆┊¦ ┌┏╭ ┐┓╮ └┗╰ ┘┛╯ ├┣ ┤┫ ┬┳ ┴┻ ┼╋†‡ /╱ \\╲"
)
_BY_BLOCK = {range(0x2500, 0x2580): "┼", range(0x2580, 0x25A0): "▒", range(0x25A0, 0x2600): "■"}

#: A gzip header with a comment. Programs that read the image stop before a second member, or find it empty.
NOTE_START = b"\x1f\x8b\x08\x10\0\0\0\0\0\xff" + b"levelgen:"


def note_member(note: bytes) -> bytes:
    """A gzip member with no contents, whose comment holds `note`."""
    return NOTE_START + b64encode(zlib.compress(note, 1)) + b"\0" + gzip.compress(b"")[10:]


@cache
def cp437_code(glyph: str) -> int:
    """The glyph itself, or else a look-alike, its letter without accents, or a mark of the same family."""
    options = (
        glyph,
        *(group[0] for group in _LOOK_ALIKES.split() if glyph in group),
        unicodedata.normalize("NFKD", glyph)[0].strip() or "?",
        *(stand_in for block, stand_in in _BY_BLOCK.items() if ord(glyph) in block),
    )
    return next((CP437.index(option) for option in options if option in CP437), ord("?"))
