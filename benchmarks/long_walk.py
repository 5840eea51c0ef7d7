"""100,000 steps due east over the endless land, each drawn for the terminal."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Row, figure
from benchmarks.play import clear_the_way, frame_rows, workshop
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
    yield from frame_rows(f"a walk of {ui.game.player.cell[0] - start:,} cells", times)
    yield figure("memory after each quarter of it", ", ".join(f"{size:.0f}" for size in memory) + " MB")
