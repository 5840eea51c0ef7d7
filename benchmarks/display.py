"""What a frame costs in each display: a lantern carried through a lit, mottled cave."""

from collections.abc import Callable, Iterator
from itertools import cycle
from statistics import median

import numpy as np
from tcod.console import Console

from benchmarks.harness import Row, best_times, figure, within
from riverdelve.display.terminal.encoder import FrameEncoder
from riverdelve.display.terminal.glyphs import GlyphTable
from riverdelve.display.terminal.palettes import ColourMode, NoColour, SixteenColours, TrueColour
from riverdelve.display.terminal.xterm256 import Xterm256
from riverdelve.display.window.frame_buffer import FrameBuffer
from riverdelve.display.window.tiles import FontTiles

PALETTES = {
    "true colour": TrueColour,
    "256 colours": Xterm256,
    "16 colours": SixteenColours,
    "no colour": NoColour,
}
LANTERN = 14  # its radius, which makes some 600 cells change with each step


def walk(columns: int, rows: int) -> list[Console]:
    """A frame for each step, there and back. The whole screen is remembered, and so is not blank."""
    rng = np.random.default_rng(0)
    y, x = np.mgrid[:rows, :columns]
    wall = (np.sin(x / 4) + np.cos(y / 2.5) + rng.random(x.shape) > 1.4)[..., None]
    mottle = rng.uniform(0.85, 1.15, wall.shape)
    fg, bg = np.where(wall, (200, 180, 150), (170, 160, 140)), np.where(wall, (110, 90, 70), (44, 36, 30))
    frames = []
    for step in range(20):
        distance = np.hypot(x - columns // 3 - step, y - rows // 2)[..., None]
        light = np.where(
            distance < LANTERN, (1 - 0.6 * distance / LANTERN) * (1.1, 1, 0.8), (0.25, 0.28, 0.4)
        )
        console = Console(columns, rows)
        console.ch[:] = np.where(distance == 0, ord("@"), np.where(wall, ord("#"), ord("·")))[..., 0]
        console.fg[:], console.bg[:] = fg * light * mottle, bg * light * mottle
        frames.append(console)
    return frames + frames[-2:0:-1]


def stepping(draw: Callable[[Console], object], frames: list[Console]) -> Callable[[], object]:
    for frame in frames:
        draw(frame)
    endless = cycle(frames)
    return lambda: draw(next(endless))


def terminal_rows(name: str, palette: ColourMode, frames: list[Console], large: Console) -> Iterator[Row]:
    glyphs = GlyphTable("utf-8")
    encoder = FrameEncoder(120, 40, palette, glyphs)
    size = median([len(encoder.encode(frame)) for frame in frames][1:])

    def redraw() -> None:
        FrameEncoder(200, 60, palette, glyphs).encode(large)

    step, whole = best_times(stepping(encoder.encode, frames), redraw, rounds=25)
    yield within(f"terminal, {name}: encode a step, 120×40", step, "1 ms", 1e-3, 1)
    yield figure(f"terminal, {name}: encode all of 200×60", whole)
    yield Row(
        f"terminal, {name}: a step's bytes", f"{size / 1000:.1f} KB", target="< 10 KB", met=size < 10_000
    )


def run() -> Iterator[Row]:
    frames, large = walk(120, 40), walk(200, 60)[0]
    for name, palette in PALETTES.items():
        yield from terminal_rows(name, palette(), frames, large)
    tiles = FontTiles()
    step, whole = best_times(
        stepping(FrameBuffer(120, 40, tiles).draw, frames),
        lambda: FrameBuffer(120, 40, tiles).draw(frames[0]),
    )
    yield figure("window: draw a step, 120×40", step)
    yield figure("window: draw all of 120×40", whole)
