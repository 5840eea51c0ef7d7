"""Interleaved timing, and the rows of the table. A benchmark module has a `run()` that yields rows."""

import gc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import geometric_mean, median
from time import perf_counter
from timeit import Timer

FRAME = 1 / 60


@dataclass(frozen=True)
class Row:
    """One line of the table. Times are in seconds."""

    work: str
    ours: float | str  # a time, or any other figure as text
    peer: str = ""
    theirs: float | None = None
    ratio: float | None = None
    target: str = ""
    met: bool | None = None


def best_times(*calls: Callable[[], object], rounds: int = 7, least: float = 0.002) -> list[float]:
    """Each call's median time. They take turns, so that a busy machine slows them alike.

    Each is warmed up first, and a quick one is repeated so that a turn lasts about `least` seconds.
    """
    batches = [(Timer(call), _repeats(call, least)) for call in calls]
    gc.collect()
    turns = [[timer.timeit(count) / count for timer, count in batches] for _ in range(rounds)]
    return [median(times) for times in zip(*turns, strict=True)]


def _repeats(call: Callable[[], object], least: float) -> int:
    call()
    start = perf_counter()
    call()
    return max(1, int(least / max(perf_counter() - start, 1e-7)))


def faster(work: str, ours: float, peer: str, theirs: float, at_least: float | None = None) -> Row:
    """A row whose ratio is how many times faster than the peer we are."""
    ratio = theirs / ours
    if at_least is None:
        return Row(work, ours, peer, theirs, ratio)
    return Row(work, ours, peer, theirs, ratio, f"≥ {at_least:g}× as fast", ratio >= at_least)


def within(work: str, ours: float, peer: str, theirs: float, at_most: float) -> Row:
    """A row for a budget: its ratio is our time as a multiple of the peer's."""
    ratio = ours / theirs
    return Row(work, ours, peer, theirs, ratio, f"≤ {at_most:g}× the time", ratio <= at_most)


def figure(work: str, value: float | str) -> Row:
    """A row with no peer: a time, or text such as "212 MB"."""
    return Row(work, value)


def summary(work: str, cases: Sequence[Row], mean: float, floor: float | None = None) -> Iterator[Row]:
    """Rows for the geometric mean and the worst of `cases`, which were made by `faster`."""
    ours = geometric_mean(float(case.ours) for case in cases)
    ratio = geometric_mean(case.ratio or 0 for case in cases)
    worst = min(cases, key=lambda case: case.ratio or 0)
    yield faster(f"{work}: mean of {len(cases)} cases", ours, worst.peer, ours * ratio, mean)
    yield faster(f"{work}: worst ({worst.work})", float(worst.ours), worst.peer, worst.theirs or 0, floor)
