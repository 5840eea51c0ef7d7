"""Drawing a game: the map, the panel and the log."""

from typing import Protocol

from tcod.console import Console

from levelgen.geometry import Cell, Rect
from riverdelve.rules.actions import Action
from riverdelve.rules.game import Game
from riverdelve.ui.app import App, Screen
from riverdelve.ui.play.animation import Mark
from riverdelve.ui.play.camera import Camera
from riverdelve.ui.play.canvas import Canvas
from riverdelve.ui.play.describe import describe
from riverdelve.ui.play.log_panel import draw_log
from riverdelve.ui.play.panel import PANEL_WIDTH, draw_game_panel
from riverdelve.ui.play.scenery import paint_figures, paint_ground
from riverdelve.ui.widgets import Line, fill, put_lines, wrap_lines


class Cursor(Protocol):
    cell: Cell

    def paint(self, canvas: Canvas) -> None: ...

    def hint(self) -> list[Line]: ...


class Board(Screen):
    """All that cursors and menus need of the screen beneath them."""

    reveal = False

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.game = game
        self.camera = Camera()
        #: The cell that the mouse is on.
        self.pointer: Cell | None = None
        self.cursor: Cursor | None = None
        #: The animation still to be shown; its first frame is on the screen.
        self.frames: list[list[Mark]] = []
        #: Messages from this turn on have come since the player last pressed a key.
        self.unread_from = game.turn

    def act(self, action: Action) -> bool:
        raise NotImplementedError

    def go_to(self, cell: Cell) -> None:
        raise NotImplementedError

    def notes(self) -> list[Line]:
        """For the side panel."""
        return []

    def describe(self, cell: Cell) -> list[Line]:
        return describe(self.game, cell, reveal=self.reveal)

    def paint_overlay(self, canvas: Canvas) -> None: ...

    def draw(self, console: Console) -> None:
        self.draw_in(console, Rect(0, 0, console.width, console.height))

    def draw_in(self, console: Console, area: Rect) -> None:
        game, log_rows = self.game, 3 if area.height < 32 else 5
        map_area = Rect(PANEL_WIDTH, 0, area.width - PANEL_WIDTH, area.height - log_rows)
        focus = self.cursor.cell if self.cursor else game.player.cell
        self.camera.follow(
            map_area, focus, None if game.stage.world else game.stage.bounds, self._grid(map_area)
        )
        canvas = paint_ground(self.app, game, self.camera.world, reveal=self.reveal)
        self.paint_overlay(canvas)
        paint_figures(canvas, game, reveal=self.reveal)
        for mark in self.frames[0] if self.frames else ():
            canvas.mark(*mark)
        if self.cursor:
            self.cursor.paint(canvas)
        if pointed := self.cursor.cell if self.cursor else self.pointer:
            canvas.highlight(pointed)
        canvas.show(console, self.camera)
        draw_game_panel(
            console, Rect(0, 0, PANEL_WIDTH, area.height), game, self.notes(), self.app.hint(help="help")
        )
        below = Rect(PANEL_WIDTH + 1, map_area.height, map_area.width - 1, log_rows)
        if self.cursor:
            self._draw_description(console, below, self.cursor.cell, self.cursor.hint())
            return
        # A busy turn's messages may cover the map, up to a few rows short of the player.
        spare = max(below.y - self.camera.text_row(game.player.cell[1]) - 3, 0)
        draw_log(
            console,
            below,
            game.log,
            min(self.unread_from, game.turn),
            spare,
            self.app.hint(messages="reads them"),
        )
        if self.pointer:  # above the log, since a mouse that was left lying must not hide messages
            self._draw_description(console, below._replace(height=0), self.pointer, [])

    def _grid(self, area: Rect) -> Cell | None:
        """The map's columns and rows, if it has cells of its own."""
        window, sprites = self.app.window, self.app.sprites
        if not window or not (sprites or self.app.settings.square):
            return None
        return window.grid_size(area, sprites.atlas if sprites else None)

    def _draw_description(self, console: Console, below: Rect, cell: Cell, hint: list[Line]) -> None:
        """It grows upward from the bottom of `below`, unless that would cover the cell."""
        lines = wrap_lines([*self.describe(cell), *hint], below.width)
        rows = min(max(len(lines), below.height), below.y // 2 + below.height)
        area = Rect(below.x, below.y + below.height - rows, below.width, rows)
        if self.camera.text_row(cell[1]) >= area.y:
            area = area._replace(y=0)
        fill(console, Rect(area.x - 1, area.y, area.width + 1, area.height))
        put_lines(console, area, lines)

    def on_hover(self, x: int, y: int) -> None:
        cell = self.camera.to_world(x, y)
        self.pointer = cell if cell and (self.reveal or self.game.stage.remembered(*cell)) else None
