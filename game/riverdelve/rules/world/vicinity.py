"""The ground round the player at one moment: what blocks sight, and who can step where."""

from functools import cached_property

import numpy as np

from levelgen.geometry import DIRECTIONS, Cell, Mask, Rect
from levelgen.movement import MAX_CLIMB, Exits
from riverdelve.rules.components.cloud import Vapour
from riverdelve.rules.data.values import Gait
from riverdelve.rules.world.passability import STEPS, passable, recent_exits
from riverdelve.rules.world.stage import TILES, Stage

_BITS = {step: 1 << bit for bit, step in enumerate(DIRECTIONS)}


class Vicinity:
    """Arrays cover `area`. Each is worked out when first asked for, so make a new one after any change."""

    def __init__(self, stage: Stage, centre: Cell, reach: int) -> None:
        self.stage = stage
        self.x, self.y = centre
        self.area = stage.ready(Rect(*centre, 1, 1).grown(reach))
        self.left, self.top, self.width, self.height = self.area
        self.ids = stage.window(TILES, self.area).astype(np.intp)
        self.heights = None if stage.info.flat else stage.heights(self.area)
        self.eye = self.x - self.left, self.y - self.top
        self._ways: dict[Gait | None, Exits] = {}
        self._open_ways = b""  # a cached_property is slower to read, and every step reads this

    def having(self, flag: str) -> Mask:
        mask: Mask = self.stage.tiles.column(flag).take(self.ids)
        return mask

    def index(self, x: int, y: int) -> tuple[int, int]:
        return y - self.top, x - self.left

    def local(self, cell: Cell) -> Cell:
        return cell[0] - self.left, cell[1] - self.top

    def cells(self, mask: Mask) -> list[Cell]:
        rows, columns = mask.nonzero()
        return list(zip((columns + self.left).tolist(), (rows + self.top).tolist(), strict=True))

    def _clouds(self, flag: str) -> list[Cell]:
        clouds = self.stage.entities.cloud_at.items()
        return [
            cell
            for cell, entity in clouds
            if getattr(entity.kind[Vapour].cloud, flag) and self.area.contains(*cell)
        ]

    @cached_property
    def transparent(self) -> Mask:
        opaque = self.having("opaque")
        if self.heights is not None:
            rise = self.heights - self.heights[self.eye[::-1]]
            opaque = opaque & (rise >= -MAX_CLIMB) | (rise > MAX_CLIMB)
        for cell in self._clouds("opaque"):
            opaque[self.index(*cell)] = True
        return ~opaque

    @cached_property
    def shootable(self) -> Mask:
        return self.transparent & ~self.having("solid")

    def footing(self, gait: Gait | None) -> Mask:
        """Where a gait can safely be. With none: wherever nothing blocks the way, safe or not."""
        mask: Mask = passable(self.stage.tiles, gait).take(self.ids)
        for cell in self._clouds("shunned") if gait else ():
            mask[self.index(*cell)] = False
        mask[self.eye[::-1]] = True
        return mask

    def ways(self, gait: Gait | None = None) -> Exits:
        if gait not in self._ways:
            self._ways[gait] = recent_exits(self.footing(gait), self.heights)
        return self._ways[gait]

    def _find_open_ways(self) -> bytes:
        self._open_ways = self.ways().tobytes()
        return self._open_ways

    def can_step(self, x: int, y: int, dx: int, dy: int) -> bool:
        """Whether a step, or a blow, can go this way from (x, y)."""
        x -= self.left
        y -= self.top
        return (
            0 <= x < self.width
            and 0 <= y < self.height
            and (self._open_ways or self._find_open_ways())[y * self.width + x] & _BITS.get((dx, dy), 0) > 0
        )

    def within_reach(self, start: Cell, target: Cell) -> bool:
        return self.can_step(*start, target[0] - start[0], target[1] - start[1])

    def free_steps(self, cell: Cell, gait: Gait) -> list[Cell]:
        """The empty cells that a gait can step to. From fire, or from ground not its own: the ways back."""
        if not self.area.contains(*cell):
            return []
        (x, y), ways = cell, self.ways(gait)
        steps = STEPS[ways.item(y - self.top, x - self.left)] or [
            (dx, dy)
            for dx, dy in STEPS[self.ways().item(self.index(x, y))]
            if ways.item(self.index(x + dx, y + dy))
        ]
        occupied = self.stage.entities.actor_at
        return [step for dx, dy in steps if (step := (x + dx, y + dy)) not in occupied]
