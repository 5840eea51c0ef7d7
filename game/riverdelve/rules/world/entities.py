"""One stage's esper world, and the EntityFactory that fills it."""

import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count, product
from operator import attrgetter
from typing import TypeVar

import esper

from levelgen.geometry import Cell, Rect
from levelgen.seeds import Rng, Seed
from riverdelve.rules.blueprints import PLAYER, Blueprint
from riverdelve.rules.components import Actor, Body, Fighter, Frozen, Hero, Mind, Prop, State

P = TypeVar("P", bound=Prop)

_world_numbers = count()


class Entities:
    def __init__(
        self, blueprints: Mapping[str, Blueprint], seed: Seed, depth: int, next_uid: int = 1
    ) -> None:
        self.blueprints = blueprints
        self.next_uid = next_uid
        self.actor_at: dict[Cell, Actor] = {}
        self.props_at: dict[Cell, list[Prop]] = {}
        self._seed, self._depth = seed, depth
        self._name = f"riverdelve {next(_world_numbers)}"
        with self._world():
            weakref.finalize(self, esper.delete_world, self._name)

    @contextmanager
    def _world(self) -> Iterator[None]:
        previous = esper.current_world
        esper.switch_world(self._name)
        try:
            yield
        finally:
            esper.switch_world(previous)

    def spawn(self, name: str, x: int, y: int, z: int = 0) -> Prop:
        """The EntityFactory. Its chances belong to the place, so nothing done earlier changes them."""
        rng = Rng(self._seed, "spawn", x, y)
        kind = self.blueprints[name]
        while kind.one_of:
            allowed = {
                name: odds for name, odds in kind.one_of.items() if self.blueprints[name].depth <= self._depth
            }
            kind = self.blueprints[rng.weighted(allowed or kind.one_of)]
        frozen = Frozen(Body(self.next_uid, kind.name, x, y, count=kind.count))
        self.next_uid += 1
        if kind.health:
            items = {name: self.blueprints[name].count * kind.carries.count(name) for name in kind.carries}
            frozen.fighter = Fighter(kind.health, kind.health, kind.attack, kind.defence, items=items)
            frozen.mind = Mind(_first_state(kind, rng), (x, y))
            frozen.hero = Hero() if kind.name == PLAYER else None
        return self.thaw(frozen)

    @staticmethod
    def tag(spawned: Prop, group: str) -> None:
        """The `on_spawn` callback: marks the members of a pack or a settlement."""
        spawned.body.group = group

    def thaw(self, frozen: Frozen) -> Prop:
        body, kind = frozen.body, self.blueprints[frozen.body.name]
        with self._world():
            entity = esper.create_entity(body, *filter(None, (frozen.fighter, frozen.mind, frozen.hero)))
        if frozen.fighter and frozen.mind:
            actor = self.actor_at[body.x, body.y] = Actor(entity, kind, body, frozen.fighter, frozen.mind)
            return actor
        prop = Prop(entity, kind, body)
        self.props_at.setdefault(prop.cell, []).append(prop)
        return prop

    def freeze(self, thing: Prop) -> Frozen:
        with self._world():
            fighter, mind = esper.try_components(thing.entity, Fighter, Mind) or (None, None)
            return Frozen(thing.body, fighter, mind, esper.try_component(thing.entity, Hero))

    def remove(self, thing: Prop) -> None:
        with self._world():
            esper.delete_entity(thing.entity, immediate=True)
        if isinstance(thing, Actor):
            del self.actor_at[thing.cell]
        else:
            self.props_at[thing.cell].remove(thing)
            if not self.props_at[thing.cell]:
                del self.props_at[thing.cell]

    def move(self, actor: Actor, cell: Cell) -> None:
        """Put an actor on a cell. Whoever was there takes its place."""
        body, actor_at = actor.body, self.actor_at
        if cell in actor_at:
            other = actor_at[body.x, body.y] = actor_at[cell]
            other.body.x, other.body.y = body.x, body.y
        else:
            del actor_at[body.x, body.y]
        body.x, body.y = cell
        actor_at[cell] = actor

    def members(self, group: str) -> list[tuple[Fighter, Mind]]:
        """The creatures of a pack, in no fixed order."""
        with self._world():
            return [
                (fighter, mind)
                for _, (body, fighter, mind) in esper.get_components(Body, Fighter, Mind)
                if body.group == group
            ]

    def actors_in(self, area: Rect) -> list[Actor]:
        return _in_order(_inside(self.actor_at, area))

    def props_in(self, area: Rect) -> list[Prop]:
        return _in_order([prop for pile in _inside(self.props_at, area) for prop in pile])

    def all_in(self, area: Rect) -> list[Prop]:
        return [*self.props_in(area), *self.actors_in(area)]


T = TypeVar("T")


def _inside(by_cell: dict[Cell, T], area: Rect) -> list[T]:
    left, top, right, bottom = area.x, area.y, area.x + area.width, area.y + area.height
    if len(by_cell) > area.width * area.height:  # on a huge level, looking at each cell is quicker
        return [by_cell[cell] for cell in product(range(left, right), range(top, bottom)) if cell in by_cell]
    return [found for (x, y), found in by_cell.items() if left <= x < right and top <= y < bottom]


def _in_order(things: list[P]) -> list[P]:
    return sorted(things, key=attrgetter("body.uid"))


def _first_state(kind: Blueprint, rng: Rng) -> State:
    if kind.behaviour == "ambusher":
        return "lurking"
    return "asleep" if kind.hostile and rng.chance(kind.asleep) else "wandering"
