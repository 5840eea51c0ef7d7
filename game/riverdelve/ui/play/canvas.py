"""The map as it is being painted: ground first, then light, marks and figures."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from levelgen.geometry import Cell, Mask, Rect
from levelgen.level import TileIds
from levelgen.looks import Picture
from levelgen.tiles import TileRegistry
from riverdelve.content.themes import LUMINANCE
from riverdelve.insets import BG, CELL_WORDS, FG, GROUND, Atlas, GridInset, packed
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.ui.app import App
from riverdelve.ui.play.camera import Camera
from riverdelve.ui.play.pixels import inlay
from riverdelve.ui.widgets import BLACK, GOLD, Rgb

#: Remembered cells keep a little of their colour, and turn to a cold grey.
_MEMORY = (0.3 * np.eye(3) + np.outer(LUMINANCE, (0.19, 0.22, 0.38))).astype(np.float32)
_SHADE = (0.5 * np.eye(3) + np.outer(LUMINANCE, (0.04, 0.06, 0.15))).astype(np.float32)
_NIGHT_VISION = np.array([0.42, 0.45, 0.58], np.float32)
_GLOW = 26  # light in the air, so that it shows on even the darkest floor
_DARK_ENOUGH = 30
_HAZE = np.array([70, 90, 130], np.float32)


@lru_cache(maxsize=1024)
def _look_of(kind: Blueprint) -> bytes:
    return np.array([ord(kind.glyph), *kind.fg], np.int32).tobytes()


class Canvas:
    """Arrays cover `area` of the world; `colours` is [foreground or background, y, x, 3]."""

    def __init__(
        self, app: App, tiles: TileRegistry, area: Rect, ids: TileIds, known: Mask | None = None
    ) -> None:
        self.area = area
        self._known = known
        self._window, self._theme = app.window, app.theme
        self._atlas: Atlas | None = None
        looks = app.looks(tiles)
        self.glyphs, fg, bg = looks.picture(ids, area.x, area.y, known)
        self.colours = np.stack([fg, bg])
        if known is not None:
            np.putmask(self.glyphs, ~known, ord(" "))
            self.colours *= known.astype(np.float32).repeat(3).reshape(*known.shape, 3)

    def shade_heights(self, heights: NDArray[np.int16], eye: int) -> None:
        """Higher ground is brighter; lower ground fades into haze."""
        known = np.ones(heights.shape, np.bool_) if self._known is None else self._known
        rise = np.where(known, heights - eye, 0).astype(np.float32)[..., None]
        self.colours *= np.clip(1 + 0.1 * rise, 0.6, 1.2)
        self.colours += _HAZE * np.clip(-0.05 * rise, 0, 0.25)

    def light(self, lit_area: Rect, light: NDArray[np.float32], visible: Mask, *, by_day: bool) -> None:
        """What is visible takes its light, and the rest looks remembered."""
        shared = self.area.overlap(lit_area)
        rows, columns = visible[shared.within(lit_area)].nonzero()
        cells = (rows + (shared.y - self.area.y)) * self.area.width + columns + (shared.x - self.area.x)
        light = (
            light[0, 0]
            if by_day
            else light[rows + (shared.y - lit_area.y), columns + (shared.x - lit_area.x)]
        )
        lit = self.colours.reshape(len(self.colours), -1, 3).take(cells, axis=1)
        lit *= np.minimum(_NIGHT_VISION + np.sqrt(light) * (1 - _NIGHT_VISION) * 1.05, 1.3)
        if not by_day:
            lit[1] += np.minimum(light, 1.2) * _GLOW
        self.colours = (self.colours.reshape(-1, 3) @ (_SHADE if by_day else _MEMORY)).reshape(
            self.colours.shape
        )
        self.colours.reshape(len(self.colours), -1, 3)[:, cells] = lit

    def tint(self, area: Rect, mask: Mask, colour: Rgb | NDArray[np.float32], strength: float = 0.6) -> None:
        """Blend the background of the cells in `mask`, which covers `area`, with one colour or one each."""
        shared = self.area.overlap(area)
        there = shared.within(area)
        behind = self.colours[1][shared.within(self.area)]
        paint = np.broadcast_to(np.asarray(colour, np.float32), (*mask.shape, 3))[there]
        np.copyto(behind, behind + (paint - behind) * strength, where=mask[there][..., None])

    def replace_glyph(self, area: Rect, mask: Mask, glyph: str, fg: Rgb) -> None:
        """In the cells of `mask`, which covers `area`."""
        shared = self.area.overlap(area)
        here = shared.within(self.area)
        chosen = mask[shared.within(area)]
        self.glyphs[here][chosen], self.colours[0][here][chosen] = ord(glyph), fg

    def mark(self, cell: Cell, glyph: str = "", fg: Rgb | None = None, bg: Rgb | None = None) -> None:
        if self.area.contains(*cell):
            index = cell[1] - self.area.y, cell[0] - self.area.x
            if glyph:
                self.glyphs[index] = ord(glyph)
            if fg:
                self.colours[0][index] = fg
            if bg:
                self.colours[1][index] = bg

    def ghost(self, cell: Cell, kind: Blueprint, fg: Rgb) -> None:
        """An entity where it was last seen, all in one colour."""
        self.mark(cell, kind.glyph, fg)

    def badge(self, cell: Cell, name: str) -> None:
        """A small sign over a figure. Only sprites leave room for one."""

    def highlight(self, cell: Cell) -> None:
        """Dark on bright, which a terminal with no colours shows as reverse video."""
        self.mark(cell, fg=BLACK, bg=GOLD)

    def figures(
        self, figures: Sequence[tuple[int, int, Blueprint]], shade: float | NDArray[np.float64] = 1
    ) -> None:
        """Draw entities at (x, y), darkening bright ground so that they stand out. The last is on top."""
        if not figures:
            return
        columns, rows, kinds = zip(*figures, strict=True)
        looks = np.frombuffer(b"".join(map(_look_of, kinds)), np.int32).reshape(-1, 4)
        inside, cells = self._locate(columns, rows)
        self.glyphs[cells], self.colours[0][cells] = looks[inside, 0], (looks[:, 1:] * shade)[inside]
        behind = self.colours[1][cells]
        self.colours[1][cells] = behind * np.minimum(_DARK_ENOUGH / (behind @ LUMINANCE + 1), 1)[:, None]

    def _locate(
        self, columns: Sequence[int], rows: Sequence[int]
    ) -> tuple[Mask, tuple[NDArray[np.intp], ...]]:
        """Which of these places are on the canvas, and the indexes of those that are."""
        x, y = np.array(columns) - self.area.x, np.array(rows) - self.area.y
        inside = (x >= 0) & (x < self.area.width) & (y >= 0) & (y < self.area.height)
        return inside, (y[inside], x[inside])

    def _grid_cells(self) -> NDArray[np.uint32]:
        picture = Picture(self.glyphs, self.colours[0], self.colours[1])
        glyphs, fg, bg = self._theme.apply(picture) if self._theme.changes_cells else picture
        cells = np.zeros((*glyphs.shape, CELL_WORDS), np.uint32)
        cells[..., GROUND], cells[..., FG], cells[..., BG] = glyphs, packed(fg), packed(bg)
        return cells

    def show(self, console: Console, camera: Camera) -> None:
        shared = self.area.overlap(camera.world)
        if self._window and camera.inset:
            cells = np.zeros((camera.world.height, camera.world.width, CELL_WORDS), np.uint32)
            cells[..., GROUND] = ord(" ")
            cells[shared.within(camera.world)] = self._grid_cells()[shared.within(self.area)]
            inlay(self._window, console, GridInset(camera.inset, cells, self._atlas))
            return
        here, on_screen = (
            shared.within(self.area),
            Rect(*camera.to_screen(shared.x, shared.y), *shared[2:]).cells,
        )
        console.ch[on_screen] = self.glyphs[here]
        console.fg[on_screen], console.bg[on_screen] = np.minimum(self.colours[:, *here], 255)
