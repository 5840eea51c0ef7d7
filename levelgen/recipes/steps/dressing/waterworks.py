"""Steps that set water running, and build sluices."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from levelgen.data.values import EntityName, Share, TileName
from levelgen.dressing.currents import course_through, set_running
from levelgen.entities import Spawn
from levelgen.geometry import Mask, Rect
from levelgen.masks import any_cell, bounds_of, sides, spread, sums_of, window_sums
from levelgen.recipes.draft import Draft, Step
from levelgen.recipes.steps.rooms.fields import LAYER, FixedCount
from levelgen.regions import find_regions
from levelgen.seeds import Rng
from levelgen.tiles.grids import holding

_BASINS = (6, 4), (4, 5), (5, 3), (3, 4), (3, 3)
_TRIES = 6  # for each size of basin


class CurrentsStep(Step, frozen=True, kw_only=True, tag="currents"):
    """Sets each large body of water running from one end to the other, under its bridges."""

    smallest: Annotated[int, Meta(ge=2, le=10**6, description="the fewest cells in one that runs")] = 40
    most: Annotated[int, Meta(ge=1, le=100, description="how many run, the largest first")] = 3
    source: Annotated[EntityName, Meta(title="stands at the head of the largest; empty for none")] = ""

    def run(self, draft: Draft, rng: Rng) -> None:
        level = draft.level
        water = level.having("water", LAYER)
        bodies = find_regions(water | level.having("spans", LAYER))
        sizes = np.bincount(bodies.labels[water], minlength=1)
        for rank, label in enumerate(np.argsort(-sizes, kind="stable")[: self.most]):
            if sizes[label] < self.smallest:
                return
            area = bounds_of(body := bodies.labels == label)
            body, ids = body[area.cells], level.layer(LAYER)[area.cells]
            headings, (x, y) = course_through(body, rng)
            set_running(ids, level.tiles, headings)
            if self.source and not rank:
                rows, columns = np.nonzero(
                    body & water[area.cells] & holding(ids, level.tiles.column("walkable"))
                )
                if len(rows):
                    nearest = (np.abs(rows - y) + np.abs(columns - x)).argmin()
                    x, y = area.x + columns.item(nearest), area.y + rows.item(nearest)
                    draft.spawns.append(Spawn(self.source, x, y, LAYER))


class Sluices(Step, frozen=True, kw_only=True, tag="sluices"):
    """Basins, each with a wheel beside it, only where a flood cuts nothing off. Put it after `stairs`."""

    count: FixedCount = 2
    flooded: Annotated[Share, Meta(description="the chance that a basin starts full")] = 0.5
    dry: TileName = "spillway"
    full: TileName = "flooded_spillway"
    prize: Annotated[TileName, Meta(title="in the middle of a full one; empty for none")] = "sunken_hoard"
    wheel: TileName = "basin_wheel"
    on: Annotated[tuple[TileName, ...], Meta(description="the tiles that a basin may replace")] = ("floor",)

    def run(self, draft: Draft, rng: Rng) -> None:
        layer, tiles = draft.level.layer(LAYER), draft.level.tiles
        free = np.isin(layer, [tiles.id_of(name, "on") for name in self.on])
        free &= ~spread(draft.level.having("door", LAYER))
        for x, y in [spawn[1:3] for spawn in draft.spawns] + ([draft.start[:2]] if draft.start else []):
            free[Rect(x, y, 1, 1).grown(1).cells] = False
        footing = draft.level.walkable(LAYER).copy()
        for _ in range(self.count):
            if not (found := _find_basin(free, footing, rng)):
                return
            basin, wheel = found
            full = rng.chance(self.flooded)
            layer[basin.cells] = tiles.id_of(self.full if full else self.dry)
            layer[wheel.cells] = tiles.id_of(self.wheel)
            if full and self.prize:
                layer[basin.centre[::-1]] = tiles.id_of(self.prize)
            footing[basin.cells] = footing[wheel.cells] = free[basin.grown(4).cells] = False


def _find_basin(free: Mask, footing: Mask, rng: Rng) -> tuple[Rect, Rect] | None:
    """A basin and its wheel, without which `footing` is in no more pieces than it is now, full or dry."""
    table, pieces = window_sums(free), find_regions(footing).total
    for width, height in _BASINS:
        corners = sums_of(table, width, height) == width * height
        for _ in range(min(int(np.count_nonzero(corners)), _TRIES)):
            basin, left = Rect(*any_cell(corners, rng), width, height), footing.copy()
            left[basin.cells] = False
            if not (beside := left & free & (sides(footing & ~left) > 0) & (sides(left) > 1)).any():
                continue
            x, y = any_cell(beside, rng)
            drained = footing.copy()
            left[y, x] = drained[y, x] = False
            if all(find_regions(ground).total <= pieces for ground in (left, drained)):
                return basin, Rect(x, y, 1, 1)
    return None


STEPS = (CurrentsStep, Sluices)
