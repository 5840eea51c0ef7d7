"""How far noise carries, round corners and through doors."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import whole
from levelgen.grids import refuse, unpacked
from levelgen.jit import portable_kernel
from levelgen.paths.costs import read_costs

LOUDEST = 2**31 - 1

Levels = NDArray[np.int32]


def sound_map(muffling: Any, sources: Iterable[tuple[int, int, int]] | NDArray[Any]) -> Levels:
    """The loudest level that is heard at each cell: 0 where nothing is. `sources` are (x, y, loudness).

    `muffling[y, x]` is the whole number of levels that sound loses on entering a cell; 0 stops it. Sound goes
    eight ways, but not between two cells that stop it.
    """
    losses = _read_losses(muffling)
    (height, width), size = losses.shape, losses.size
    heard, queue, waiting = np.zeros(losses.shape, np.int32), np.empty(size + 1, np.int32), 0
    for source in sources.tolist() if isinstance(sources, np.ndarray) else sources:
        x, y, loudness = unpacked("sources", source, "x", "y", "loudness")
        x, y = whole("sources: x", x, 0, width - 1), whole("sources: y", y, 0, height - 1)
        loudness, before = whole("sources: loudness", loudness, 0, LOUDEST), heard.item(y, x)
        if loudness > before:
            heard[y, x] = loudness
            queue[waiting] = y * width + x
            waiting += before == 0
    _carry(losses.ravel(), width, heard.ravel(), queue, waiting, np.zeros(size, np.uint8))
    return heard


def _read_losses(muffling: Any) -> Levels:
    losses, _, highest = read_costs("muffling", muffling)
    if losses.dtype.kind == "f":
        refuse("muffling", losses, losses != np.floor(losses), "hold whole numbers")
    if highest > LOUDEST:
        losses = np.minimum(losses, np.float64(LOUDEST))
    return np.array(losses, np.int32, order="C")


@portable_kernel
def _carry(
    losses: Levels, width: int, heard: Levels, queue: NDArray[np.int32], tail: int, queued: NDArray[np.uint8]
) -> None:
    """Breadth first, going back to a cell when something louder reaches it. The queue is a ring."""
    size, head = len(heard), 0
    for source in range(tail):
        queued[queue[source]] = 1
    while head != tail:
        cell = queue[head]
        head = 0 if head == size else head + 1
        queued[cell] = 0
        level, x = heard[cell], cell % width
        if level == 1:
            continue
        for down in range(-width if cell >= width else 0, width + 1 if cell + width < size else 1, width):
            for across in range(-1 if x > 0 else 0, 2 if x + 1 < width else 1):
                beside = np.uint64(cell + down + across)
                loss = losses[beside]
                if loss == 0 or level - loss <= heard[beside]:
                    continue
                if down and across and losses[cell + down] == 0 and losses[cell + across] == 0:
                    continue
                heard[beside] = level - loss
                if queued[beside] == 0:
                    queued[beside], queue[tail] = 1, beside
                    tail = 0 if tail == size else tail + 1
