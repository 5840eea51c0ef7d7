"""Drawing a frame of footage: the map, the panel and the log."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np
from tcod.console import Console

from levelgen.geometry import Rect
from levelgen.looks import Looks
from levelgen.tiles import TileRegistry
from riverdelve.rules.log import Message
from riverdelve.saves.film import Film, light_in, tiles_in, watched_in
from riverdelve.saves.footage import Figure, Legend
from riverdelve.ui.app import App
from riverdelve.ui.play.camera import Camera
from riverdelve.ui.play.canvas import Canvas
from riverdelve.ui.play.log_panel import draw_log
from riverdelve.ui.play.panel import PANEL_WIDTH, draw_panel
from riverdelve.ui.play.scenery import DOOMED, LAST_SEEN, MOODS, paint_watched
from riverdelve.ui.widgets import FAINT, GOLD, TONES, Line

_BEHIND = MOODS | {"peril": DOOMED}


@dataclass
class _RecordedApp(App):
    """For a canvas: its tiles look as they did in the footage, and it has no sprites."""

    recorded: Looks | None = None

    def looks(self, tiles: TileRegistry) -> Looks:
        assert self.recorded
        return self.recorded


class Projector:
    """It takes only the theme from the app."""

    def __init__(self, app: App, film: Film) -> None:
        self._film, self._camera = film, Camera()
        self._app = _RecordedApp(app.content, app.folder, app.theme_name)
        self._legend: Legend | None = None

    def log(self, most: int) -> list[Message]:
        """The last messages up to this frame. Their `turn` is the index of their frame."""
        film, log = self._film, list[Message]()
        end = bisect_right(film.messages, film.position, key=lambda message: message[0])
        for index, text, tone, repeats in film.messages[max(end - most, 0) : end]:
            if log and log[-1].text == text:
                log.pop()
            log.append(
                Message(text, next((known for known in TONES if known == tone), "plain"), index, repeats)
            )
        return log

    def draw(self, console: Console, notes: list[Line]) -> None:
        """`notes` go at the foot of the panel."""
        log_rows = 3 if console.height < 32 else 5
        area = Rect(PANEL_WIDTH, 0, console.width - PANEL_WIDTH, console.height - log_rows)
        self._draw_map(console, area)
        frame, side = self._film.frame, Rect(0, 0, PANEL_WIDTH, console.height)
        draw_panel(
            console, side, frame.title, frame.panel, frame.foes, [(f"Turn {frame.turn}", FAINT), *notes]
        )
        below = Rect(area.x + 1, area.height, area.width - 1, log_rows)
        draw_log(console, below, self.log(60), self._film.position, 2, self._app.hint(messages="reads them"))

    def _tiles(self) -> TileRegistry:
        if self._legend is not (legend := self._film.legend):
            tiles, tables = tiles_in(legend)
            self._app.recorded = Looks(self._app.theme.tiles(TileRegistry(tiles)), tables)
            self._legend = legend
        assert self._app.recorded
        return self._app.recorded.tiles

    def _draw_map(self, console: Console, screen: Rect) -> None:
        frame = self._film.frame
        self._camera.follow(screen, frame.eye, Rect(*frame.bounds) if frame.bounds else None)
        area = self._camera.world.grown(1)
        ids, heights = self._film.ground(area)
        canvas = Canvas(self._app, self._tiles(), area, ids, ids != 0)
        if frame.height is not None:
            canvas.shade_heights(heights.view(np.int16), frame.height)
        visible, light = light_in(frame)
        canvas.light(Rect(*frame.seen.area), light, visible, by_day=frame.daylight is not None)
        if watched := watched_in(frame):
            paint_watched(canvas, *watched)
        for figure in frame.figures:
            if area.contains(figure.x, figure.y):
                _paint(canvas, figure)
        canvas.show(console, self._camera)


def _paint(canvas: Canvas, figure: Figure) -> None:
    red, green, blue = (channel * 7 // 10 for channel in figure.fg)
    inks = {"remembered": (red, green, blue), "last_seen": LAST_SEEN, "sound": GOLD, "peril": None}
    cell, fg = (figure.x, figure.y), inks.get(figure.role, figure.fg)
    if figure.glyph and fg:
        canvas.stand_out(cell, figure.glyph, fg)
    canvas.mark(cell, figure.glyph, fg, figure.bg or _BEHIND.get(figure.role))
