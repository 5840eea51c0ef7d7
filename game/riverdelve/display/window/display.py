"""The window as a display."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tcod.event
from tcod.console import Console
from tcod.sdl.video import Window

from levelgen.assets import FONT_CELL
from riverdelve.display.signals import Signals
from riverdelve.display.typed import pasted
from riverdelve.display.window import sdl
from riverdelve.display.window.canvas import Canvas
from riverdelve.display.window.keyboard import Keyboard, ToggleFullScreen, Zoom, asks_to_paste
from riverdelve.display.window.tiles import FontTiles, SpriteTiles, Tiles, load_sprites
from riverdelve.events import Click, Event, Hover, Quit, Redraw, Scroll

_FIRST_SIZE, _LEAST_SIZE = (120, 40), (80, 24)  # in cells
_LEGIBLE_HEIGHT, _LEAST_HEIGHT = 16, 12  # of a cell, in pixels
_LARGEST_ZOOM = 6
_LONGEST_WAIT = 0.05  # seconds: Python notices a signal only when SDL returns


@contextmanager
def open_window(signals: Signals) -> Iterator["WindowDisplay"]:
    with sdl.video():
        zoom = sdl.desktop_zoom()
        with sdl.window(*_pixels_for(_FIRST_SIZE, FONT_CELL, zoom)) as window:
            yield WindowDisplay(window, signals, zoom)


class WindowDisplay:
    def __init__(self, window: Window, signals: Signals, zoom: int) -> None:
        self._window, self._signals, self._zoom = window, signals, zoom
        self._keyboard = Keyboard()
        self._tiles: Tiles = FontTiles()
        self._canvas: Canvas | None = None  # None until it is drawn at the present size
        self._pointer: tuple[int, int] | None = None
        self._needs_redraw = False

    def size(self) -> tuple[int, int]:
        columns, rows = self._cell_at(*self._window.size)
        return max(columns, 1), max(rows, 1)

    def present(self, console: Console) -> None:
        whole = self._canvas is None
        self._canvas = self._canvas or Canvas(*self.size(), self._tiles)
        if changed := self._canvas.draw(console):
            sdl.show(self._window, self._canvas.pixels, self._zoom, None if whole else changed)

    def events(self, timeout: float) -> list[Event]:
        deadline, wait = time.monotonic() + timeout, 0.0
        while True:
            found = [event for raw in tcod.event.wait(wait) for event in self._translate(raw)]
            if self._needs_redraw:
                self._needs_redraw = False
                found.append(Redraw())
            if self._signals.take_ending() or sdl.is_lost(self._window):
                found.append(Quit())
            left = deadline - time.monotonic()
            if found or left <= 0:
                return found
            wait = min(left + 0.001, _LONGEST_WAIT)  # SDL rounds down to whole milliseconds

    def use_sprites(self, sheet: Path | None, width: int, height: int) -> bool:
        if sheet is None:
            tiles: Tiles = FontTiles()
        else:
            sprites = load_sprites(sheet, width, height)
            tiles = SpriteTiles(_cell_for_sprites(width, height), sprites)
        before, self._tiles = self._tiles, tiles
        if tiles.cell != before.cell:
            self._make_room()
        self._start_afresh()
        return sheet is not None

    def _translate(self, event: tcod.event.Event) -> list[Event]:
        match event:
            case tcod.event.Quit():
                return [Quit()]
            case tcod.event.KeyDown():
                return self._press(event) + ([pasted(sdl.clipboard())] if asks_to_paste(event) else [])
            case tcod.event.KeyUp():
                self._keyboard.release(event)
            case tcod.event.TextInput():
                return [*self._keyboard.type(event.text)]
            case tcod.event.MouseButtonDown(button=tcod.event.MouseButton.LEFT):
                return [Click(*self._cell_under(*event.position))]
            case tcod.event.MouseMotion():
                before, self._pointer = self._pointer, self._cell_under(*event.position)
                return [] if before == self._pointer else [Hover(*self._pointer)]
            case tcod.event.MouseWheel() if event.y:
                return [Scroll(-event.y)]
            case tcod.event.WindowResized() | tcod.event.WindowEvent(type="PixelSizeChanged"):
                self._start_afresh()
            case tcod.event.WindowEvent(type="WindowExposed") if self._canvas:
                sdl.show(self._window, self._canvas.pixels, self._zoom)
        return []

    def _press(self, event: tcod.event.KeyDown) -> list[Event]:
        meaning = self._keyboard.press(event)
        if isinstance(meaning, Zoom):
            self._zoom = min(max(self._zoom + meaning.steps, 1), _LARGEST_ZOOM)
            self._make_room()
            self._start_afresh()
        elif isinstance(meaning, ToggleFullScreen):
            self._window.fullscreen = not self._window.fullscreen
        elif meaning:
            return [meaning]
        return []

    def _start_afresh(self) -> None:
        self._canvas, self._needs_redraw = None, True

    def _make_room(self) -> None:
        """Grow, as far as the desktop allows, if larger cells have left too few of them."""
        needed = _pixels_for(_LEAST_SIZE, self._tiles.cell, self._zoom)
        (width, height), (least_width, least_height) = self._window.size, needed
        if width < least_width or height < least_height:
            sdl.resize(self._window, max(width, least_width), max(height, least_height))

    def _cell_at(self, x: float, y: float) -> tuple[int, int]:
        width, height = self._tiles.cell
        return int(x // (width * self._zoom)), int(y // (height * self._zoom))

    def _cell_under(self, x: float, y: float) -> tuple[int, int]:
        """The nearest cell, since the pointer may be in the margin or dragged outside."""
        (column, row), (columns, rows) = self._cell_at(x, y), self.size()
        return min(max(column, 0), columns - 1), min(max(row, 0), rows - 1)


def _pixels_for(cells: tuple[int, int], cell: tuple[int, int], zoom: int) -> tuple[int, int]:
    """The size of a window of this many cells, or of as many as fit the desktop."""
    width, height = (
        min(count, max(room // (side * zoom), 1)) * side * zoom
        for count, side, room in zip(cells, cell, sdl.desktop_size(), strict=True)
    )
    return width, height


def _cell_for_sprites(width: int, height: int) -> tuple[int, int]:
    """Their own size, enlarged until text is legible, or shrunk until the game fits the desktop."""
    room_across, room_down = sdl.desktop_size()
    fitting = min(room_across // _LEAST_SIZE[0] / width, room_down // _LEAST_SIZE[1] / height)
    scale = max(min(-(-_LEGIBLE_HEIGHT // height), fitting), _LEAST_HEIGHT / height)
    return min(max(round(width * scale), 1), room_across), round(height * scale)
