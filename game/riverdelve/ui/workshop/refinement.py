"""The river landscape round the player, after each half-step of its refinement."""

from collections.abc import Iterator

import numpy as np
from tcod.console import Console

from levelgen.countryside.stages import HalfStep, paint_stages
from levelgen.countryside.world import Countryside
from levelgen.geometry import Rect
from levelgen.rivers.landscape import Landscape
from riverdelve.rules.game import Game
from riverdelve.ui.app import App, Screen
from riverdelve.ui.play.pixels import draw_pixels
from riverdelve.ui.widgets import FAINT, fill, put

_SIDES = (64, 128, 256, 512, 1024)
_STEPS = {"west": -1, "east": 1, "confirm": 1, "north_west": -99, "south_west": 99}


class RefinementViewer(Screen):
    """Away from the rivers recipe, it shows the landscape of the level's seed."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        world = game.stage.world
        self._landscape = (
            world.landscape if isinstance(world, Countryside) else Landscape(game.stage.info.seed)
        )
        self._centre = game.player.cell
        self._last = 2 * self._landscape.refinement.scheme.root_lod
        self._half_steps = 0
        self._zoom = 3
        self._painted_for = (0, 0)
        self._painted: list[HalfStep] = []
        self._unpainted: Iterator[HalfStep] = iter(())

    def _stage(self, size: int) -> HalfStep:
        side, (x, y) = _SIDES[self._zoom], self._centre
        if self._painted_for != (size, side):
            self._painted_for, self._painted = (size, side), []
            self._unpainted = paint_stages(self._landscape, x - side // 2, y - side // 2, size, side)
        while len(self._painted) <= self._half_steps:
            self._painted.append(next(self._unpainted))
        return self._painted[self._half_steps]

    def draw(self, console: Console) -> None:
        width, rows = console.width, console.height - 2
        size = min(max(width, 2 * rows), 2048)
        stage = self._stage(size)
        shown = Rect((size - width) // 2, size // 2 - rows, width, 2 * rows)
        pixels = np.zeros((shown.height, shown.width, 3), np.uint8)
        pixels[shown.overlap(Rect(0, 0, size, size)).within(shown)] = stage.picture[shown.cells]
        draw_pixels(console, Rect(0, 0, width, rows), pixels)
        fill(console, Rect(0, rows, width, 2))
        squares = f"{'tilted ' * stage.tilted}squares of {2**stage.level:,} tiles"
        put(console, 1, rows, f"Refinement, half-step {self._half_steps}/{self._last}: {squares}")
        hint = self.app.hint(west="coarser", east="finer", more="zoom in", less="zoom out", back="back")
        put(console, 1, rows + 1, hint, FAINT)

    def on_command(self, command: str) -> None:
        if command in _STEPS:
            self._half_steps = min(max(self._half_steps + _STEPS[command], 0), self._last)
        elif command in ("more", "less"):
            self._zoom = min(max(self._zoom + (1 if command == "less" else -1), 0), len(_SIDES) - 1)
        elif command in ("back", "refinement"):
            self.dismiss()
