"""Field of view beside libtcod's, and the cost of light.

tcod is given just the window that the radius spans, while `visible` returns an array of the whole map.
Beside a batch, its loop does no more than call tcod: it neither cuts the cones nor joins the views.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from tcod.constants import FOV_BASIC, FOV_SHADOW, FOV_SYMMETRIC_SHADOWCAST
from tcod.map import compute_fov

from benchmarks.harness import Row, best_times, faster, figure, summary
from levelgen import fov
from levelgen.geometry import DIRECTIONS, Mask
from levelgen.seeds import chance_grid, derive

SIZES = ((80, 50), (150, 110), (256, 256))
RADII = (8, 20, 50, None)
SHADOWCASTERS = (FOV_SHADOW, FOV_SYMMETRIC_SHADOWCAST)
FACINGS, ARCS = np.resize(DIRECTIONS, (200, 2)), np.resize([60, 90, 120], 200)
Viewers = list[tuple[int, int]]


def scatter(width: int, height: int, walls: float) -> Mask:
    return chance_grid(derive("sight", width), 0, 0, width, height) >= walls


def caves(width: int, height: int) -> Mask:
    clear = scatter(width, height, 0.45)
    for _ in range(4):
        clear = np.lib.stride_tricks.sliding_window_view(np.pad(clear, 1), (3, 3)).sum(axis=(2, 3)) >= 5
    return clear


def rooms(width: int, height: int) -> Mask:
    y, x = np.ogrid[:height, :width]
    doors = scatter(width, height, 0.88)
    return ((x % 13 > 0) & (y % 9 > 0)) | doors


MAPS: dict[str, Callable[[int, int], Mask]] = {
    "open": partial(scatter, walls=0),
    "pillars": partial(scatter, walls=0.08),
    "caves": caves,
    "rooms": rooms,
}


def open_cells(clear: Mask, count: int) -> Viewers:
    order = np.argsort(chance_grid(derive("viewers"), 0, 0, *clear.shape[::-1]) + ~clear, axis=None)
    return [(int(cell) % clear.shape[1], int(cell) // clear.shape[1]) for cell in order[:count]]


def ours_each(clear: Mask, viewers: Viewers, radius: int | None, algorithm: str) -> None:
    for x, y in viewers:
        fov.visible(clear, x, y, radius, algorithm=algorithm)


def tcod_each(clear: Mask, viewers: Viewers, radius: int | None, algorithm: int) -> None:
    for x, y in viewers:
        if radius is None:
            compute_fov(clear, (y, x), algorithm=algorithm)
        else:
            left, top = (x - radius if x > radius else 0), (y - radius if y > radius else 0)
            window = clear[top : y + radius + 1, left : x + radius + 1]
            compute_fov(window, (y - top, x - left), radius, algorithm=algorithm)


def cases(radii: tuple[int | None, ...]) -> Iterator[tuple[str, Mask, int | None]]:
    for (name, make), (width, height) in product(MAPS.items(), SIZES):
        clear = make(width, height)
        for radius in radii:
            yield f"{name} {width}×{height}, radius {radius or 'unlimited'}", clear, radius


def single_views(algorithm: str, peer: str, peers: tuple[int, ...]) -> Iterator[Row]:
    for name, clear, radius in cases(RADII):
        viewers = open_cells(clear, 12)
        theirs = [partial(tcod_each, clear, viewers, radius, each) for each in peers]
        times = best_times(partial(ours_each, clear, viewers, radius, algorithm), *theirs, rounds=5)
        yield faster(name, times[0] / len(viewers), peer, min(times[1:]) / len(viewers))


def many_sources(**cones: Any) -> Iterator[Row]:
    for name, clear, radius in cases((8, 20)):
        viewers = open_cells(clear, 200)
        theirs = [partial(tcod_each, clear, viewers, radius, each) for each in SHADOWCASTERS]
        ours = partial(fov.visible_from_any, clear, np.array(viewers), radius, **cones)
        times = best_times(ours, *theirs, rounds=5)
        yield faster(name, times[0], "a loop of tcod calls", min(times[1:]))


def watched() -> Iterator[Row]:
    """The question that a game asks of its watchers each turn: which of them see the player?"""
    for name, clear, radius in cases((8, 20)):
        target, *viewers = open_cells(clear, 201)
        theirs = [partial(tcod_each, clear, viewers, radius, each) for each in SHADOWCASTERS]
        ours = partial(fov.who_sees, clear, np.array(viewers), target, radius, facing=FACINGS, arc=ARCS)
        times = best_times(ours, *theirs, rounds=5)
        yield faster(name, times[0], "a loop of tcod calls", min(times[1:]))


def light() -> Iterator[Row]:
    for name in ("open", "caves"):
        clear = MAPS[name](100, 70)
        sources = open_cells(clear, 100)
        call = partial(fov.illuminate, clear, np.array(sources), (1, 0.6, 0.3), 8, viewer=sources[0])
        yield figure(f"100 lights of radius 8, {name} 100×70", best_times(call)[0])


def run() -> Iterator[Row]:
    for algorithm, mean, floor in (("symmetric", 5, 3), ("shadowcast", 4, None)):
        rows = list(single_views(algorithm, "tcod's fastest shadowcaster", SHADOWCASTERS))
        yield from summary(f"{algorithm} sight", rows, mean, floor)
    yield from summary("raycast sight", list(single_views("raycast", "tcod's FOV_BASIC", (FOV_BASIC,))), 9)
    yield from summary("200 viewers, all round", list(many_sources()), mean=6)
    yield from summary(
        "200 watchers with cones, all they see", list(many_sources(facing=FACINGS, arc=ARCS)), 12
    )
    yield from summary("200 watchers with cones, who sees one cell", list(watched()), 12)
    yield from light()
