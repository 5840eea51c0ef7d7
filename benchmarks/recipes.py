"""Every built-in recipe at three sizes: time and memory should grow in step with the area."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from itertools import count
from statistics import median
from timeit import repeat

from benchmarks.harness import Row, figure, within
from levelgen.catalog import built_in
from levelgen.geometry import Cell
from levelgen.recipes.run import generate

ROUNDS = {(80, 50): 9, (256, 256): 3, (1024, 1024): 1}


def run() -> Iterator[Row]:
    for name in built_in().recipes:
        small, medium, large = (_time(name, size, rounds) for size, rounds in ROUNDS.items())
        yield figure(f"{name}, 80×50", small)
        yield figure(f"{name}, 256²", medium)
        yield within(f"{name}, 1024²", large, "16 levels of 256²", 16 * medium, 2)
        yield figure(f"{name}, 1024²: peak memory", f"{_peak_bytes(name, (1024, 1024)) / 1e6:.0f} MB")


def _time(name: str, size: Cell, rounds: int) -> float:
    seeds, make = count(), partial(generate, name, size=size)
    make(0, size=(80, 50))
    return median(repeat(lambda: make(next(seeds)), number=1, repeat=rounds))


def _peak_bytes(name: str, size: Cell) -> int:
    tracemalloc.start()
    try:
        generate(name, 0, size=size)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
