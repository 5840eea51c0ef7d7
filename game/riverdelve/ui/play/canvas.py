"""The map as it is being painted: ground first, then light, marks and figures."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from levelgen.geometry import Cell, Mask, Rect
from levelgen.level import TileIds
from levelgen.looks import Looks, Picture
from levelgen.tiles import TileRegistry
from riverdelve.consoles import words_of
from riverdelve.insets import CELL_WORDS, GROUND, Atlas, GridInset
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.ui.app import App
from riverdelve.ui.play.brushes import pack, shine, stamp
from riverdelve.ui.play.camera import Camera
from riverdelve.ui.play.pixels import inlay
from riverdelve.ui.widgets import BLACK, GOLD, Rgb

_HAZE = np.array([70, 90, 130], np.float32)


def flattened(cells: Sequence[Cell]) -> NDArray[np.int64]:
    return np.fromiter(chain.from_iterable(cells), np.int64, 2 * len(cells))


class FigureLooks(dict[Blueprint, bytes]):
    """What a kernel needs to draw each kind of figure, made when it is first asked for."""

    def __init__(self, make: Callable[[Blueprint], bytes]) -> None:
        self._make = make

    def __missing__(self, kind: Blueprint) -> bytes:
        return self.setdefault(kind, self._make(kind))

    def of(self, kinds: Sequence[Blueprint]) -> NDArray[np.uint32]:
        return np.frombuffer(b"".join([self[kind] for kind in kinds]), np.uint32)


def _look(glyph: str, fg: Iterable[float]) -> bytes:
    return np.array([ord(glyph), *fg], np.uint32).tobytes()


@lru_cache(maxsize=8)
def _glyph_looks(looks: Looks, shade: float, ink: Rgb | None) -> FigureLooks:
    """They are kept only as long as `looks`, which a reloaded mod replaces."""
    return FigureLooks(lambda kind: _look(kind.glyph, np.multiply(ink or kind.fg, shade)))


class Canvas:
    """Arrays cover `area` of the world; `colours` is [foreground or background, y, x, 3]."""

    def __init__(
        self, app: App, tiles: TileRegistry, area: Rect, ids: TileIds, known: Mask | None = None
    ) -> None:
        self.area = area
        self._known = known
        self._window, self._theme, self._looks = app.window, app.theme, app.looks(tiles)
        self._atlas: Atlas | None = None
        self.glyphs, self.colours = self._looks.paint(ids, area.x, area.y, known, hide=True)

    def shade_heights(self, heights: NDArray[np.int16], eye: int) -> None:
        """Higher ground is brighter; lower ground fades into haze."""
        known = np.ones(heights.shape, np.bool_) if self._known is None else self._known
        rise = np.where(known, heights - eye, 0).astype(np.float32)[..., None]
        self.colours *= np.clip(1 + 0.1 * rise, 0.6, 1.2)
        self.colours += _HAZE * np.clip(-0.05 * rise, 0, 0.25)

    def light(self, lit_area: Rect, light: NDArray[np.float32], visible: Mask, *, by_day: bool) -> None:
        """What is visible takes its light, and the rest looks remembered."""
        light = np.array(light[:1, :1] if by_day else light, np.float32, order="C")
        left, top = lit_area.x - self.area.x, lit_area.y - self.area.y
        shine(self.colours, light, visible.copy(), left, top, int(by_day))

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
                self.colours[0, *index] = fg
            if bg:
                self.colours[1, *index] = bg

    def badge(self, cell: Cell, name: str) -> None:
        """A small sign over a figure. Only sprites leave room for one."""

    def highlight(self, cell: Cell) -> None:
        """Dark on bright, which a terminal with no colours shows as reverse video."""
        self.mark(cell, fg=BLACK, bg=GOLD)

    def figures(
        self, cells: Sequence[Cell], kinds: Sequence[Blueprint], shade: float = 1, ink: Rgb | None = None
    ) -> None:
        """Draw entities so that they stand out, in their own colours or all in `ink`. The last is on top."""
        if cells:
            looks = _glyph_looks(self._looks, shade, ink).of(kinds)
            stamp(self.glyphs, self.colours, flattened(cells), looks, self.area.x, self.area.y)

    def stand_out(self, cell: Cell, glyph: str, fg: Rgb) -> None:
        """As `figures`, for one of which only the glyph is known."""
        look = np.frombuffer(_look(glyph, fg), np.uint32)
        stamp(self.glyphs, self.colours, flattened([cell]), look, self.area.x, self.area.y)

    def _grid_cells(self) -> NDArray[np.uint32]:
        return self._packed(np.zeros((*self.glyphs.shape, CELL_WORDS), np.uint32))

    def _packed(self, cells: NDArray[np.uint32]) -> NDArray[np.uint32]:
        """A grid is not a part of the console, so it has to apply the theme itself."""
        glyphs, colours = self.glyphs, self.colours
        if self._theme.changes_cells:
            glyphs, *themed = self._theme.apply(Picture(glyphs, colours[0], colours[1]))
            colours = np.array([*themed, *map(self._theme.mixed, colours[2:])], np.float32)
        pack(cells, glyphs, colours, (0, 0, *self.area[2:]), (0, 0), 0)
        return cells

    def show(self, console: Console, camera: Camera) -> None:
        shared = self.area.overlap(camera.world)
        if self._window and camera.inset:
            cells = np.zeros((camera.world.height, camera.world.width, CELL_WORDS), np.uint32)
            cells[..., GROUND] = ord(" ")
            cells[shared.within(camera.world)] = self._grid_cells()[shared.within(self.area)]
            inlay(self._window, console, GridInset(camera.inset, cells, self._atlas))
            return
        words, (x, y) = words_of(console), camera.to_screen(shared.x, shared.y)
        height, width, _ = words[y : y + shared.height, x : x + shared.width].shape
        part = shared.x - self.area.x, shared.y - self.area.y, width, height
        pack(words, self.glyphs, self.colours, part, (x, y), 255)
