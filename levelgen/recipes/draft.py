"""A level in the making, and the steps that work on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from levelgen.data.schema import Entry
from levelgen.entities import Spawn
from levelgen.geometry import Cell, Room
from levelgen.level import Level, TileIds
from levelgen.locks.wires import Wire
from levelgen.machines.machine import PlacedMachine
from levelgen.seeds import Rng, Seed

if TYPE_CHECKING:
    from levelgen.catalog import Catalog
    from levelgen.recipes.recipe import Recipe


class GenerationError(ValueError):
    """No playable level can be made; the message says why."""


class Chunk(Protocol):
    @property
    def ids(self) -> TileIds: ...

    @property
    def spawns(self) -> Sequence[Spawn]: ...


class EndlessWorld(Protocol):
    """Flat land without an edge, in square chunks that are the same whenever they are asked for."""

    @property
    def chunk_size(self) -> int: ...

    def chunk(self, column: int, row: int) -> Chunk:
        """Its spawns are in world coordinates."""

    def overview(self, x: int, y: int, width: int, height: int, lod: int = 0) -> NDArray[np.uint8]:
        """A map as RGB [y, x, 3]; x and y count cells of 2**lod tiles a side."""


@dataclass
class Draft:
    """What the steps have made so far. After the last, it is the finished level."""

    recipe: "Recipe"
    seed: Seed
    catalog: "Catalog"
    level: Level
    start: tuple[int, int, int] | None = None
    rooms: list[Room] = field(default_factory=list)
    spawns: list[Spawn] = field(default_factory=list)
    steps_done: int = 0
    #: Where an endless world's window lies, in cells of 2**lod tiles. None lets the world choose.
    at: Cell | None = None
    lod: int = 0
    #: Set by a step whose level is a window on an endless world; it then sets `at` too.
    world: EndlessWorld | None = None
    #: Set by a step that can draw its level as RGB [y, x, 3], one pixel a cell, better than tiles can.
    painting: Callable[[], NDArray[np.uint8]] | None = None
    #: A long step calls this now and then with the share of its work that is done.
    progress: Callable[[float], object] = lambda share: None
    wires: list[Wire] = field(default_factory=list)
    machines: list[PlacedMachine] = field(default_factory=list)
    #: The rooms of a layout, under each one's name and each of its tags.
    tagged: dict[str, list[Room]] = field(default_factory=dict)


class Step(Entry, frozen=True, kw_only=True, tag_field="do"):
    """One table under [[steps]]. A subclass's tag is its name there, and its fields are the parameters."""

    def run(self, draft: Draft, rng: Rng) -> None:
        raise NotImplementedError

    @property
    def action(self) -> str:
        return str(self.__struct_config__.tag)
