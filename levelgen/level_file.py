"""What a level's file holds, whatever its format: the ground that writers and readers share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta, Struct

from levelgen.data.values import Colour
from levelgen.entities import Spawn
from levelgen.geometry import Room
from levelgen.level import Level
from levelgen.locks.wires import Wire
from levelgen.machines.machine import PlacedMachine
from levelgen.seeds import Seed

FORMAT = 1
#: Says that a field which a tile leaves out has its default, not the value of its namesake in a catalog.
COMPLETE = "complete_tiles"
#: The property of a Tiled map that holds its Origin and Parts, as JSON.
DETAILS = "levelgen"
#: The property of a joined tile in Tiled that holds the glyph which it has when it is not joined.
OWN_GLYPH = "own_glyph"
#: The colour of an entity that is drawn by its initial.
STRANGER = Colour("#ff7060")

_EXACT_IN_JAVASCRIPT = 2**53 - 1
_Coordinate = Annotated[int, Meta(ge=-_EXACT_IN_JAVASCRIPT, le=_EXACT_IN_JAVASCRIPT)]


class Origin(Struct, kw_only=True):
    """What made a level."""

    recipe: str = ""
    seed: int | str = ""
    seed_is_number: bool = False
    outdoors: bool | None = None
    ambient: Colour | None = None

    def __post_init__(self) -> None:
        if self.seed_is_number and isinstance(self.seed, str):
            self.seed = int(self.seed, 0)


class Parts(Struct, kw_only=True, omit_defaults=True):
    """Fields of Draft, by the same names. One that is listed here goes into every format, and comes back."""

    at: tuple[_Coordinate, _Coordinate] | None = None
    lod: Annotated[int, Meta(ge=0)] = 0
    rooms: list[Room] = []
    wires: list[Wire] = []
    machines: list[PlacedMachine] = []


@dataclass
class LevelFile:
    """A file as it was read."""

    level: Level
    start: tuple[int, int, int] | None = None
    spawns: list[Spawn] = field(default_factory=list)
    origin: Origin = field(default_factory=Origin)
    parts: Parts = field(default_factory=Parts)


def named_places(start: tuple[int, int, int] | None, spawns: Iterable[Spawn]) -> list[tuple[str, Any]]:
    """The name and the (x, y, z) of the start and of each entity."""
    return [*([("start", start)] if start else []), *((spawn.name, spawn[1:4]) for spawn in spawns)]


def wired_places(parts: Parts) -> list[tuple[str, Any]]:
    """The name and the (x, y, z) of each end of a wire, and of each machine's entrance."""
    ends = [("a wire", (*cell, 0)) for source, targets in parts.wires for cell in (source, *targets)]
    return ends + [(machine.name, (*machine.entrance, 0)) for machine in parts.machines]


def check_inside(level: Level, places: Iterable[tuple[str, Any]]) -> None:
    for name, (x, y, z) in places:
        if not level.contains(x, y, z):
            raise ValueError(f"{name!r:.80} is at {x},{y},{z}, outside the level")


def seed_text(seed: Seed) -> str:
    """Text that is the same seed. Python refuses to write a very long number in decimal."""
    return hex(seed) if isinstance(seed, int) and seed.bit_length() >= 2000 else str(seed)


def seed_repr(seed: Seed) -> str:
    """The seed, short enough for a message."""
    return (repr(seed) if isinstance(seed, str) else seed_text(seed))[:60]


def seed_fields(seed: Seed) -> dict[str, object]:
    """Origin's fields for a seed. A number that JavaScript would round is written as text."""
    if isinstance(seed, int) and abs(seed) > _EXACT_IN_JAVASCRIPT:
        return {"seed": seed_text(seed), "seed_is_number": True}
    return {"seed": seed}
