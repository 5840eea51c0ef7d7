"""Choosing where to stand, as a painter would: over a village and its river, facing hills and the sea."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from levelgen.arguments import number
from levelgen.countryside.biomes import WIDE_FLOW
from levelgen.countryside.climate import RELIEF
from levelgen.countryside.world import Countryside
from levelgen.geometry import Cell, Rect
from levelgen.masks import spread
from levelgen.rivers.grid import Values
from levelgen.view.viewpoint import HOUR, MAX_PLACE, Viewpoint, check_scene

_LOD = 3
_SEARCH, _SEARCH_LOD = 4000, 5  # tiles each way from the origin
_DISTRICTS, _DISTRICT = 6, 260  # how many are looked at closely, and how far each way
_SIGHT = np.geomspace(25, 1000, 68)
_FAN = np.radians(np.linspace(-31, 31, 25))[:, None]
_BACK, _ABOVE = 150.0, 44.0  # the eye, from the village
_PITCH = -9.0
_LOWEST = -0.5  # the slope of the picture's bottom edge


def ground_height(world: Countryside, x: float, y: float) -> float:
    """The height in tiles of the ground, or the water, on one tile."""
    check_scene(world)
    x, y = number("x", x, -MAX_PLACE, MAX_PLACE), number("y", y, -MAX_PLACE, MAX_PLACE)
    return max(float(world.landscape.window(math.floor(x), math.floor(y), 1, 1).altitude[0, 0]), 0) * RELIEF


def viewpoint_over(
    world: Countryside,
    x: float,
    y: float,
    *,
    above: float = _ABOVE,
    heading: float | None = None,
    hour: float = HOUR,
) -> Viewpoint:
    """So many tiles `above` the ground at x, y. With no `heading`, it faces the best view."""
    check_scene(world)
    z = ground_height(world, x, y) + number("above", above, 0, 1000)
    eyes = [Viewpoint(x, y, z, turn, _PITCH, hour=hour) for turn in _headings(heading)]
    return eyes[0] if len(eyes) == 1 else max(eyes, key=_Chart(world, int(x), int(y), 0).merit)


def find_viewpoint(world: Countryside, heading: float | None = None, *, hour: float = HOUR) -> Viewpoint:
    """The finest view within about 4,000 tiles of the origin, of those with that `heading` if given."""
    check_scene(world)
    headings, judged = _headings(heading), []
    for x, y in _districts(world):
        chart = _Chart(world, x, y, _DISTRICT)
        places = world.places(*Rect(x, y, 1, 1).grown(_DISTRICT))
        villages = [place.cell for place in places if place.kind == "village"] or [(x, y)]
        for village, turn, aside in product(villages, headings, (-0.22, 0.22)):
            # A subject off the middle leaves room for the river.
            eye = Viewpoint(*village, 0, turn, _PITCH, hour=hour)
            east, south = eye.forward
            eye_x, eye_y = eye.x - _BACK * (east - aside * south), eye.y - _BACK * (south + aside * east)
            z = max(chart.height(*village) + _ABOVE, chart.height(eye_x, eye_y) + 25)
            eye = replace(eye, x=eye_x, y=eye_y, z=z)
            judged.append((chart.merit(eye), eye, chart))
    _, eye, chart = max(judged, key=lambda entry: entry[0])
    return chart.framed(eye)


def _districts(world: Countryside) -> Iterator[Cell]:
    """A few places, well apart, where a large river nears the sea under high ground."""
    bounds = Rect(0, 0, 1, 1).grown(_SEARCH >> _SEARCH_LOD)
    altitude, flow, _ = world.landscape.window(*bounds, _SEARCH_LOD)
    rivers = np.sqrt(flow / WIDE_FLOW).clip(0, 3) * (altitude >= 0)
    heights = spread(altitude, 10).clip(0, 0.8) + spread(altitude, 20).clip(0, 1.1)
    promise = (altitude > 0) * (0.3 + spread(altitude < 0, 4)) * (0.5 + rivers) * (0.1 + heights**2)
    for _ in range(_DISTRICTS):
        row, column = divmod(int(promise.argmax()), bounds.width)
        promise[Rect(column, row, 1, 1).grown(2 * _DISTRICT >> _SEARCH_LOD).cells] = -1
        yield bounds.x + column << _SEARCH_LOD, bounds.y + row << _SEARCH_LOD


def _headings(heading: float | None) -> list[float]:
    return (
        [float(turn) for turn in range(0, 360, 30)] if heading is None else [number("heading", heading) % 360]
    )


class _Chart:
    """A coarse map, on which a view can be judged quickly."""

    def __init__(self, world: Countryside, x: int, y: int, reach: int) -> None:
        self._bounds = Rect(x >> _LOD, y >> _LOD, 1, 1).grown((reach + int(_SIGHT[-1] + 2 * _BACK)) >> _LOD)
        altitude, flow, _ = world.landscape.window(*self._bounds, _LOD)
        self._heights = np.maximum(altitude, 0) * RELIEF
        self._sea = altitude < 0
        self._woods = (world.biome_map(*self._bounds, _LOD).trees > 0.1) & ~self._sea
        self._rivers = np.sqrt(flow / WIDE_FLOW).clip(0, 4) * (flow > WIDE_FLOW / 3) * ~self._sea
        self._rivers *= 1 - 0.6 * self._woods

    def _cells(self, x: Values | float, y: Values | float) -> tuple[Values, Values]:
        row, column = np.floor_divide(y, 1 << _LOD), np.floor_divide(x, 1 << _LOD)
        return row.astype(np.int64) - self._bounds.y, column.astype(np.int64) - self._bounds.x

    def height(self, x: float, y: float) -> float:
        return float(self._heights[self._cells(x, y)])

    def _survey(self, eye: Viewpoint) -> tuple[tuple[Values, Values], Values]:
        """The cells along a fan of rays, and the steepest slope up from the eye so far along each."""
        angles = math.radians(eye.heading) + _FAN
        cells = self._cells(eye.x + np.sin(angles) * _SIGHT, eye.y - np.cos(angles) * _SIGHT)
        return cells, np.maximum.accumulate(
            np.maximum((self._heights[cells] - eye.z) / _SIGHT, _LOWEST), axis=1
        )

    def framed(self, eye: Viewpoint) -> Viewpoint:
        """Tilted up if need be, to leave sky above the peaks."""
        highest = math.degrees(math.atan(self._survey(eye)[1].max() - 0.25))
        return replace(eye, pitch=round(min(max(highest, _PITCH), 10.0), 1))

    def merit(self, eye: Viewpoint) -> float:
        """From the share of the picture that each kind of thing fills."""
        cells, skyline = self._survey(eye)
        heights = self._heights[cells]
        shown = np.diff(skyline, axis=1, prepend=_LOWEST) / (-_LOWEST * len(_FAN))
        sea, river = (shown * self._sea[cells]).sum(), (shown * self._rivers[cells]).sum()
        peaks = (shown * (heights / RELIEF - 0.4).clip(0, 0.5) * (_SIGHT > 220)).sum()
        blocked = (skyline[:, np.searchsorted(_SIGHT, 0.8 * _BACK)] + 0.32).clip(0).mean()
        woods = (shown * self._woods[cells]).sum()
        depth = shown[:, _SIGHT > 400].sum()
        sunward = math.sin(math.radians(eye.heading)) * math.cos((eye.hour - 6) * math.pi / 12)
        wanted = (
            1.6 * min(river / 0.12, 1) + min(sea / 0.1, 1) + 2.2 * min(peaks / 0.045, 1) + min(depth / 0.2, 1)
        )
        faults = 5 * max(sea - 0.3, 0) + 4 * abs(woods - 0.22) + 12 * blocked + 1.6 * sunward**4
        return float(wanted + river + 5 * peaks - faults)
