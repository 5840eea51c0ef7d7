"""The FOV lab: where the algorithms differ, how they work, and what they cost."""

import time
from itertools import cycle

import numpy as np

from levelgen import fov
from levelgen.geometry import Mask
from riverdelve.rules.game import Game
from riverdelve.rules.world.vision import Vision
from riverdelve.ui.play.canvas import Canvas
from riverdelve.ui.widgets import BLUE, FAINT, GOLD, GREEN, RED, Line, Rgb

_MODES = ("", "differences", "one-way sight", "rays", "shadows")
_ALGORITHM_COLOURS = (GREEN, BLUE, GOLD)
_RAY_COLOURS = ((230, 170, 50), (60, 170, 210), (200, 90, 200))
_RAYS_SHOWN = 12  # all of them would cover every cell in view
_SHADOW = (110, 40, 150)

_Tints = list[tuple[Mask, Rgb, str]]  # cells, their colour, and what the panel calls them


class FovLab:
    def __init__(self) -> None:
        self._mode = 0
        self._view: Vision | None = None
        self._tints: _Tints = []
        self._microseconds = 0.0

    def next_mode(self) -> None:
        self._mode, self._view = (self._mode + 1) % len(_MODES), None

    def paint(self, canvas: Canvas, game: Game) -> None:
        if not self._mode:
            return
        view = game.view
        if view is not self._view:
            self._view, self._tints = view, _tints(_MODES[self._mode], view)
            start = time.perf_counter()
            view.field_from(view.x, view.y)
            self._microseconds = (time.perf_counter() - start) * 1e6
        for mask, colour, _ in self._tints:
            canvas.tint(view.area, mask, colour)

    def notes(self, game: Game) -> list[Line]:
        if not self._mode:
            return []
        counts = [
            (f"{np.count_nonzero(mask)} {label}", colour) for mask, colour, label in self._tints if label
        ]
        cost = f"{game.sight.shape}, {self._microseconds:.1f} µs"
        return [(f"Lab: {_MODES[self._mode]}", BLUE), (cost, FAINT), *counts]


def _tints(mode: str, view: Vision) -> _Tints:
    rules, (x, y) = view.rules, view.eye
    if mode == "differences":
        fields = np.array([view.field_from(view.x, view.y, name) for name in fov.ALGORITHMS])
        # With three algorithms, a disputed cell always has one that is the odd one out.
        odd = fields != (fields.sum(axis=0) >= 2)
        return list(zip(odd, _ALGORITHM_COLOURS, (f"{name} differs" for name in fov.ALGORITHMS), strict=True))
    if mode == "one-way sight":
        uneven = fov.one_way(
            view.transparent, x, y, view.radius, algorithm=rules.algorithm, shape=rules.shape
        )
        return [
            (uneven & view.in_line, GREEN, "cannot see you"),
            (uneven & ~view.in_line, RED, "see you unseen"),
        ]
    if mode == "shadows":
        in_range = fov.visible(np.ones_like(view.transparent), x, y, view.radius, shape=rules.shape)
        return [(in_range & ~view.in_line, _SHADOW, "cells in shadow")]
    masks = np.zeros((len(_RAY_COLOURS), *view.transparent.shape), np.bool_)
    rays = fov.rays(view.transparent, x, y, view.radius, shape=rules.shape)
    for mask, ray in zip(cycle(masks), rays[:: max(len(rays) // _RAYS_SHOWN, 1)]):
        columns, rows = zip(*ray, strict=True)
        mask[rows, columns] = True
    return [(mask, colour, "") for mask, colour in zip(masks, _RAY_COLOURS, strict=True)]
