"""The river landscape beside a baseline, and the countryside beside the game's frame budget.

The baseline, pyflwdir, does different work: it drains a height map that is already made.
"""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from statistics import median, quantiles
from time import perf_counter

import pyflwdir

from benchmarks.harness import FRAME, Row, best_times, faster, figure, within
from levelgen.catalog import built_in
from levelgen.countryside.world import Countryside
from levelgen.recipes.run import generate
from levelgen.rivers.landscape import Landscape

WALK = 100_000  # tiles
_seeds = count(1000)


def fresh_window(side: int, corner: int = 0, lod: int = 0) -> None:
    Landscape(next(_seeds)).window(corner, -corner, side, side, lod)


def fresh_world() -> Countryside:
    return Countryside(next(_seeds), built_in().tiles, varied=True)


def timed(call: Callable[[], object]) -> float:
    start = perf_counter()
    call()
    return perf_counter() - start


def landscape_rows() -> Iterator[Row]:
    for side, corner, target in ((1024, 0, 10), (1024, 10**12, 10), (256, 0, None), (2048, 0, None)):
        heights = Landscape(1).window(corner, -corner, side, side).altitude.astype("f4")
        ours, theirs = best_times(
            partial(fresh_window, side, corner),
            lambda heights=heights: pyflwdir.from_dem(heights).upstream_area(),
            rounds=2 if side > 1024 else 5,
        )
        yield faster(
            f"river landscape, {side}² at {corner:.0g}, nothing cached",
            ours,
            "pyflwdir (baseline)",
            theirs,
            target,
        )
    lods = 0, 4, 8, 20
    times = best_times(*(partial(fresh_window, 512, 0, lod) for lod in lods))
    for lod, ours in zip(lods, times, strict=True):
        yield figure(f"river landscape, 512² at lod {lod}", ours)


def chunk_times(world: Countryside, columns: range) -> list[float]:
    """A walk due east, with three rows of chunks loaded."""
    return [timed(partial(world.chunk, column, row)) for column in columns for row in (-1, 0, 1)]


def walk_rows() -> Iterator[Row]:
    world, chunks = fresh_world(), WALK // Countryside.chunk_size
    world.chunk(0, 0)
    times = chunk_times(world, range(chunks))
    yield within(f"chunk on a walk of {WALK:,} tiles, median", median(times), "a frame", FRAME, 0.25)
    yield within("chunk on that walk, 99th percentile", quantiles(times, n=100)[-1], "a frame", FRAME, 1)
    tracemalloc.start()
    world, held = fresh_world(), []
    for half in (range(chunks // 2), range(chunks // 2, chunks)):
        chunk_times(world, half)
        held.append(f"{tracemalloc.get_traced_memory()[0] / 2**20:.1f} MB")
    tracemalloc.stop()
    yield figure("memory held half-way through that walk, and at its end", ", ".join(held))


def countryside_rows() -> Iterator[Row]:
    generate("rivers", 0)
    recipe = median(timed(partial(generate, "rivers", next(_seeds))) for _ in range(30))
    yield within("rivers recipe, 80×50, median of fresh seeds", recipe, "a frame", FRAME, 1.5)
    yield figure("journey, slowest of 30 seeds", max(timed(fresh_world().journey) for _ in range(30)))
    for lod in (0, 2, 6):
        world = fresh_world()
        first, *pans = (timed(partial(world.overview, 10 * pan, 0, 120, 80, lod)) for pan in range(20))
        yield figure(f"map, 120×80 at lod {lod}, nothing cached", first)
        yield figure(f"map, 120×80 at lod {lod}, median pan", median(pans))
    yield figure("map, 2048²", timed(partial(fresh_world().overview, -1024, -1024, 2048, 2048)))


def run() -> Iterator[Row]:
    yield from landscape_rows()
    yield from walk_rows()
    yield from countryside_rows()
