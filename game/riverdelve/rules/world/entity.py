"""Handles on esper's entities."""

from typing import TypeVar

import esper

from levelgen.geometry import Cell
from riverdelve.rules.components.creature import Body, Energy, Health, Readiness, Statuses, Strength
from riverdelve.rules.components.items import Pack
from riverdelve.rules.components.light import Lantern
from riverdelve.rules.components.mind import Conduct, Mind, Senses
from riverdelve.rules.components.place import Identity, Position, Sighting
from riverdelve.rules.data.ability import Ability
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.modifiers import NO_MODIFIERS, Modifiers
from riverdelve.rules.data.perk import Perk

C = TypeVar("C")


class Entity:
    """An esper id, with the name of the world that it is an id in: each stage has a world of its own.

    The handle is itself a component, so that a query leads back to it.
    """

    __slots__ = ("id", "identity", "kind", "position", "sighting", "world")

    def __init__(self, world: str, id_: int, kind: Blueprint) -> None:
        self.world, self.id, self.kind = world, id_, kind
        self.identity, self.position, self.sighting = self[Identity], self[Position], self[Sighting]

    def get(self, component: type[C]) -> C | None:
        if esper.current_world != self.world:
            esper.switch_world(self.world)
        return esper.try_component(self.id, component)

    def __getitem__(self, component: type[C]) -> C:
        found = self.get(component)
        assert found is not None, f"{self} has no {component.__name__}"
        return found

    @property
    def exists(self) -> bool:
        return self.get(Identity) is not None

    @property
    def cell(self) -> Cell:
        return self.position.cell

    def __repr__(self) -> str:
        return f"<{self.kind.name} at {self.position.cell}>"


class Actor(Entity):
    """A creature. It keeps at hand the components that a crowded turn would look up thousands of times."""

    __slots__ = (
        *("conduct", "creature", "energy", "health", "hostile", "lantern", "mind", "pack", "readiness"),
        *("senses", "statuses", "strength"),
        *("abilities", "ability_reach", "conditional", "immune", "mods", "perks", "steady", "triggers"),
    )  # fmt: skip

    def __init__(self, world: str, id_: int, kind: Blueprint) -> None:
        super().__init__(world, id_, kind)
        self.creature, self.senses, self.conduct = kind[Body], kind[Senses], kind[Conduct]
        self.health, self.strength, self.energy = self[Health], self[Strength], self[Energy]
        self.mind, self.pack, self.readiness = self[Mind], self[Pack], self[Readiness]
        self.statuses, self.lantern = self[Statuses].turns, self.get(Lantern)
        self.hostile = not self.conduct.peaceful
        # The rest is worked out by `gather_perks`, whenever its statuses, pack or talents change.
        self.perks: list[tuple[str, Perk]] = []  # each with the name of the item that gives it, if one does
        self.triggers: frozenset[str] = frozenset()
        self.abilities: list[Ability] = []
        self.ability_reach = 0  # beyond this distance from its foe, it has none to weigh
        self.immune: frozenset[str] = frozenset()
        self.steady = self.mods = NO_MODIFIERS
        self.conditional: tuple[Modifiers, ...] = ()

    @property
    def unaware(self) -> bool:
        """Open to a sneak attack."""
        return self.hostile and self.mind.state in ("asleep", "unaware", "suspicious")

    @property
    def has_flame(self) -> bool:
        return self.lantern is not None and self.lantern.lit

    @property
    def flies(self) -> bool:
        return self.creature.gait == "fly" or self.mods.flies

    @property
    def attack(self) -> int:
        return max(self.strength.attack + self.mods.attack, 1)

    @property
    def defence(self) -> int:
        return max(self.strength.defence + self.mods.defence, 0)
