"""Graphs made of cycles: two arcs from an entrance to a goal, with a pattern of locks on them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from levelgen.arguments import number, whole
from levelgen.data.schema import Entry
from levelgen.layout.graph import MAX_ROOMS, GraphRoom, Link, RoomGraph
from levelgen.seeds import Rng, Seed, resolve_seed

MAX_CYCLES = 8


class Arc(Link, frozen=True, kw_only=True):
    """A link that is drawn out into a row of rooms. Whatever bars it comes just before the second room."""

    length: Annotated[float, Meta(ge=0, le=100, description="its share of the spare rooms")] = 1
    tags: Annotated[tuple[str, ...], Meta(description="for the rooms along it")] = ()


class CyclePattern(Entry, frozen=True, kw_only=True):
    """One table of a file in patterns/. It always has the rooms `start` and `goal`."""

    name: str = ""
    description: str = ""
    weight: Annotated[float, Meta(gt=0, le=1000, description="how likely it is to be chosen")] = 1
    rooms: Annotated[dict[str, GraphRoom], Meta(description="its further rooms, by name")] = {}
    arcs: list[Arc]

    def __post_init__(self) -> None:
        if any(room.joins for room in self.rooms.values()):
            raise ValueError("in a pattern, rooms are joined by arcs, and not by joins")
        cyclic_graph([self], seed=0)


def cyclic_graph(
    patterns: Sequence[CyclePattern],
    rooms: int = 16,
    *,
    cycles: int = 1,
    side_rooms: float = 0.2,
    seed: Seed | None = None,
) -> RoomGraph:
    """About that many rooms, in `cycles` patterns, each of which starts at the goal of the one before.

    The share `side_rooms` of the spare rooms are dead ends, tagged "side".
    """
    if not patterns:
        raise ValueError("patterns: there must be at least one")
    rng, rooms = Rng(resolve_seed(seed), "cycles"), whole("rooms", rooms, 1, MAX_ROOMS)
    cycles, side_rooms = whole("cycles", cycles, 1, MAX_CYCLES), number("side_rooms", side_rooms, 0, 1)
    made, arcs, deck = {"start": GraphRoom()}, list[Arc](), dict[int, float]()
    for turn in range(1, cycles + 1):
        deck = deck or {index: pattern.weight for index, pattern in enumerate(patterns)}
        del deck[index := rng.weighted(deck)]
        pattern = patterns[index]
        names = {name: f"{name} {turn}" for name in pattern.rooms}
        names["start"] = f"junction {turn - 1}" if turn > 1 else "start"
        names["goal"] = f"junction {turn}" if turn < cycles else "goal"
        made[names["goal"]] = GraphRoom()
        for name, room in pattern.rooms.items():
            made[names[name]] = room if name in ("start", "goal") else replace(room, tags=(name, *room.tags))
        for arc in pattern.arcs:
            first, second, key, lever = (names.get(at, at) for at in (*arc.between, arc.key_in, arc.lever_in))
            arcs.append(replace(arc, between=(first, second), key_in=key, lever_in=lever))
    spare = max(rooms - len(made), 0)
    sides, total = round(spare * side_rooms), sum(arc.length for arc in arcs) or 1
    links, seen = list[Link](), Counter[frozenset[str]]()
    for index, arc in enumerate(arcs):
        # A second arc between the same two rooms needs a room of its own.
        count = max(int((spare - sides) * arc.length / total + rng.random()), seen[frozenset(arc.between)])
        seen[frozenset(arc.between)] |= not count
        row = [arc.between[0], *(f"arc {index + 1}.{step + 1}" for step in range(count)), arc.between[1]]
        made |= dict.fromkeys(row[1:-1], GraphRoom(tags=arc.tags))
        links += [Link(between=pair) for pair in pairwise(row[:-1])]
        fields = {key: value for key, value in asdict(arc).items() if key in Link.__struct_fields__}
        links.append(replace(Link(**fields), between=(row[-2], row[-1])))
    hosts = rng.shuffled(name for name in made if name != "goal")
    for index in range(min(sides, MAX_ROOMS - len(made))):
        made[f"side {index + 1}"] = GraphRoom(tags=("side",), joins=(hosts[index % len(hosts)],))
    return RoomGraph(made, links)
