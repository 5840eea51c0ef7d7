"""One picture, from whatever land is loaded."""

import math
from functools import cache

import numpy as np

from levelgen.arguments import whole
from levelgen.arrays import Doubles, Floats
from levelgen.seeds import Rng
from levelgen.view.daylight import Daylight, daylight
from levelgen.view.faces import draw_faces
from levelgen.view.finishing import finish
from levelgen.view.ground import draw_ground
from levelgen.view.rings import Outlook, Rings
from levelgen.view.sky import paint_sky
from levelgen.view.sprites import lit_sprites
from levelgen.view.stamps import STAMP
from levelgen.view.texels import BUNDLE, LEVELS, Bytes, PackedColours, noise
from levelgen.view.trees import draw_trees
from levelgen.view.vectors import single
from levelgen.view.viewpoint import Lens

MAX_SIDE = 8192
MAX_PIXELS = 3840 * 2160

_STARS = 2500


def checked_size(width: int, height: int) -> tuple[int, int]:
    width, height = whole("width", width, 1, MAX_SIDE), whole("height", height, 1, MAX_SIDE)
    if width * height > MAX_PIXELS:
        raise ValueError(f"width × height is {width * height:,}; the limit is {MAX_PIXELS:,} pixels")
    return width, height


@cache
def _steps(detail: int) -> Floats:
    """The distances at which a ray samples the ground: one to every cell or two."""
    steps, growth = [0.3], 2.6 / detail
    while steps[-1] < detail << LEVELS - 1:
        steps.append(steps[-1] + max(steps[-1] * growth, min(steps[-1] * 0.1, 0.9)))
    return np.array(steps, np.float32)


class Easel:
    """Keeps its buffers from one picture to the next."""

    def __init__(self, rings: Rings, detail: int) -> None:
        self._rings, self._steps = rings, _steps(detail)
        self._resize(0, 0)

    def _resize(self, width: int, height: int) -> None:
        size = width * height + STAMP
        self._nearness: Floats = np.zeros(size, np.float32)[:-STAMP].reshape(width, height)
        self._colours: PackedColours = np.zeros(size, np.uint32)[:-STAMP].reshape(width, height)
        self._ripples = np.empty((width // 2 + 1, height), np.int8)  # for the even columns

    def draw(
        self, lens: Lens, hour: float, outlook: Outlook, reaches: Doubles, width: int, height: int
    ) -> Bytes:
        if self._nearness.shape != (width | 1, height):
            self._resize(width | 1, height)
        rings, nearness, colours, texture = self._rings, self._nearness, self._colours, noise()
        light, limits, lens = daylight(hour, float(reaches[-1])), reaches.astype(np.float32), single(lens)
        east, south, up = light.towards
        rings.face_sun(western=east < 0)
        heights, texels = rings.heights.ravel(), rings.texels.ravel()
        steps = self._steps[: np.searchsorted(self._steps, reaches[-1])]
        steps = np.concatenate([steps, steps[-1:].repeat(-len(steps) % BUNDLE)])
        draw_ground(lens, light, heights, texels, texture, limits, steps, nearness, colours, self._ripples)

        trees, faces = rings.standing(outlook, reaches)
        right = south * lens.ahead_x - east * lens.ahead_y
        behind = -east * lens.ahead_x - south * lens.ahead_y
        sprites = lit_sprites(*(round(part * 8) / 8 for part in (right, up, behind)))
        draw_faces(lens, light, faces, heights, texels, texture, limits, nearness, colours)
        draw_trees(lens, light, trees, sprites, texture, limits, nearness, colours)

        shift = (width >= 320) + (width >= 800)
        horizon = int(lens.horizon)  # the sky is painted only as far as it shows, or the water mirrors it
        base = max(horizon - height, -horizon, 0)
        rows = max(horizon, height - horizon) - base
        sky = np.empty(((width >> shift) + 2, (rows >> shift) + 2), np.uint32)
        paint_sky(lens, light, texture, base, shift, sky)
        picture = np.empty((height, width, 3), np.uint8)
        finish(lens, light, sky, base, shift, nearness, self._ripples, colours, picture)
        if light.night:
            _add_stars(lens, light, nearness, picture)
        return picture


def _add_stars(lens: Lens, light: Daylight, nearness: Floats, picture: Bytes) -> None:
    turn, up, size = Rng(0, "stars").floats(3, _STARS)
    turn = (turn * 2 * math.pi - math.atan2(lens.ahead_x, -lens.ahead_y)) % (2 * math.pi) - math.pi
    x = (lens.middle + lens.focal * np.tan(turn)).astype(np.int64)
    y = (lens.horizon - lens.focal * up / np.cos(turn)).astype(np.int64)
    shown = (np.abs(turn) < 1.3) & (x >= 0) & (x < picture.shape[1]) & (y >= 0) & (y < len(picture))
    x, y, glow = x[shown], y[shown], (light.night * (0.12 + size**5) * np.minimum(up * 6, 1))[shown]
    clear = (nearness[x, y] == 0) & (picture[y, x, 0] < 48)
    for down, across in np.ndindex((1 + picture.shape[1] // 1400,) * 2):
        dots = np.maximum(y - down, 0), np.maximum(x - across, 0)
        picture[dots] = np.minimum(picture[dots] + (230 * glow * clear)[:, None], 255)
