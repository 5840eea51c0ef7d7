"""Flights at 960×540, starting with no land loaded, at 60 tiles a second along a winding course."""

import statistics
import time
from collections.abc import Iterator

import numpy as np

from benchmarks.harness import FRAME, Row, figure, within
from benchmarks.long_walk import resident_megabytes
from levelgen.catalog import built_in
from levelgen.countryside.world import Countryside
from levelgen.view.flight import Flight
from levelgen.view.spots import find_viewpoint, ground_height, viewpoint_over
from levelgen.view.stills import render_view

SIZE = 960, 540
FRAMES = 720
SEEDS = 31, 32, 33
FAR = 10**12


def world_of(seed: int) -> Countryside:
    return Countryside(seed, built_in().tiles, varied=True)


def fly(flight: Flight, frames: int) -> list[tuple[float, float, float]]:
    """For each frame, at 60 a second: its time, the drawing thread's share of that, and its detail."""
    results = []
    for frame in range(frames):
        eye = flight.viewpoint
        flight.turn(0.3 * np.sin(frame / 100))
        flight.move(60 * FRAME, 0, (ground_height(flight.world, eye.x, eye.y) + 45 - eye.z) * 0.03)
        start, working = time.perf_counter(), time.thread_time()
        flight.frame(*SIZE)
        results.append((time.perf_counter() - start, time.thread_time() - working, flight.loaded))
        time.sleep(max(FRAME - results[-1][0], 0))
    return results


def flight_rows(where: str, start: int) -> Iterator[Row]:
    results, waits = [], []
    for seed in SEEDS:
        world = world_of(seed)
        # On land, since open sea is quicker to draw.
        x = next(x for x in range(start, start + 10**6, 500) if ground_height(world, x, start) > 5)
        with Flight(world, viewpoint_over(world, x, start)) as flight:
            flown = np.array(fly(flight, FRAMES))
        full = int(np.argmax(flown[:, 2] > 0.95))
        waits.append(np.maximum(flown[:full, 0], FRAME).sum())
        results.append(flown[full:])
    times, working, loaded = np.concatenate(results).T
    yield within(f"flight {where}: median frame", np.median(times), "one frame", FRAME, 1)
    yield within(f"flight {where}: 99th percentile", np.percentile(times, 99), "one frame", FRAME, 2)
    yield figure("the drawing thread's CPU time: median", float(np.median(working)))
    yield figure("the drawing thread's CPU time: 99th percentile", float(np.percentile(working, 99)))
    yield figure("from take-off to full detail", statistics.median(waits))
    yield figure("mean detail from then on", f"{loaded.mean():.0%}")


def memory_row() -> Row:
    memory = []
    with Flight(world_of(SEEDS[0])) as flight:
        for _ in range(4):
            for _ in range(20):
                flight.move(100)
                flight.frame(*SIZE, wait=True)
            memory.append(resident_megabytes())
    return figure(
        "memory after each 2,000 tiles of flight", ", ".join(f"{size:.0f}" for size in memory) + " MB"
    )


def still_time(seed: int) -> float:
    start, world = time.perf_counter(), world_of(seed)
    render_view(world, find_viewpoint(world), *SIZE)
    return time.perf_counter() - start


def run() -> Iterator[Row]:
    render_view(world_of(0), None, 64, 36)  # compiles
    yield from flight_rows("near the origin", 0)
    yield from flight_rows("at 10^12", FAR)
    yield figure("a still at 960×540, spot chosen, nothing cached", statistics.median(map(still_time, SEEDS)))
    yield memory_row()
