"""What each kind of creature, item, fixture and cloud is, and the two kinds of component."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Self, TypeVar

from msgspec import Meta, Struct

from levelgen.data.schema import Entry
from levelgen.data.values import Colour, EntityName, Glyph, default
from levelgen.geometry import Cell
from levelgen.seeds import Rng
from levelgen.tiles.tile import SheetIndex
from riverdelve.rules.data.values import Amount, spoken

PLAYER = "player"
Weight = Annotated[float, Meta(gt=0, le=1e6)]
T = TypeVar("T", bound=Entry)


class Basics(Entry, frozen=True, kw_only=True):
    """The fields of every entry of entities.toml. Each trait adds its own."""

    name: str = ""
    title: Annotated[str, Meta(description="what the player reads; by default, the name")] = ""
    description: str = ""
    glyph: Annotated[Glyph, Meta(description="a space is neither drawn nor listed")] = default(Glyph, "?")
    fg: Colour = default(Colour, "#fff")
    sprite: tuple[SheetIndex, SheetIndex] | None = None
    sheet: Annotated[str, Meta(description="which of the named sheets its sprite is on")] = ""
    one_of: Annotated[
        dict[EntityName, Weight], Meta(description="makes this a random pick from other entities, by weight")
    ] = {}
    among: Annotated[
        dict[EntityName, Weight], Meta(description="adds this to those random picks, such as treasure")
    ] = {}
    depth: Annotated[Amount, Meta(description="the shallowest floor on which a random pick gives it")] = 0


@dataclass(frozen=True, eq=False)
class Blueprint:
    """`kind[Senses]` is one of its traits. It has them all, but an entity gets only those in `attached`."""

    name: str
    title: str
    description: str
    glyph: Glyph
    fg: Colour
    sprite: tuple[int, int] | None
    sheet: str
    one_of: dict[str, float]
    depth: int
    traits: dict[type[Entry], Any]

    @classmethod
    def of(cls, basics: Basics, traits: dict[type[Entry], Any]) -> Self:
        looks = basics.description, basics.glyph, basics.fg, basics.sprite, basics.sheet
        title = basics.title or spoken(basics.name)
        return cls(basics.name, title, *looks, dict(basics.one_of), basics.depth, traits)

    def __getitem__(self, trait: type[T]) -> T:
        found: T = self.traits[trait]
        return found

    @cached_property
    def attached(self) -> dict[type[Entry], Entry]:
        """The traits that its data says anything about."""
        return {kind: trait for kind, trait in self.traits.items() if trait != kind()}


@dataclass(frozen=True)
class Birth:
    """All that a new entity's components may depend on."""

    kind: Blueprint
    cell: Cell
    rng: Rng
    blueprints: dict[str, Blueprint]


class State(Struct, omit_defaults=True):
    """A component that play changes, and that saves keep."""

    @classmethod
    def at_birth(cls, birth: Birth) -> Self | None:
        """A new entity's component, or None if its kind has none."""
        raise NotImplementedError
