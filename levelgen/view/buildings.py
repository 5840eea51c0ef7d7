"""Houses, wells, fences and boats, as triangles built on the tiles that they cover."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.countryside.legend import Ground, GroundMap
from levelgen.geometry import Mask, Rect
from levelgen.regions import find_regions
from levelgen.seeds import Rng
from levelgen.view.daylight import Triple
from levelgen.view.faces import FACE
from levelgen.view.texels import PERIOD

Records = NDArray[Any]
#: Corners, anticlockwise as seen from outside; a linear colour; and for a window, how early it is lit.
Polygon = tuple[Sequence[Triple], Triple, float]

HOUSE_LEVEL = 2  # the level whose patches hold houses: they show as far as it reaches
EAVES = 2.3

_WALLS = (0.80, 0.72, 0.56), (0.84, 0.80, 0.72), (0.74, 0.56, 0.34), (0.80, 0.74, 0.62)
_ROOFS = (0.46, 0.10, 0.045), (0.52, 0.16, 0.06), (0.36, 0.08, 0.05), (0.42, 0.27, 0.10), (0.58, 0.2, 0.09)
_WOOD, _STONE, _GLASS, _SAIL = (0.16, 0.085, 0.04), (0.30, 0.28, 0.25), (0.03, 0.045, 0.07), (0.9, 0.86, 0.76)
_INDOORS = np.isin(list(Ground), (Ground.HOUSE_WALL, Ground.BOARDS, Ground.DOOR))
_FOOTING = -2.5  # walls go down this far, to meet sloping ground


def indoors(ground: GroundMap) -> Mask:
    mask: Mask = _INDOORS.take(ground)
    return mask


def houses(ground: GroundMap, bounds: Rect) -> Records:
    """Everything with a roof in the tiles of one place."""
    labels, total = find_regions(indoors(ground))
    made = [np.empty(0, FACE)]
    for label in range(1, total + 1):
        rows, columns = np.nonzero(labels == label)
        room = Rect(int(columns.min()), int(rows.min()), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1)
        left, top = bounds.x + room.x, bounds.y + room.y
        polygons = list(_house(ground[room.cells] == Ground.DOOR, Rng(left, top)))
        made.append(_faces(polygons, [(left + room.width / 2, top + room.height / 2)], HOUSE_LEVEL))
    well = [*_box(0, 0, 0.6, 0.6, -1, 0.7, _STONE), *_box(0, 0, 0.1, 0.5, 0.7, 1.6, _WOOD)]
    made.append(
        _faces([*well, *_roof(0.8, 0.8, 1.6, 0.6, _ROOFS[0])], _middles(ground == Ground.WELL, bounds), 0)
    )
    return np.concatenate([*made, _fences(ground == Ground.FENCE, bounds)])


def boats(afloat: Mask, bounds: Rect) -> Records:
    hull = [
        (-2.0, 0.0, 0.7),
        (-1.4, 0.7, 0.5),
        (1.0, 0.7, 0.5),
        (2.4, 0.0, 0.9),
        (1.0, -0.7, 0.5),
        (-1.4, -0.7, 0.5),
    ]
    planks = [[a, (a[0] * 0.8, a[1] * 0.7, -0.1), (b[0] * 0.8, b[1] * 0.7, -0.1), b] for a, b in _round(hull)]
    sails = (
        [(0.2, 0.0, 0.9), (-1.8, 1.2, 1.0), (0.1, 0.0, 5.0)],
        [(2.3, 0.0, 1.0), (0.5, 0.9, 1.0), (0.2, 0.0, 4.4)],
    )
    polygons: list[Polygon] = [(part, _WOOD, 0) for part in (hull, *planks)]
    polygons += [(side, _SAIL, 0) for sail in sails for side in (sail, sail[::-1])]
    return _faces(polygons, _middles(afloat, bounds), HOUSE_LEVEL)


def _house(doors: Mask, rng: Rng) -> Iterator[Polygon]:
    """Its ridge runs east and west, which is always the longer way."""
    south, east = (side / 2 - 0.2 for side in doors.shape)
    wall, roof, rise = rng.choice(_WALLS), rng.choice(_ROOFS), 0.8 * south
    eaves = EAVES + 1.3 * (east > 4)
    yield from _box(0, 0, east, south, _FOOTING, eaves, wall)
    yield from _roof(east + 0.35, south + 0.4, eaves - 0.25, rise + 0.33, roof)
    yield from _box(rng.choice((-0.6, 0.6)) * east, 0.4, 0.3, 0.3, eaves, eaves + rise + 0.7, _STONE)
    for x in (-east, east):
        yield [(x, x / east * south, eaves), (x, -x / east * south, eaves), (x, 0, eaves + rise)], wall, 0
    for row, column in np.ndindex(doors.shape):
        out_x = (column == doors.shape[1] - 1) - (column == 0)
        out_y = (row == doors.shape[0] - 1) - (row == 0)
        if bool(out_x) == bool(out_y):
            continue
        x, y = out_x * (east + 0.05) or column - east + 0.3, out_y * (south + 0.05) or row - south + 0.3
        if doors[row, column]:
            yield _panel(x, y, 0.45 * out_y, -0.45 * out_x, -0.5, 1.7), _WOOD, 0
        for sill in (0.8, 2.3)[: 1 + (eaves > EAVES)] if (column if out_y else row) % 2 else ():
            if sill > 2 or not doors[row, column]:
                yield _panel(x, y, 0.32 * out_y, -0.32 * out_x, sill, sill + 0.8), _GLASS, 0.4 + rng.random()


def _round(corners: Sequence[Triple]) -> Iterator[tuple[Triple, Triple]]:
    return zip(corners, [*corners[1:], corners[0]], strict=True)


def _panel(x: float, y: float, dx: float, dy: float, low: float, high: float) -> list[Triple]:
    """An upright rectangle round x, y. With a positive dx it faces south."""
    return [(x - dx, y - dy, low), (x + dx, y + dy, low), (x + dx, y + dy, high), (x - dx, y - dy, high)]


def _box(
    x: float, y: float, east: float, south: float, low: float, high: float, colour: Triple
) -> Iterator[Polygon]:
    for sign in (1, -1):
        yield _panel(x, y + sign * south, sign * east, 0, low, high), colour, 0
        yield _panel(x + sign * east, y, 0, -sign * south, low, high), colour, 0
    yield [(x + a * east, y + b * south, high) for a, b in ((-1, 1), (1, 1), (1, -1), (-1, -1))], colour, 0


def _roof(east: float, south: float, eaves: float, rise: float, colour: Triple) -> Iterator[Polygon]:
    for x, y in ((east, south), (-east, -south)):
        slope = [(-x, y, eaves), (x, y, eaves), (x, 0, eaves + rise), (-x, 0, eaves + rise)]
        yield slope, colour, 0
        yield slope[::-1], _WOOD, 0


def _fences(fence: Mask, bounds: Rect) -> Records:
    made = [_faces(list(_box(0, 0, 0.08, 0.08, -0.3, 0.85, _WOOD))[:4], _middles(fence, bounds), 0)]
    for dx, dy, joined in ((0.5, 0.0, fence[:, :-1] & fence[:, 1:]), (0.0, 0.5, fence[:-1] & fence[1:])):
        rail = _panel(dx, dy, dx, dy, 0.45, 0.65)
        made.append(_faces([(rail, _WOOD, 0), (rail[::-1], _WOOD, 0)], _middles(joined, bounds), 0))
    return np.concatenate(made)


def _middles(cells: Mask, bounds: Rect) -> list[tuple[float, float]]:
    return [(bounds.x + column + 0.5, bounds.y + row + 0.5) for row, column in np.argwhere(cells).tolist()]


def _faces(polygons: Sequence[Polygon], spots: Sequence[tuple[float, float]], level: int) -> Records:
    """One model, stood on each of the spots."""
    if not spots:
        return np.empty(0, FACE)
    rows = [
        (0, 0, lamp, 0, colour, (corners[0], corners[at - 1], corners[at]), level)
        for corners, colour, lamp in polygons
        for at in range(2, len(corners))
    ]
    model = np.array(rows, FACE)
    model["level"][model["lamp"] > 0] = HOUSE_LEVEL - 1  # further off, windows are smaller than pixels
    first, second, third = np.moveaxis(model["corners"], 1, 0)
    normals = np.cross(third - first, second - first)
    model["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    faces = np.tile(model, len(spots))
    faces["x"], faces["y"] = np.repeat(np.array(spots) % PERIOD, len(model), 0).T
    return faces
