"""Steps for layouts, locks and machines, and for placing things by the area graph."""

from typing import Annotated

import numpy as np
from msgspec import Meta, field
from msgspec.structs import replace

from levelgen.areas.graph import find_areas
from levelgen.areas.placing import AreaRole, cells_by_role, dig_quiet_way, free_ground
from levelgen.arguments import unknown
from levelgen.data.values import EntityName, Share, TileName, naming
from levelgen.entities import Spawn
from levelgen.geometry import Cell
from levelgen.layout.carving import LayoutTiles, lay_out
from levelgen.layout.cyclic import MAX_CYCLES, cyclic_graph
from levelgen.layout.graph import MAX_ROOMS, GraphRoom, Link, RoomGraph
from levelgen.locks.wards import lock_doors
from levelgen.machines.machine import Machine
from levelgen.machines.placing import MAX_MACHINES, PlacedMachinery, place_machines
from levelgen.machines.sites import annexed
from levelgen.recipes.draft import Draft, Step
from levelgen.recipes.steps.rooms.fields import LAYER, Density, FixedCount, FloorTile, scaled
from levelgen.rooms.vault import Depth
from levelgen.seeds import Rng

Materials = Annotated[LayoutTiles, Meta(description="the tiles for its floor, doors, locks and stairs")]
_MOST_CYCLE_ROOMS = 48


def _start(draft: Draft) -> Cell:
    if draft.start is None:
        raise ValueError('there is no start yet; put this step after do = "stairs"')
    return draft.start[:2]


def _build(draft: Draft, graph: RoomGraph, tiles: LayoutTiles, rng: Rng) -> None:
    layout = lay_out(draft.level, LAYER, graph, tiles=tiles, vaults=draft.catalog.vaults, seed=rng.fork())
    draft.start = layout.start or draft.start
    draft.rooms += layout.rooms.values()
    draft.spawns += layout.spawns
    draft.wires += layout.wires
    for name, room in layout.rooms.items():
        for tag in dict.fromkeys((name, *graph.rooms[name].tags)):
            draft.tagged.setdefault(tag, []).append(room)


class GraphLayout(Step, frozen=True, kw_only=True, tag="layout"):
    """Rooms with exactly the links that are given. A room named or tagged start brings the stairs too."""

    rooms: Annotated[dict[str, GraphRoom], Meta(description="by name")] = field(
        default_factory=lambda: {"start": GraphRoom(joins=("goal",)), "goal": GraphRoom()}
    )
    links: Annotated[list[Link], Meta(description="those with locks, levers, secrets or drops")] = []
    tiles: Materials = field(default_factory=LayoutTiles)

    def __post_init__(self) -> None:
        RoomGraph(self.rooms, self.links)

    def run(self, draft: Draft, rng: Rng) -> None:
        _build(draft, RoomGraph(self.rooms, self.links), self.tiles, rng)


class Cycles(Step, frozen=True, kw_only=True, tag="cycles"):
    """Rooms in rings, each with a pattern from patterns/, and the stairs."""

    patterns: Annotated[
        tuple[Annotated[str, naming("pattern")], ...], Meta(description="choose among these; by default, all")
    ] = ()
    cycles: Annotated[int, Meta(ge=1, le=MAX_CYCLES, description="how many, one after another")] = 2
    rooms: Annotated[int, Meta(ge=1, le=MAX_ROOMS, description="in place of the density")] | None = None
    density: Density = 5.5
    side_rooms: Annotated[Share, Meta(description="the share of spare rooms that are dead ends")] = 0.2
    tiles: Materials = field(default_factory=LayoutTiles)

    def run(self, draft: Draft, rng: Rng) -> None:
        known = draft.catalog.patterns
        if missing := [name for name in self.patterns if name not in known]:
            raise ValueError(unknown("pattern", missing[0], known))
        rooms = self.rooms or min(max(scaled(draft, None, self.density), 1), _MOST_CYCLE_ROOMS)
        patterns = [known[name] for name in self.patterns or known]
        graph = cyclic_graph(patterns, rooms, cycles=self.cycles, side_rooms=self.side_rooms, seed=rng.fork())
        _build(draft, graph, self.tiles, rng)


class Locks(Step, frozen=True, kw_only=True, tag="locks"):
    """Locks the doors between the start and the stairs, hides the keys, and makes spare doors secret."""

    locks: Annotated[tuple[TileName, ...], Meta(description="in the order met", max_length=12)] = (
        "brass_door",
        "iron_door",
        "copper_door",
    )
    secret: TileName = "secret_door"
    secrecy: Annotated[Share, Meta(description="the share of spare doors that are hidden")] = 0.3

    def run(self, draft: Draft, rng: Rng) -> None:
        draft.spawns += lock_doors(
            draft.level,
            LAYER,
            _start(draft),
            self.locks,
            secret=self.secret,
            secrecy=self.secrecy,
            seed=rng.fork(),
        )


