"""`wave_collapse` at 80×50, learning included, on samples that are made afresh from seeds.

The samples are small windows on our other generators' levels, so none was drawn to suit the search.
"""

from collections.abc import Iterator
from statistics import median
from time import process_time

import numpy as np
from numpy.typing import NDArray

from benchmarks.harness import FRAME, Row, figure, within
from levelgen import CollapseError, Rng, generate, wave_collapse
from levelgen.collapse.patterns import learn

SOURCES = ("caves", "keep", "maze", "ruins", "warren", "recursive", "mine", "sewer")
SAMPLES, SEEDS, MOST_PATTERNS = 6, 5, 160


def samples(recipe: str) -> Iterator[NDArray[np.uint16]]:
    """Windows of 10 to 18 cells a side: 0 is wall, 1 is floor, and 2 is a door."""
    rng = Rng("samples", recipe)
    while True:
        level = generate(recipe, rng.fork()).level
        cells = level.walkable(0).astype(np.uint16) + level.having("door", 0)
        side, x, y = rng.between(10, 18), rng.below(level.width - 18), rng.below(level.height - 18)
        sample = cells[y : y + side, x : x + side]
        if 0.25 < (sample > 0).mean() < 0.85 and len(learn(sample, 3, 8, True).cells) <= MOST_PATTERNS:
            yield sample


def _time(sample: NDArray[np.uint16], seed: int, connected: tuple[int, ...] | None) -> float:
    """A failure counts as taking for ever."""
    start = process_time()
    try:
        wave_collapse(sample, 80, 50, connected=connected, seed=seed)
    except CollapseError:
        return np.inf
    return process_time() - start


def run() -> Iterator[Row]:
    drawn = {
        name: [sample for sample, _ in zip(samples(name), range(SAMPLES), strict=False)] for name in SOURCES
    }
    _time(drawn["caves"][0], 0, (1, 2))
    for work, connected, frames in (("wave_collapse", None, 0.5), ("wave_collapse, connected", (1, 2), 3)):
        medians, failures = [], 0
        for name, group in drawn.items():
            times = [[_time(sample, seed, connected) for seed in range(SEEDS)] for sample in group]
            medians += map(median, times)
            failures += int(np.isinf(times).sum())
            yield within(f"{work}: samples from {name}", median(medians[-SAMPLES:]), "a frame", FRAME, frames)
        yield within(f"{work}: median of {len(medians)} samples", median(medians), "a frame", FRAME, frames)
        yield figure(f"{work}: slowest sample", max(medians) if max(medians) < np.inf else "failed")
        yield figure(f"{work}: samples over the target", str(sum(time > frames * FRAME for time in medians)))
        yield figure(f"{work}: errors", f"{failures} of {len(medians) * SEEDS}")
