"""100,000 steps due east over the endless land, each drawn for the terminal."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from benchmarks.harness import FRAME, Row, figure, within
from benchmarks.play import clear_the_way, workshop
from riverdelve.rules.modes.workshop import Plan

STEPS = 100_000


def resident_megabytes() -> float:
    line = next(
        line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmRSS")
    )
    return int(line.split()[1]) / 1024


def run() -> Iterator[Row]:
    ui, times, memory = workshop(Plan("rivers", 21)), [0.0] * STEPS, []
    start = ui.game.player.cell[0]
    for step in range(STEPS):
        clear_the_way(ui)
        times[step] = ui.timed("l")
        ui.sent.clear()
        if (step + 1) % (STEPS // 4) == 0:
            memory.append(resident_megabytes())
    work = f"a walk of {ui.game.player.cell[0] - start:,} cells"
    yield within(f"{work}: median", median(times), "one frame", FRAME, 0.25)
    yield within(f"{work}: 99th percentile", quantiles(times, n=100)[-1], "one frame", FRAME, 1)
    yield figure("memory after each quarter of it", ", ".join(f"{size:.0f}" for size in memory) + " MB")
