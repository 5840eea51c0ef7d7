"""Laying a keeper's lair, a vault with the way out in it, into a floor."""

import numpy as np

from levelgen.geometry import Rect
from levelgen.level import Level
from levelgen.masks import sides, sums_of, surrounded, window_sums
from levelgen.movement import UNREACHED, distances, exits
from levelgen.recipes.draft import Draft, Step
from levelgen.rooms.joining import join_regions
from levelgen.rooms.tile_masks import in_use, walls
from levelgen.rooms.vault import Vault
from levelgen.rooms.vault_placing import draw_vault
from levelgen.seeds import Rng, Seed
from riverdelve.rules.components.keeper import Keeping
from riverdelve.rules.components.light import Torch
from riverdelve.rules.modes.adventure.keepers import fittings_of
from riverdelve.rules.world.stage import TILES, Stage

_MARGIN = 2  # the level's border, and a way round
_COST_IN_USE = 20  # covering another vault's entity is as bad as covering this many open cells


class Lair(Step, frozen=True, kw_only=True, tag="lair"):
    """Unlike the `vaults` step it always finds a place, if need be over what is there."""

    vault: str
    central: bool = False

    def run(self, draft: Draft, rng: Rng) -> None:
        level, vault = draft.level, draft.catalog.vaults[self.vault]
        site = self._site(level, len(vault.rows[0]), len(vault.rows), rng)
        draft.spawns = [spawn for spawn in draft.spawns if not site.contains(spawn.x, spawn.y)]
        level.occupied -= {point for point in level.occupied if site.contains(*point[:2])}
        turns, mirror = (2 * rng.below(2), rng.chance(0.5)) if vault.turns else (0, False)
        library = draft.catalog.vaults.values()
        draft.spawns += draw_vault(
            level, site.x, site.y, 0, vault, turns=turns, mirror=mirror, library=library, seed=rng.fork()
        )
        draft.vault_names.append(vault.name)
        drawn, walkable = np.zeros((level.height, level.width), np.bool_), level.walkable(0)
        drawn[site.cells] = True
        level.layer(0)[(sides(drawn & walkable) > 0) & ~drawn & ~walkable] = level.tiles.id_of("floor")
        join_regions(level, 0, "floor", avoid=drawn)
        join_regions(level, 0, "floor")

    def _site(self, level: Level, width: int, height: int, rng: Rng) -> Rect:
        outer = width + 2 * _MARGIN, height + 2 * _MARGIN
        if outer[0] > level.width or outer[1] > level.height:
            raise ValueError(f"the lair {self.vault!r} needs a floor of at least {outer[0]}x{outer[1]}")
        if self.central:
            return Rect((level.width - width) // 2, (level.height - height) // 2, width, height)
        open_cells, used = (
            sums_of(window_sums(mask), *outer)
            for mask in (~walls(level, 0), in_use(level, level.layer(0), 0))
        )
        costs = open_cells + _COST_IN_USE * used + rng.floats(*used.shape)
        y, x = divmod(int(costs.argmin()), costs.shape[1])
        return Rect(x + _MARGIN, y + _MARGIN, width, height)


def spread_lair(stage: Stage, vault: Vault, seed: Seed) -> None:
    """For land that cannot be dug: the lair's ground and entities, without its walls, round the way out."""
    plan, column = (
        Level(len(vault.rows[0]), len(vault.rows), tiles=stage.tiles, fill="wall"),
        stage.tiles.column,
    )
    spawns = draw_vault(plan, 0, 0, 0, vault, library=stage.entities.book.catalog.vaults.values(), seed=seed)
    ids, stairs = stage.layers[TILES], plan.having("stairs_down", 0)
    y, x = divmod(int(stairs.argmax()), plan.width)
    left, top = stage.info.end[0] - x, stage.info.end[1] - y
    steps = distances(exits(column("walkable").take(ids), stage.heights(stage.bounds)), [stage.info.end])
    free = (steps != UNREACHED) & ~(column("stairs_down") | column("stairs_up")).take(ids)
    for y, x in np.argwhere(plan.walkable(0) & ~stairs).tolist():
        if stage.bounds.contains(left + x, top + y) and free[top + y, left + x]:
            ids[top + y, left + x] = plan.ids[0, y, x]
    for x, y in (stage.info.start, *stage.entities.actor_at, *stage.entities.props_at):
        free[y, x] = False
    for spawn in spawns:
        fitting = stage.entities.book.blueprints[spawn.name][Keeping].fitting
        places = np.argwhere(surrounded(free) if fitting and fitting.base else free)  # so as to bar no way
        if len(places):
            y, x = places[np.abs(places - (top + spawn.y, left + spawn.x)).sum(axis=1).argmin()].tolist()
            stage.entities.spawn(spawn.name, x, y, stage.height(x, y))
            free[y, x] = False


def mount_fittings(stage: Stage) -> None:
    """Put each on its base, which also says whether one that burns starts lit."""
    for entity in fittings_of(stage):
        if (fitting := entity.kind[Keeping].fitting) and fitting.base:
            stage.set_tile(*entity.cell, fitting.base)
            if torch := entity.get(Torch):
                torch.lit = bool(stage.tile(*entity.cell).snuffs_to)
