"""A level as a REXPaint image: the ground on one layer, and the entities on a second."""

import struct
from collections.abc import Callable
from gzip import GzipFile
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from levelgen.export.document import json_file
from levelgen.export.scene import Scene
from levelgen.geometry import Rect
from levelgen.xp_layout import CELL, TRANSPARENT, VERSION, cp437_code, note_member


def xp_file(scene: Scene) -> bytes:
    layers: list[Callable[[Scene, Rect], NDArray[np.void]]] = [_ground, _entities]
    file = BytesIO()
    with GzipFile(fileobj=file, mode="wb", compresslevel=1, mtime=0) as packed:
        packed.write(struct.pack("<2i", VERSION, len(layers)))
        for layer in layers:
            packed.write(struct.pack("<2i", scene.level.width, scene.level.height))
            for window in scene.columns():
                packed.write(layer(scene, window).tobytes())
    return file.getvalue() + note_member(json_file(scene))  # glyphs alone lose heights, names and the seed


def _ground(scene: Scene, window: Rect) -> NDArray[np.void]:
    """Cells indexed [x, y], which is the file's order."""
    glyphs, fg, bg = scene.ground(window)
    cells = np.empty((window.width, window.height), CELL)
    cells["code"], cells["fg"], cells["bg"] = _codes(glyphs.T), fg.swapaxes(0, 1), _opaque(bg).swapaxes(0, 1)
    return cells


def _entities(scene: Scene, window: Rect) -> NDArray[np.void]:
    empty = np.array((ord(" "), (0, 0, 0), TRANSPARENT), CELL).tobytes()
    cells = np.frombuffer(bytearray(empty * window.width * window.height), CELL).reshape(window.width, -1)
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
    table[used] = [cp437_code(chr(glyph)) for glyph in used.tolist()]
    return table.take(glyphs)
