"""A level from a REXPaint image."""

import struct

import numpy as np
from numpy.typing import NDArray

from levelgen.entities import Spawn
from levelgen.level import Level, check_size
from levelgen.level_file import LevelFile
from levelgen.reading.document import read_document
from levelgen.reading.glyphs import NO_MATCH, GlyphMatcher, describe_code
from levelgen.reading.key import LevelKey
from levelgen.reading.raw import MAX_FILE_BYTES, MOST_FAULTS, from_base64, inflate
from levelgen.xp_layout import CELL, NOTE_START, TRANSPARENT

_MAX_LAYERS = 9


def read_xp(content: bytes, key: LevelKey) -> LevelFile:
    if not content.startswith(b"\x1f\x8b"):
        raise ValueError("this is not a REXPaint image: it is not compressed with gzip")
    _, marked, note = content.rpartition(NOTE_START)
    if marked:  # as we wrote it: saving it in an editor drops the note
        try:
            document, _ = inflate(from_base64(note.partition(b"\0")[0]), MAX_FILE_BYTES)
        except ValueError as error:
            raise ValueError(f"the level that is attached to the image: {error}") from None
        return read_document(document, key)
    return _flattened(_layers(inflate(content, MAX_FILE_BYTES)[0]), key)


def _layers(image: bytes) -> list[NDArray[np.void]]:
    """Cells indexed [y, x]."""
    try:
        (version,) = struct.unpack_from("<i", image)
        offset = 4 if version < 0 else 0  # the oldest files have no version, and start with the count
        count, width, height = struct.unpack_from("<3i", image, offset)
    except struct.error:
        raise ValueError("the image is cut short") from None
    if not 1 <= count <= _MAX_LAYERS:
        raise ValueError(f"a REXPaint image has 1 to {_MAX_LAYERS} layers, not {count}")
    check_size(width, height)
    layer = np.dtype([("size", "<i4", 2), ("cells", CELL, (width, height))])
    if len(image) < offset + 4 + count * layer.itemsize:
        raise ValueError("the image is cut short")
    layers = np.frombuffer(image, layer, count, offset + 4)
    if (layers["size"] != (width, height)).any():
        raise ValueError("the image's layers differ in size")
    return [cells.T for cells in layers["cells"]]


def _flattened(layers: list[NDArray[np.void]], key: LevelKey) -> LevelFile:
    """Tiles cover those on lower layers. Entities and the start stand on them, or else on floor."""
    matcher, (height, width) = GlyphMatcher(key), layers[0].shape
    ids = np.full((height, width), NO_MATCH, np.int32)
    start, spawns, faults = None, dict[tuple[int, int], Spawn](), list[str]()
    for number, cells in enumerate(layers, 1):
        painted = (cells["bg"] != TRANSPARENT).any(axis=-1)
        for code in np.unique(cells["code"][painted]).tolist():
            ys, xs = np.nonzero(painted & (cells["code"] == code))
            tiles, names = matcher.match(code, cells["fg"][ys, xs], cells["bg"][ys, xs])
            ids[ys, xs] = np.where(tiles == NO_MATCH, ids[ys, xs], tiles)
            for index in np.flatnonzero(tiles == NO_MATCH).tolist():
                x, y, name = int(xs[index]), int(ys[index]), names[index]
                if name is None:
                    faults.append(f"layer {number} at {x},{y}: no tile or entity has {describe_code(code)}")
                    break
                if name:
                    spawns[x, y] = Spawn(name, x, y, 0)
                else:
                    start = x, y, 0
        if faults:
            raise ValueError("\n".join(f"{fault}; name one in legend" for fault in faults[:MOST_FAULTS]))
    for x, y in (*spawns, *([start[:2]] if start else [])):
        if ids[y, x] == NO_MATCH:
            ids[y, x] = key.tiles.id_of(key.legend.get(".", "floor"), f"the ground at {x},{y}")
    registry = key.tiles.extended([air := key.air()])
    level = Level.from_array(np.where(ids == NO_MATCH, registry.id_of(air.name), ids), tiles=registry)
    return LevelFile(level, start, [spawns[place] for place in sorted(spawns, key=lambda place: place[::-1])])
