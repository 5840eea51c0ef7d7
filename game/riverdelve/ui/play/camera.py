"""Which part of the world a rectangle of the screen shows."""

from levelgen.geometry import Cell, Rect
from riverdelve.insets import GRID_LEFT


class Camera:
    def __init__(self) -> None:
        self.screen = Rect(0, 0, 1, 1)
        self.world = Rect(0, 0, 0, 0)
        #: The cells of text that the map lies over, if it has cells of its own. `screen` then counts those.
        self.inset: Rect | None = None

    def follow(self, screen: Rect, focus: Cell, limits: Rect | None, grid: Cell | None = None) -> None:
        """Hold still until `focus` nears an edge: a scrolled frame costs a terminal as much as a new one.

        `grid` is the columns and rows of a map whose cells are not the text's.
        """
        self.inset, screen = (screen, Rect(GRID_LEFT, 0, *grid)) if grid else (None, screen)
        moved = screen[2:] != self.world[2:]
        corner = []
        for axis in (0, 1):
            start, size = self.world[axis], screen[axis + 2]
            if moved or not size // 4 <= focus[axis] - start < size - size // 4:
                start = focus[axis] - size // 2
            if limits:
                spare = limits[axis + 2] - size
                start = limits[axis] + (
                    spare // 2 if spare <= 0 else min(max(start - limits[axis], 0), spare)
                )
            corner.append(start)
        self.screen, self.world = screen, Rect(corner[0], corner[1], screen.width, screen.height)

    def to_screen(self, x: int, y: int) -> Cell:
        return x - self.world.x + self.screen.x, y - self.world.y + self.screen.y

    def text_row(self, y: int) -> int:
        """The row of text at the middle of a row of the world."""
        area = self.inset or self.screen
        return area.y + (2 * (y - self.world.y) + 1) * area.height // (2 * self.world.height)

    def to_world(self, x: int, y: int) -> Cell | None:
        if not self.screen.contains(x, y):
            return None
        return x - self.screen.x + self.world.x, y - self.screen.y + self.world.y
