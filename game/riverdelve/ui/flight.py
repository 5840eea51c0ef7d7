"""Flying over the endless land."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from tcod.console import Console

from levelgen.countryside.world import Countryside
from levelgen.geometry import Cell, Rect
from levelgen.masks import most_central
from levelgen.view.flight import Flight
from levelgen.view.viewpoint import Viewpoint
from riverdelve.ui.app import App, Screen
from riverdelve.ui.play.pixels import draw_picture
from riverdelve.ui.widgets import FAINT, GOLD, TEXT, fill, put

_SPEEDS = -20, 0, 20, 45, 90, 180  # tiles a second
_STILL = _SPEEDS.index(0)
_POINTS = "N", "NE", "E", "SE", "S", "SW", "W", "NW"
_HINTS = (
    ("speed", "north", "south"),
    ("height", "ascend", "descend"),
    ("land", "confirm"),
    ("turn", "west", "east"),
    ("hour", "more", "less"),
    ("back", "back"),
    ("look", "run_north", "run_south"),
)
_COARSE = 128  # the detail that half blocks can show
_LANDING_REACH = 12
_EASING = 0.15  # seconds in which most of a turn or a climb is done
#: A press's degrees right, degrees up, tiles right and share of height. Terminals report no held keys.
_NUDGES = {
    "west": (-8, 0, 0, 0),
    "east": (8, 0, 0, 0),
    "run_north": (0, 4, 0, 0),
    "run_south": (0, -4, 0, 0),
    "run_west": (0, 0, -6, 0),
    "run_east": (0, 0, 6, 0),
    "ascend": (0, 0, 0, 0.15),
    "north_east": (0, 0, 0, 0.15),
    "descend": (0, 0, 0, -0.15),
    "south_east": (0, 0, 0, -0.15),
}


class FlightScreen(Screen):
    """`on_land` is given a walkable cell under the eye. Without it, the eye can only look round."""

    def __init__(
        self,
        app: App,
        world: Countryside,
        viewpoint: Viewpoint,
        on_land: Callable[[Cell], object] | None = None,
    ) -> None:
        super().__init__(app)
        self.flight = Flight(world, viewpoint) if app.window else Flight(world, viewpoint, detail=_COARSE)
        self._on_land = on_land
        self._gear, self._speed, self._owed = _STILL, 0.0, np.zeros(4)
        self._ticked, self._drawing = time.monotonic(), 0.0
        self.frame_seconds = 1 / 60 if app.window else 1 / 24
        self._area, self._notice = Rect(0, 0, 1, 1), ""

    def draw(self, console: Console) -> None:
        self._area = Rect(0, 0, console.width, console.height - 2)
        began = time.monotonic()
        draw_picture(self.app, console, self._area, self.flight.frame)
        self._drawing = time.monotonic() - began
        eye, row, key = self.flight.viewpoint, self._area.height, self.app.content.keys.label
        fill(console, Rect(0, row, console.width, 2))
        hours, minutes = divmod(round(eye.hour * 60), 60)
        facts = (
            f"{math.floor(eye.x)},{math.floor(eye.y)}  facing {_POINTS[round(eye.heading / 45) % 8]}"
            f"  height {eye.z:.0f}  speed {_SPEEDS[self._gear]}  {hours:02}:{minutes:02}"
            + "  loading…"
            * (self.flight.loaded < 0.9)
        )
        put(console, 1, row, self._notice or facts, GOLD if self._notice else TEXT)
        hints = _HINTS if self._on_land else _HINTS[3:]
        hint = "  ".join(f"{'/'.join(map(key, commands))} {action}" for action, *commands in hints)
        put(console, 1, row + 1, hint, FAINT)

    def tick(self) -> float:
        now = time.monotonic()
        passed, self._ticked = now - self._ticked, now
        self.advance(min(passed, 0.25))
        return max(self.frame_seconds - self._drawing, 0.001)

    def advance(self, seconds: float) -> None:
        """Fly on, and ease in what the keys and the mouse have asked for."""
        share = 1 - math.exp(-seconds / _EASING)
        right, up, aside, climb = (self._owed * share).tolist()
        self._owed *= 1 - share
        self._speed += (_SPEEDS[self._gear] - self._speed) * share
        self.flight.turn(right, up)
        if self._on_land:
            self.flight.move(self._speed * seconds, aside, climb * (self.flight.viewpoint.z + 10))

    def on_command(self, command: str) -> None:
        self._notice, eye = "", self.flight.viewpoint
        if command in _NUDGES:
            self._owed += _NUDGES[command]
        elif command in ("north", "south") and self._on_land:
            self._gear = min(max(self._gear + (1 if command == "north" else -1), 0), len(_SPEEDS) - 1)
        elif command == "wait":
            self._gear = _STILL
        elif command in ("more", "less"):
            self.flight.viewpoint = replace(
                eye, hour=(eye.hour + (0.25 if command == "more" else -0.25)) % 24
            )
        elif command == "confirm" and self._on_land:
            self._land(self._on_land)
        elif command in ("back", "fly"):
            self.dismiss()

    def on_click(self, x: int, y: int) -> None:
        """Turn to face what was clicked, and set off if at rest."""
        if self._area.contains(x, y):
            eye, (middle_x, middle_y) = self.flight.viewpoint, self._area.centre
            focal = max(self._area.width, 2 * self._area.height) / 2 / math.tan(math.radians(eye.fov) / 2)
            rise = math.tan(math.radians(eye.pitch)) + 2 * (middle_y - y) / focal
            self._owed[:2] = (
                math.degrees(math.atan((x - middle_x) / focal)),
                math.degrees(math.atan(rise)) - eye.pitch,
            )
            if self._on_land:
                self._gear = max(self._gear, _STILL + 1)

    def on_scroll(self, lines: int) -> None:
        self.on_command("descend" if lines > 0 else "ascend")

    def _land(self, on_land: Callable[[Cell], object]) -> None:
        world, eye = self.flight.world, self.flight.viewpoint
        near = Rect(math.floor(eye.x), math.floor(eye.y), 1, 1).grown(_LANDING_REACH)
        ids, column = world.window(*near).ids, world.tiles.column
        if not (free := (column("walkable") & ~column("water"))[ids]).any():
            self._notice = "There is nowhere to stand here."
            return
        x, y = most_central(free)
        self.dismiss()
        on_land((near.x + x, near.y + y))

    def dismiss(self) -> None:
        self.flight.close()
        super().dismiss()
