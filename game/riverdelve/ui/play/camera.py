"""Which part of the world a rectangle of the screen shows."""

from levelgen.geometry import Cell, Rect


class Camera:
    def __init__(self) -> None:
        self.screen = Rect(0, 0, 1, 1)
        self.world = Rect(0, 0, 0, 0)

    def follow(self, screen: Rect, focus: Cell, limits: Rect | None) -> None:
        """Hold still until `focus` nears an edge: a scrolled frame costs a terminal as much as a new one."""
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

    def to_world(self, x: int, y: int) -> Cell | None:
        if not self.screen.contains(x, y):
            return None
        return x - self.screen.x + self.world.x, y - self.screen.y + self.world.y
