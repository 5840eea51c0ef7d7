"""Field of view and light on any 2D array. Arrays are indexed [y, x]; scalars go x, y."""

from levelgen.fov.aiming import line_of_fire
from levelgen.fov.callbacks import raycast, shadowcast
from levelgen.fov.explain import one_way, rays
from levelgen.fov.light import illuminate
from levelgen.fov.outlines import (
    ABORT,
    bypair,
    bypairall,
    cached_circle,
    circle,
    circle_points,
    line,
    sub_circle,
    swing_circle,
)
from levelgen.fov.scanners import ALGORITHMS
from levelgen.fov.shapes import SHAPES
from levelgen.fov.sight import View, visible, visible_window
from levelgen.fov.watchers import visible_from_any, who_sees

__all__ = [
    "ABORT",
    "ALGORITHMS",
    "SHAPES",
    "View",
    "bypair",
    "bypairall",
    "cached_circle",
    "circle",
    "circle_points",
    "illuminate",
    "line",
    "line_of_fire",
    "one_way",
    "raycast",
    "rays",
    "shadowcast",
    "sub_circle",
    "swing_circle",
    "visible",
    "visible_from_any",
    "visible_window",
    "who_sees",
]
