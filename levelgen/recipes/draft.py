"""A level in the making, and the steps that work on it."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from levelgen.entities import Spawn
from levelgen.geometry import Cell, Room
from levelgen.level import Level, TileIds
from levelgen.level_file import STRANGER, seed_repr
from levelgen.locks.wires import Wire
from levelgen.machines.machine import PlacedMachine
from levelgen.recipes.recipe import Instruction, Recipe
from levelgen.seeds import Rng, Seed
from levelgen.stock import Stock


class GenerationError(ValueError):
    """No playable level can be made; the message says why."""


class WorldChunk(Protocol):
    @property
    def ids(self) -> TileIds: ...

    @property
    def spawns(self) -> Sequence[Spawn]: ...


class EndlessWorld(Protocol):
    """Flat land without an edge, in square chunks that are the same whenever they are asked for."""

    @property
    def chunk_size(self) -> int: ...

    def chunk(self, column: int, row: int) -> WorldChunk:
        """Its spawns are in world coordinates."""

    def overview(self, x: int, y: int, width: int, height: int, lod: int = 0) -> NDArray[np.uint8]:
        """A map as RGB [y, x, 3]; x and y count cells of 2**lod tiles a side."""


def _unwatched(share: float) -> None:
    pass


@dataclass(repr=False)
class Draft:
    """What the steps have made so far. After the last, it is the finished level.

    It can be copied and pickled, and a notebook draws it.
    """

    recipe: Recipe
    seed: Seed
    catalog: Stock
    level: Level
    #: (x, y, z), or None until a step sets it. It is typed so that a finished level's needs no test for None.
    start: tuple[int, int, int] | Any = None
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
    progress: Callable[[float], object] = _unwatched
    #: The vaults that were placed, each followed by the parts in it.
    vault_names: list[str] = field(default_factory=list)
    wires: list[Wire] = field(default_factory=list)
    machines: list[PlacedMachine] = field(default_factory=list)
    #: The rooms of a layout, under each one's name and each of its tags.
    tagged: dict[str, list[Room]] = field(default_factory=dict)

    def copy(self) -> Self:
        """A draft that can be changed without changing this one."""
        unchanging = self.recipe, self.catalog, self.level.tiles, self.world, self.painting
        return deepcopy(self, {id(part): part for part in unchanging if part is not None})

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"progress": _unwatched}  # it belongs to the call that made the level

    def __repr__(self) -> str:
        level = self.level
        return (
            f"<Draft {self.recipe.name!r:.60}, seed {seed_repr(self.seed)}: "
            f"{level.width}x{level.height}x{level.depth}, start {self.start}, "
            f"{len(self.rooms)} rooms, {len(self.spawns)} spawns>"
        )

    def _repr_png_(self) -> bytes:
        from levelgen.cells import START, Marks, initial  # only a notebook asks, and it loads Pillow
        from levelgen.notebook import notebook_png

        level, figures = self.level, self.catalog.figures
        level.check()
        shown = {(x, y): figures.get(name, (initial(name), STRANGER)) for name, x, y, *_ in self.spawns}
        marks = Marks.of(shown | ({self.start[:2]: START} if self.start else {})).within(level.bounds)
        painting = self.painting() if self.painting else None
        return notebook_png(
            level.tiles, level.surface(), level.depth, marks, self.catalog.autotiles, painting
        )


class Step(Instruction, frozen=True, kw_only=True):
    """One table under [[steps]]. A subclass's tag is its name there, and its fields are the parameters."""

    def run(self, draft: Draft, rng: Rng) -> None:
        """Change the draft, drawing dice only from `rng`. A ValueError says that it cannot be done."""
        raise NotImplementedError


def runnable(kind: object) -> type[Step]:
    """`kind`, which must be a subclass of Step that has a `run` of its own."""
    if not isinstance(kind, type) or not issubclass(kind, Step):
        raise TypeError(f"steps must hold subclasses of Step, not {kind!r:.80}")
    if kind.run is Step.run:
        raise TypeError(f"steps: {kind.__name__} needs a method run(self, draft, rng)")
    return kind
