"""A level as a REXPaint image: the ground on one layer, and the entities on a second."""

import struct
import unicodedata
from collections.abc import Callable
from functools import cache
from gzip import GzipFile
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from levelgen.export.scene import Scene
from levelgen.geometry import Rect

_VERSION = -1
_CELL = np.dtype([("code", "<u4"), ("fg", "u1", 3), ("bg", "u1", 3)])
_TRANSPARENT = 255, 0, 255

#: Python's codec reads the first 32 codes as control characters; on screen they are these pictures.
_CP437 = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼" + bytes(range(32, 256)).decode("cp437").replace("\x7f", "⌂")
#: Each group is a glyph of the code page, then those outside it that it stands in for.
_LOOK_ALIKES = (
    "♦◊◆◇ ¥Ψ¤ τψϒ •●◉ ○◯◎ ▲△∆Δ⋀ ▼▽∇ ■▪□▫ *★☆✶✦ u∪ x×╳ ~∼≃ ßβ ·⋅ '‘’′ \"“”„ "
    "─━┄┈–— │┃┆┊¦ ┌┏╭ ┐┓╮ └┗╰ ┘┛╯ ├┣ ┤┫ ┬┳ ┴┻ ┼╋†‡ /╱ \\╲"
)
_BY_BLOCK = {range(0x2500, 0x2580): "┼", range(0x2580, 0x25A0): "▒", range(0x25A0, 0x2600): "■"}


def xp_file(scene: Scene) -> bytes:
    layers: list[Callable[[Scene, Rect], NDArray[np.void]]] = [_ground, _entities]
    file = BytesIO()
    with GzipFile(fileobj=file, mode="wb", compresslevel=1, mtime=0) as packed:
        packed.write(struct.pack("<2i", _VERSION, len(layers)))
        for layer in layers:
            packed.write(struct.pack("<2i", scene.level.width, scene.level.height))
            for window in scene.columns():
                packed.write(layer(scene, window).tobytes())
    return file.getvalue()


def _ground(scene: Scene, window: Rect) -> NDArray[np.void]:
    """Cells indexed [x, y], which is the file's order."""
    glyphs, fg, bg = scene.ground(window)
    cells = np.empty((window.width, window.height), _CELL)
    cells["code"], cells["fg"], cells["bg"] = _codes(glyphs.T), fg.swapaxes(0, 1), _opaque(bg).swapaxes(0, 1)
    return cells


def _entities(scene: Scene, window: Rect) -> NDArray[np.void]:
    empty = np.array((ord(" "), (0, 0, 0), _TRANSPARENT), _CELL).tobytes()
    cells = np.frombuffer(bytearray(empty * window.width * window.height), _CELL).reshape(window.width, -1)
    x, y, glyphs, colours = scene.marks.within(window)
    # REXPaint hides the whole of a cell whose background is transparent, so a figure needs its own.
    cells["code"][x, y], cells["fg"][x, y], cells["bg"][x, y] = _codes(glyphs), colours, 0
    return cells


def _opaque(colours: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Pure magenta means transparent, so it is moved by one step."""
    red, green, blue = colours[..., 0], colours[..., 1], colours[..., 2]
    green += (red & blue == 255) & (green == 0)
    return colours


def _codes(glyphs: NDArray[np.integer]) -> NDArray[np.int64]:
    table = np.bincount(glyphs.ravel())
    used = np.flatnonzero(table)
    table[used] = [_code(chr(glyph)) for glyph in used.tolist()]
    return table.take(glyphs)


@cache
def _code(glyph: str) -> int:
    """The glyph itself, or else a look-alike, its letter without accents, or a mark of the same family."""
    options = (
        glyph,
        *(group[0] for group in _LOOK_ALIKES.split() if glyph in group),
        unicodedata.normalize("NFKD", glyph)[0].strip() or "?",
        *(stand_in for block, stand_in in _BY_BLOCK.items() if ord(glyph) in block),
    )
    return next((_CP437.index(option) for option in options if option in _CP437), ord("?"))
