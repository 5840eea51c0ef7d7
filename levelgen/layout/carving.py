"""Digging a graph's rooms and corridors into a level, with their doors, keys and levers."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import cycle
from typing import Annotated, NamedTuple

from msgspec import Meta

from levelgen.arguments import unknown
from levelgen.data.schema import Entry
from levelgen.data.values import TileName
from levelgen.entities import Spawn
from levelgen.geometry import Cell, Rect, Room, cells_of
from levelgen.layout.graph import Link, RoomGraph
from levelgen.layout.sweeping import most_links
from levelgen.level import Level
from levelgen.locks.wards import lock_tile
from levelgen.locks.wires import Wire
from levelgen.rooms.tile_masks import plain_tiles, walkable_id
from levelgen.rooms.vault import Vault
from levelgen.rooms.vault_placing import draw_vault
from levelgen.seeds import Rng, Seed

_WIDTHS, _HEIGHTS = (5, 5, 7, 7, 9), (3, 5, 5, 5, 7)
_TWO_DOORS = 6  # cells; a shorter corridor has one
_GALLERY = 1  # cells of floor round a vault


class LayoutTiles(Entry, frozen=True, kw_only=True):
    """What a layout is built of."""

    floor: TileName = "floor"
    door: TileName = "door"
    locks: Annotated[tuple[TileName, ...], Meta(description="taken in turn", min_length=1)] = (
        "brass_door",
        "iron_door",
        "copper_door",
        "bone_door",
    )
    gate: TileName = "grille"
    lever: TileName = "pull_chain"
    secret: TileName = "secret_door"
    ledge: TileName = "ledge"
    ledge_foot: TileName = "ledge_foot"
    up: TileName = "stairs_up"
    down: TileName = "stairs_down"


class Layout(NamedTuple):
    """What `lay_out` made. Each corridor is listed under its link's two rooms, and runs from the first."""

    rooms: dict[str, Room]
    corridors: dict[tuple[str, str], list[Cell]]
    start: tuple[int, int, int] | None  # None unless a room is named or tagged "start"
    spawns: list[Spawn]
    wires: list[Wire]


_USUAL_TILES = LayoutTiles()


def lay_out(
    level: Level,
    z: int,
    graph: RoomGraph,
    *,
    tiles: LayoutTiles = _USUAL_TILES,
    vaults: Mapping[str, Vault] | None = None,
    seed: Seed | None = None,
) -> Layout:
    """Dig the graph into a layer of solid rock, with exactly its links: no corridor meets another.

    A room named or tagged "start" gets stairs up; then "goal", or else the farthest room, gets stairs down.
    A graph that has no floor plan raises a ValueError that says why, with nothing dug.
    """
    if not isinstance(graph, RoomGraph):
        raise TypeError(f"graph must be a RoomGraph, not {type(graph).__name__}")
    layer, floor, rng = level.layer(z), walkable_id(level, tiles.floor, "floor"), level.stream(seed, "layout")
    vaults = vaults or {}
    from levelgen.layout.planning import plan_floor  # loading the catalog need not wait for the planner

    plan = plan_floor(graph, list(_sizes(graph, vaults, rng)), level.width, level.height, rng)
    floors = dict(zip(graph.rooms, plan.floors, strict=True))
    builder = _Builder(level, z, tiles, floors, rng)
    for name, rect in floors.items():
        layer[rect.cells] = floor
        if vault := graph.rooms[name].vault:
            builder.spawns += draw_vault(
                level,
                rect.x + _GALLERY,
                rect.y + _GALLERY,
                z,
                vaults[vault],
                library=list(vaults.values()),
                seed=rng.fork(),
            )
    start, corridors = None, {}
    if starts := graph.tagged("start"):
        start = (*builder.put(starts[0], tiles.up), z)
        for goal in graph.tagged("goal") or list(graph.hops_from(starts[0]))[-1:]:
            builder.put(goal, tiles.down)
    for link, path in zip(graph.links, plan.corridors, strict=True):
        first, second = (floors[name] for name in link.between)
        cells = [cell for cell in path if not first.contains(*cell) and not second.contains(*cell)]
        layer[[y for _, y in cells], [x for x, _ in cells]] = floor
        corridors[link.between[0], link.between[1]] = cells
        builder.fit(link, cells)
    for name, room in graph.rooms.items():
        builder.spawns += [Spawn(entity, *builder.put(name), z) for entity in room.holds]
    rooms = {name: Room(*rect.grown(1)) for name, rect in floors.items()}
    return Layout(rooms, corridors, start, builder.spawns, builder.wires)


