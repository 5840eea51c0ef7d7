"""Pictures on a console, at two square pixels to a cell."""

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from levelgen.geometry import Rect
from riverdelve.content.themes import HALF_BLOCK


def draw_pixels(console: Console, area: Rect, pixels: NDArray[np.uint8]) -> None:
    """`pixels` is RGB [2 × area.height, area.width, 3]."""
    console.ch[area.cells], console.fg[area.cells], console.bg[area.cells] = (
        HALF_BLOCK,
        pixels[::2],
        pixels[1::2],
    )
