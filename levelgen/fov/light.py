"""Coloured light from many sources, with shadows cast by the symmetric scan."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelgen.arrays import Doubles
from levelgen.fov.algorithms.symmetric import scan_between
from levelgen.fov.gaps import hide_sealed, seal
from levelgen.fov.grids import Ints, cell, for_each, grid, packed, positions
from levelgen.fov.shapes import room_for_spans
from levelgen.fov.sight import visible
from levelgen.geometry import Mask
from levelgen.jit import bare_kernel, portable_kernel

LightMap = NDArray[np.float32]
_NO_VIEWER = -1
_BRIGHTEST = 1e30  # so that a sum of colours fits a float32


def illuminate(
    transparent: ArrayLike,
    sources: ArrayLike,
    colours: ArrayLike,
    radii: ArrayLike,
    falloff: ArrayLike = 1.0,
    *,
    viewer: tuple[int, int] | None = None,
    gaps: bool = True,
) -> LightMap:
    """float32[y, x, 3]: the light of all `sources`, int[n, 2] of (x, y), summed and not clipped.

    `colours`, `radii` and `falloff` are each one for all, or one for each source. At a fraction t of its
    radius a source gives (1 - t²)² / (1 + falloff·t²) of its colour, so more falloff makes a tighter glow.
    With a `viewer` (x, y), a wall takes only the light that falls on a face that the viewer can see.
    `gaps` is as for `visible`.
    """
    clear = packed(grid(transparent))
    places = positions(clear, "sources", sources)
    count = len(places)
    colours = for_each("colours", colours, (count, 3), -_BRIGHTEST, _BRIGHTEST)
    radii = for_each("radii", radii, (count,), low=0)
    falloff = for_each("falloff", falloff, (count,), low=0)
    x, y, open_in_view = _NO_VIEWER, _NO_VIEWER, clear
    if viewer is not None:
        x, y = cell(clear, "viewer", viewer)
        open_in_view = visible(clear, x, y, gaps=gaps) & clear
        open_in_view[y, x] = True
    light = np.zeros((*clear.shape, 3), np.float32)
    lit, spans = np.zeros(clear.shape, np.bool_), room_for_spans(clear)
    sealed = clear if gaps else np.empty_like(clear)
    _shine(light, clear, places, colours, radii, falloff, open_in_view, x, y, bool(gaps), sealed, lit, spans)
    return light


@portable_kernel
def _shine(
    light: LightMap,
    clear: Mask,
    sources: Ints,
    colours: Doubles,
    radii: Doubles,
    falloff: Doubles,
    open_in_view: Mask,
    viewer_x: int,
    viewer_y: int,
    gaps: bool,
    sealed: Mask,
    lit: Mask,
    spans: Ints,
) -> None:
    """Add each source to `light`. `lit`, which is all false, and `spans` are working space.

    So is `sealed`, unless there are `gaps`: then it is `clear` itself.
    """
    height, width = clear.shape
    for source in range(len(sources)):
        x, y, radius = sources[source, 0], sources[source, 1], radii[source]
        reach = int(radius) if radius < len(spans) else len(spans) - 1
        for depth in range(reach + 1):
            spans[depth] = reach
        if not gaps:
            seal(clear, sealed, x, y, reach)
        scan_between(sealed, lit, spans, reach, x, y, None)
        if not gaps:
            hide_sealed(clear, sealed, lit, x, y, reach)
        left, right = max(x - reach, 0), min(x + reach + 1, width)
        top, bottom = max(y - reach, 0), min(y + reach + 1, height)
        every_face = viewer_x == _NO_VIEWER or (x == viewer_x and y == viewer_y)
        scale = 1 / (radius * radius) if radius > 1 else 1.0
        for row in range(top, bottom):
            for column in range(left, right):
                far = ((column - x) * (column - x) + (row - y) * (row - y)) * scale
                if not lit[row, column] or far >= 1:
                    continue
                if not (clear[row, column] or every_face or far == 0):
                    face_x = _shared_side(viewer_x - column, x - column, clear[y, x])
                    face_y = _shared_side(viewer_y - row, y - row, clear[y, x])
                    if not _faces_lit_floor(lit, open_in_view, column, row, face_x, face_y):
                        continue
                strength = (1 - far) * (1 - far) / (1 + falloff[source] * far)
                for channel in range(3):
                    light[row, column, channel] += strength * colours[source, channel]
        for row in range(top, bottom):
            for column in range(left, right):
                lit[row, column] = False


@bare_kernel
def _faces_lit_floor(lit: Mask, open_in_view: Mask, x: int, y: int, face_x: int, face_y: int) -> bool:
    """Whether either side of a wall, or the corner between them, meets a cell that is lit and in view."""
    return bool(
        (lit[y, x + face_x] & open_in_view[y, x + face_x])
        | (lit[y + face_y, x] & open_in_view[y + face_y, x])
        | (lit[y + face_y, x + face_x] & open_in_view[y + face_y, x + face_x])
    )


@bare_kernel
def _shared_side(to_viewer: int, to_source: int, source_in_the_open: bool) -> int:
    """Along one axis, the side of a wall (-1 or 1) that faces both viewer and source, or else 0.

    A source set in a wall also lights the faces that are level with it.
    """
    side = (to_viewer > 0) - (to_viewer < 0)
    return side if side * to_source >= source_in_the_open else 0