def _sizes(graph: RoomGraph, vaults: Mapping[str, Vault], rng: Rng) -> Iterator[Cell]:
    contents = Counter(name for link in graph.links for name in (link.key_in, link.lever_in, link.lever_in))
    for name, room in graph.rooms.items():
        links = len(graph.neighbours[name])
        if room.vault:
            if room.vault not in vaults:
                raise ValueError(f"room {name!r}: {unknown('vault', room.vault, vaults)}")
            rows = vaults[room.vault].rows
            width, height = len(rows[0]) + 2 * _GALLERY, len(rows) + 2 * _GALLERY
        else:
            width, height = room.size or (rng.choice(_WIDTHS), rng.choice(_HEIGHTS))
        things = len(room.holds) + contents[name] + 1
        while not (room.size or room.vault) and (
            most_links((width, height)) < 1.5 * links or (width - 2) * (height - 2) < 2 * things
        ):
            width, height = (width, height + 2) if height < width else (width + 2, height)
        if links > (most := most_links((width, height))):
            raise ValueError(
                f"room {name!r} has {links} links, but at {width}x{height} its walls take {most}"
            )
        yield width, height


class _Builder:
    def __init__(self, level: Level, z: int, tiles: LayoutTiles, floors: dict[str, Rect], rng: Rng) -> None:
        self._level, self._z, self._tiles, self._floors, self._rng = level, z, tiles, floors, rng
        self._locks, self._plain = cycle(tiles.locks), plain_tiles(level.tiles)
        self.spawns, self.wires = list[Spawn](), list[Wire]()

    def put(self, room: str, tile: str = "") -> Cell:
        """Take a free cell of a room, if possible off its walls. Something solid gets ground all round."""
        level, z, floor = self._level, self._z, self._floors[room]
        layer, is_solid = level.layer(z), bool(tile) and not level.tiles[tile].walkable
        for rect in floor.grown(-1), floor:
            for x, y in self._rng.shuffled(cells_of(rect)):
                near = layer[y - 1 : y + 2, x - 1 : x + 2]
                if is_solid and not (rect != floor and level.tiles.column("walkable").take(near).all()):
                    continue
                if self._plain[layer[y, x]] and (x, y, z) not in level.occupied:
                    level.occupied.add((x, y, z))
                    if tile:
                        level.set_tile(x, y, z, tile)
                    return x, y
        raise ValueError(f"room {room!r} is too small for all that it holds")

    def fit(self, link: Link, cells: list[Cell]) -> None:
        """Put in a corridor's doors, and whatever opens them."""
        level, tiles = self._level, self._tiles
        near = far = link.door or (tiles.secret if link.secret else tiles.door)
        if link.key_in:
            near, far = link.door or next(self._locks), tiles.door
            key = level.tiles[lock_tile(level, near, "door")].key
            self.spawns.append(Spawn(key, *self.put(link.key_in), self._z))
        elif link.lever_in:
            near, far = link.door or tiles.gate, tiles.door
            self.wires.append(Wire(self.put(link.lever_in, tiles.lever), (cells[0],)))
        fittings = {cells[0]: near}
        if link.one_way:
            fittings |= {cells[-2]: tiles.ledge, cells[-1]: tiles.ledge_foot}
        elif link.secret or len(cells) >= _TWO_DOORS:
            fittings[cells[-1]] = far
        for (x, y), name in fittings.items():
            level.set_tile(x, y, self._z, name)
            if name != tiles.door:
                level.occupied.add((x, y, self._z))
