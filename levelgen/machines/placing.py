"""Choosing machines, digging them in, and putting what they need elsewhere."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from levelgen.arguments import number, whole
from levelgen.entities import Spawn
from levelgen.geometry import Cell, Mask, Room
from levelgen.level import Level
from levelgen.locks.wires import Wire
from levelgen.machines.machine import ENTRANCE, PRIZE, Machine, PlacedMachine
from levelgen.machines.sites import Berth, find_site
from levelgen.masks import surrounded
from levelgen.regions import find_regions
from levelgen.rooms.tile_masks import in_use, plain_tiles, walkable_id, walls
from levelgen.seeds import Rng, Seed

MAX_MACHINES = 64
_TRIES = 12  # machines tried for one place, before the level counts as full


class PlacedMachinery(NamedTuple):
    """What `place_machines` adds to a level, besides its tiles."""

    machines: list[PlacedMachine]
    spawns: list[Spawn]
    wires: list[Wire]


def place_machines(
    level: Level,
    z: int,
    machines: Sequence[Machine],
    count: int,
    start: Cell,
    *,
    floor: str = "floor",
    nesting: float = 0.8,
    hide_stairs: bool = False,
    seed: Seed | None = None,
) -> PlacedMachinery:
    """Dig up to `count` different machines into the rock, off the part of the level that `start` is in.

    What one needs is, with the chance `nesting`, the prize of another. With `hide_stairs`, the stairs down
    move into the first. The machines' cells are marked occupied, so that later steps leave them alone.
    """
    count, nesting = whole("count", count, 0, MAX_MACHINES), number("nesting", nesting, 0, 1)
    start = whole("start: x", start[0], 0, level.width - 1), whole("start: y", start[1], 0, level.height - 1)
    rng = level.stream(seed, "machines")
    placer = _Placer(level, z, machines, walkable_id(level, floor, "floor"), start, rng)
    if hide_stairs and count:
        placer.hide_stairs()
    while len(placer.made.machines) < count:
        if placer.owed and rng.chance(nesting) and placer.add("item", placer.owed[0]):
            placer.owed.pop(0)
        elif not placer.add("loot"):
            break
    for name in placer.owed:
        placer.made.spawns.append(Spawn(name, *placer.spare.pop(), z))
    return placer.made


class _Placer:
    def __init__(
        self, level: Level, z: int, machines: Sequence[Machine], floor: int, start: Cell, rng: Rng
    ) -> None:
        self._level, self._z, self._layer, self._floor, self._rng = level, z, level.layer(z), floor, rng
        self.made = PlacedMachinery([], [], [])
        #: What the machines so far need, and cells in the open that are kept for those things.
        self.owed, self.spare = list[str](), list[Cell]()
        flag = level.tiles.column
        inert = (flag("trigger") == "") & (flag("signal_to") == "") & (flag("key") == "")
        inert &= (flag("gives") == "") & (flag("elevation") == 0) & ~flag("secret")
        free = inert.take(self._layer) & ~in_use(level, self._layer, z)
        self._rock = walls(level, z) & free
        self._dry = plain_tiles(level.tiles).take(self._layer) & free
        self._regions = find_regions(level.walkable(z) & inert.take(self._layer)).labels
        self._home = self._ground_round(start)
        self._keys = {level.tiles[tile].key for tile in np.unique(self._layer)}
        self._deck = list(machines)

    def _ground_round(self, cell: Cell) -> Mask:
        ground: Mask = self._dry & (self._regions == self._regions[cell[1], cell[0]])
        return ground

    def hide_stairs(self) -> None:
        stairs = self._level.having("stairs_down", self._z)
        if stairs.any():
            y, x = np.argwhere(stairs)[0].tolist()
            if self.add("stairs", self._level.tiles[self._layer[y, x]].name, self._ground_round((x, y))):
                self._layer[stairs] = self._floor

    def add(self, kind: str, holds: str = "", ground: Mask | None = None) -> bool:
        """Place one more machine that can hold that kind of prize, if one fits."""
        # Two locks that took the same thing would spoil each other.
        fitting = [m for m in self._deck if m.can_hold(kind) and self._keys.isdisjoint(m.needs)]
        weights = {index: machine.weight for index, machine in enumerate(fitting)}
        for _ in range(min(_TRIES, len(fitting))):
            del weights[index := self._rng.weighted(weights)]
            machine = fitting[index]
            mouths = self._home if ground is None else ground
            site = find_site(machine.vault().rows, self._rock, mouths, self._rng)
            if site and (cells := self._clearings(len(machine.needs) + len(machine.elsewhere))) is not None:
                self._deck.remove(machine)
                self._keys.update(machine.needs)
                self.owed += machine.needs
                self.spare += cells[len(machine.elsewhere) :]
                self._build(machine, site, cells, kind, holds or (*machine.prizes, machine.prize)[0])
                return True
        return False

    def _clearings(self, count: int) -> list[Cell] | None:
        """Cells with free ground all round, so that even a solid thing there bars no way."""
        home, cells = self._home.copy(), []
        for _ in range(count):
            if not len(places := np.flatnonzero(surrounded(home))):
                return None
            y, x = divmod(int(places[self._rng.below(len(places))]), home.shape[1])
            home[y, x] = False
            cells.append((x, y))
        self._home = home
        self._level.occupied.update((x, y, self._z) for x, y in cells)
        return cells

    def _build(self, machine: Machine, site: Berth, clearings: list[Cell], kind: str, holds: str) -> None:
        level, z, (height, width) = self._level, self._z, site.symbols.shape
        room, group = Room(site.x, site.y, width, height), f"{machine.name} at {site.x},{site.y}"
        cells: dict[str, list[Cell]] = defaultdict(list)
        for y, row in enumerate(site.symbols.tolist(), site.y):
            for x, symbol in enumerate(row, site.x):
                cells[symbol].append((x, y))
        cells |= {symbol: [cell] for symbol, cell in zip(machine.elsewhere, clearings, strict=False)}
        legend = machine.vault().legend | machine.elsewhere
        for symbol, places in cells.items():
            if symbol != "#" or "#" in machine.tiles:  # the level's own rock makes the walls
                tile = level.tiles.id_of(legend[symbol], f"machine {machine.name!r}")
                self._layer[[y for _, y in places], [x for x, _ in places]] = tile
            level.occupied.update((x, y, z) for x, y in places)
            if symbol in machine.entities:
                self.made.spawns.extend(Spawn(machine.entities[symbol], x, y, z, group) for x, y in places)
        for x, y in site.tunnel:
            self._layer[y, x], self._rock[y, x] = self._floor, False
        self._rock[room.cells] = False
        first, *others = cells[PRIZE]
        if kind == "stairs":
            level.set_tile(*first, z, holds)
        else:
            self.made.spawns.append(Spawn(holds, *first, z, group))
        prizes = islice(cycle(machine.prizes or [machine.prize]), 1, None)
        self.made.spawns.extend(Spawn(next(prizes), x, y, z, group) for x, y in others)
        for source, symbols in machine.wires.items():
            targets = tuple(cell for symbol in symbols for cell in cells[symbol])
            self.made.wires.extend(Wire(cell, targets) for cell in cells[source])
        self.made.machines.append(
            PlacedMachine(machine.name, room, cells[ENTRANCE][0], machine.cue, tuple(cells[PRIZE]), holds)
        )
