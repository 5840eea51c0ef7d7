"""The window's own drawing code, with no desktop: for `Headless(..., display=MemoryWindow)`."""

import numpy as np

from riverdelve.content.fonts import load_typeface
from riverdelve.display.window.display import WindowDisplay
from riverdelve.display.window.frame_buffer import FrameBuffer
from riverdelve.display.window.tiles import FontTiles
from tests.drivers.headless import MemoryDisplay


class MemoryWindow(MemoryDisplay):
    adjusted = None
    pixel_size, grid_size, inlay = WindowDisplay.pixel_size, WindowDisplay.grid_size, WindowDisplay.inlay

    def configure(self, font, zoom, full_screen):
        self._tiles, self._inset = FontTiles(load_typeface(font).font), None
        self.canvas, self.zoom = FrameBuffer(*self.size(), self._tiles), zoom

    def room(self, zoom):
        return 200 // zoom, 60 // zoom

    def present(self, console):
        super().present(console)
        self.canvas.draw(console, self._inset)

    @property
    def inset(self):
        return self._inset

    @property
    def rgb(self):
        pixels = self.canvas.pixels
        return pixels.view(np.uint8).reshape(*pixels.shape, 4)[..., :3].copy()
