"""Colouring a level by region, by distance from the start, or by elevation; or charting its plot."""

import numpy as np
from numpy.typing import NDArray

from levelgen.countryside.world import Countryside
from levelgen.geometry import Mask, Rect
from levelgen.movement import UNREACHED, distances, exits
from levelgen.recipes.draft import Draft
from levelgen.regions import find_regions
from riverdelve.rules.game import Game
from riverdelve.rules.world.stage import TILES, Stage
from riverdelve.ui.play.canvas import Canvas
from riverdelve.ui.widgets import BLACK, BLUE, FAINT, Line
from riverdelve.ui.workshop.plot_overlays import CHARTS, Chart

_MODES = ("", "regions", "distance", "elevation", *CHARTS)
_RAMP = np.array([(40, 50, 160), (30, 160, 170), (110, 200, 70), (245, 215, 50), (225, 70, 50)], np.float32)


class Overlays:
    def __init__(self) -> None:
        self._mode = 0
        self._made_for: tuple[Stage, Rect, int] | None = None
        self._shares: NDArray[np.float32] = np.zeros((0, 0), np.float32)
        self._mask: Mask = np.zeros((0, 0), np.bool_)
        self._legend = ""
        self._chart = Chart({}, [])

    def next_mode(self) -> None:
        self._mode = (self._mode + 1) % len(_MODES)

    def notes(self) -> list[Line]:
        mode = _MODES[self._mode]
        legend = self._chart.legend if mode in CHARTS else [(self._legend, FAINT)]
        return [(f"Overlay: {mode}", BLUE), *legend] if mode else []

    def paint(self, canvas: Canvas, game: Game, draft: Draft) -> None:
        if _MODES[self._mode] in CHARTS:
            self._paint_chart(canvas, game.stage, draft)
        elif self._mode:
            self._paint_ramp(canvas, game)

    def _paint_chart(self, canvas: Canvas, stage: Stage, draft: Draft) -> None:
        if self._made_for != (stage, stage.bounds, self._mode):
            self._made_for = stage, stage.bounds, self._mode
            is_bounded = draft.start is not None and not stage.world
            self._chart = (
                CHARTS[_MODES[self._mode]](draft)
                if is_bounded
                else Chart({}, [("needs a start and an end", FAINT)])
            )
        for cell, (glyph, colour) in self._chart.marks.items():
            canvas.mark(cell, glyph, BLACK if glyph else None, colour)

    def _paint_ramp(self, canvas: Canvas, game: Game) -> None:
        stage = game.stage
        area = stage.ready(canvas.area) if stage.world else stage.bounds
        if self._made_for != (stage, area, self._mode):
            self._made_for = stage, area, self._mode
            self._measure(game, area)
        shown = canvas.area.overlap(area)
        shares, stops = self._shares[shown.within(area)], np.linspace(0, 1, len(_RAMP))
        colours = np.stack([np.interp(shares, stops, channel) for channel in _RAMP.T], axis=-1)
        canvas.tint(shown, self._mask[shown.within(area)], colours.astype(np.float32))

    def _measure(self, game: Game, area: Rect) -> None:
        stage, mode = game.stage, _MODES[self._mode]
        walkable = stage.tiles.column("walkable").take(stage.window(TILES, area))
        heights = stage.heights(area)
        if mode == "regions":
            labels, total = find_regions(walkable, heights)
            shares, self._mask, self._legend = labels * 0.382 % 1, walkable, f"{total} in all"
        elif mode == "distance":
            x, y = stage.info.start if area.contains(*stage.info.start) else game.player.cell
            steps = distances(exits(walkable, heights), [(x - area.x, y - area.y)] * area.contains(x, y))
            self._mask = steps != UNREACHED
            farthest = int(steps.max(where=self._mask, initial=1))
            shares, self._legend = steps / farthest, f"blue 0, red {farthest}"
        else:
            world = stage.world
            ground = world.landscape.window(*area).altitude if isinstance(world, Countryside) else heights
            low, high = float(ground.min()), float(ground.max())
            shares, self._mask = (ground - low) / (high - low or 1), np.ones_like(walkable)
            self._legend = f"blue {low:.2g}, red {high:.2g}"
        self._shares = shares.astype(np.float32)
