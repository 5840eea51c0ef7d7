"""Pictures in a rectangle of cells: real pixels in the window, and elsewhere two to a cell."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from levelgen.geometry import Rect
from riverdelve.consoles import OPAQUE_BLACK, words_of
from riverdelve.content.themes import HALF_BLOCK
from riverdelve.insets import INSET, Inset, PictureInset, PixelDisplay
from riverdelve.ui.app import App

#: The most pixels, across and down, that a picture is painted at. The window stretches it to fit.
LARGEST_PICTURE = 960, 540


def draw_pixels(console: Console, area: Rect, pixels: NDArray[np.uint8]) -> None:
    """`pixels` is RGB [2 × area.height, area.width, 3]."""
    console.ch[area.cells], console.fg[area.cells], console.bg[area.cells] = (
        HALF_BLOCK,
        pixels[::2],
        pixels[1::2],
    )


def draw_picture(
    app: App, console: Console, area: Rect, paint: Callable[[int, int], NDArray[np.uint8]]
) -> None:
    """As finely as the display allows. `paint(width, height)` gives RGB [height, width, 3]."""
    from PIL import Image

    if not app.window:
        draw_pixels(
            console, area, np.asarray(Image.fromarray(paint(2 * area.width, 4 * area.height)).reduce(2))
        )
        return
    width, height = app.window.pixel_size(area)
    scale = min(LARGEST_PICTURE[0] / width, LARGEST_PICTURE[1] / height, 1)
    pixels = paint(max(round(width * scale), 1), max(round(height * scale), 1))
    if matrix := app.theme.matrix:
        pixels = np.asarray(
            Image.fromarray(pixels).convert("RGB", tuple(x for row in matrix for x in (*row, 0)))
        )
    inlay(app.window, console, PictureInset(area, pixels))


def inlay(window: PixelDisplay, console: Console, inset: Inset) -> None:
    """Set its cells aside, and hand it to the window."""
    cells = words_of(console)[inset.area.cells]
    cells[:1] = INSET, OPAQUE_BLACK, OPAQUE_BLACK
    cells[1:] = cells[:1]  # whole rows are copied far more quickly than cells are set
    window.inlay(inset)
