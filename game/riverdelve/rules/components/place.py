"""What every entity has."""

from typing import Self

from levelgen.geometry import Cell
from riverdelve.rules.data.blueprint import Birth, State
from riverdelve.rules.data.values import Tally

#: The group of the one who guards a floor's way out.
KEEPER = "keeper"


class Identity(State):
    name: str
    uid: int = 0  # fixes the order of turns; unlike esper's ids, it survives a save
    group: str = ""
    generation: Tally = 0  # how many spawn effects lie between it and the level as it was made

    @classmethod
    def at_birth(cls, birth: Birth) -> Self:
        return cls(birth.kind.name)


class Position(State):
    """Change it only through `Entities.move`, which keeps the index of cells."""

    cell: Cell

    @classmethod
    def at_birth(cls, birth: Birth) -> Self:
        return cls(birth.cell)


class Sighting(State):
    """What the player knows of it."""

    seen: bool = False
    last_at: Cell | None = None  # where a creature that is now out of sight was last seen
    last_turn: Tally = 0

    @classmethod
    def at_birth(cls, birth: Birth) -> Self:
        return cls()