class Machines(Step, frozen=True, kw_only=True, tag="machines"):
    """Puzzle rooms from machines/, dug into the rock. Put it after the stairs and all that lays tiles."""

    count: Annotated[int, Meta(ge=0, le=MAX_MACHINES, description="fewer if there is too little rock")] = 2
    tags: Annotated[tuple[str, ...], Meta(description="choose among machines with any of these tags")] = ()
    names: Annotated[tuple[Annotated[str, naming("machine")], ...], Meta(description="and among these")] = ()
    nesting: Annotated[Share, Meta(description="the chance that what one needs is another's prize")] = 0.8
    hide_stairs: Annotated[bool, Meta(description="move the stairs down into a machine")] = False
    annex: Annotated[
        int, Meta(ge=0, le=100, description="cells of rock to add east and south, if none fits")
    ] = 0
    prize: Annotated[EntityName, Meta(title="in place of each machine's own `prize`")] = ""
    depth: Annotated[Depth, Meta(description="leave out machines whose `depths` do not suit")] | None = None
    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        known = draft.catalog.machines
        tags = {tag for machine in known.values() for tag in machine.tags}
        for kind, wanted, choices in ("machine tag", self.tags, tags), ("machine", self.names, set(known)):
            if missing := [name for name in wanted if name not in choices]:
                raise ValueError(unknown(kind, missing[0], choices))
        chosen = [m for m in known.values() if m.name in self.names or set(self.tags) & set(m.tags)]
        suited = [
            m
            for m in chosen or known.values()
            if self.depth is None or m.depths[0] <= self.depth <= m.depths[1]
        ]
        made = self._dig(draft, suited, rng)
        if self.annex and self.count and suited and not made.machines:
            draft.level = annexed(draft.level, self.annex)
            made = self._dig(draft, suited, rng)
        draft.machines += made.machines
        draft.spawns += made.spawns
        draft.wires += made.wires

    def _dig(self, draft: Draft, suited: list[Machine], rng: Rng) -> PlacedMachinery:
        return place_machines(
            draft.level,
            LAYER,
            [replace(m, prize=self.prize) for m in suited] if self.prize else suited,
            self.count,
            _start(draft),
            floor=self.floor,
            nesting=self.nesting,
            hide_stairs=self.hide_stairs,
            seed=rng.fork(),
        )


class Post(Step, frozen=True, kw_only=True, tag="post"):
    """Entities placed by the area graph, one to an area or chokepoint, or one in each room with a tag."""

    entity: EntityName = "treasure"
    at: Annotated[AreaRole, Meta(description="dead ends are taken deepest first")] = "dead_ends"
    tag: Annotated[str, Meta(description="in place of `at`: a layout's rooms with this name or tag")] = ""
    count: FixedCount | None = None
    density: Density = 1
    clearance: Annotated[int, Meta(ge=0, le=1000, description="steps kept from the start")] = 10

    def run(self, draft: Draft, rng: Rng) -> None:
        level, free, start = draft.level, free_ground(draft.level), _start(draft)
        count, cells = scaled(draft, self.count, self.density), list[Cell]()
        if self.tag:
            for room in rng.shuffled(draft.tagged.get(self.tag, ())):
                floor = room.grown(-1)
                places = [(floor.x + x, floor.y + y) for y, x in np.argwhere(free[floor.cells]).tolist()]
                if places := [
                    at for at in places if max(abs(at[0] - start[0]), abs(at[1] - start[1])) > self.clearance
                ]:
                    cells.append(rng.choice(places))
        else:
            graph = find_areas(level, start)
            cells = cells_by_role(graph, free, self.at, count, clearance=self.clearance, seed=rng.fork())
        heights = level.surface().heights
        for x, y in cells[:count]:
            draft.spawns.append(Spawn(self.entity, x, y, int(heights[y, x])))
            level.occupied.add(draft.spawns[-1][1:4])


class QuietWay(Step, frozen=True, kw_only=True, tag="quiet_way"):
    """A second way to the stairs, clear of the main path, which later steps put nothing on."""

    floor: FloorTile = "floor"

    def run(self, draft: Draft, rng: Rng) -> None:
        way = dig_quiet_way(draft.level, LAYER, find_areas(draft.level, _start(draft)), self.floor)
        draft.level.occupied.update((x, y, LAYER) for x, y in way)


STEPS = (GraphLayout, Cycles, Locks, Machines, Post, QuietWay)
