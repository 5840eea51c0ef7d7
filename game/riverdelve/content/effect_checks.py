"""Finding effects, triggers and abilities that load, but that could never work."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from levelgen.arguments import unknown
from levelgen.data.faults import Faults, Place
from levelgen.data.layers import Layers
from levelgen.tiles import Tile
from riverdelve.rules.components.cloud import Vapour
from riverdelve.rules.components.creature import Body
from riverdelve.rules.components.items import Item, is_item
from riverdelve.rules.components.land import Encounter
from riverdelve.rules.components.mind import Conduct
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.condition import NAMING_WORDS, WORDS, Condition
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.perk import Perk, TileTriggers
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.effects.health import Damage
from riverdelve.rules.effects.making import Create

#: Triggers in which somebody else has a part, and those whose usual target is apart from the source.
_WITH_OTHER = {"on_hit", "on_hurt", "on_kill", "on_death", "on_alert", "on_enter", "on_bump", "on_take"}
_AIMED = {"on_hit", "on_bump", "thrown"}
_ALL_TRIGGERS = {name for name in Perk.__struct_fields__ if name.startswith("on_")}
_OF_A_BEARER = _ALL_TRIGGERS - {"on_enter", "on_take"}
_OF_A_FIXTURE = {"on_enter", "on_bump", "on_turn", "on_signal"}


class _Scope(NamedTuple):
    """What a list of effects has to work with."""

    user: bool  # its source is a creature
    other: bool  # somebody else has a part
    aimed: bool  # its usual target is apart from its source
    summons: bool = True  # its source names something to summon


class EffectChecks:
    def __init__(self, book: Rulebook, faults: Faults) -> None:
        self._book, self._faults = book, faults
        self._names = book.names()
        self._elements = {"push", *(tile.element for tile in book.catalog.tiles)}
        self._immunities: list[tuple[Place, str]] = []

    def check(self, entities: Layers[Any], perks: list[Layers[Any]], tiles: Layers[TileTriggers]) -> None:
        for name, kind in self._book.blueprints.items():
            self._entity(kind, entities, name)
        for layers in perks:
            for name, perk in layers.entries.items():
                self._perk(perk, layers, name, _OF_A_BEARER | {"on_start", "on_end"}, "a status or a talent")
        for name, triggers in tiles.entries.items():
            tile = self._book.catalog.tiles[name]
            blocks = (tile.solid and not tile.door) or tile.air
            for trigger, effects in triggers.triggers():
                if trigger != "on_signal" and blocks != (trigger == "on_bump"):
                    cause = "nothing can stand on this tile" if blocks else "only a solid tile is bumped"
                    self._idle(
                        tiles.place(name, trigger),
                        self._book.catalog.layers["tile"],
                        f"it can never happen: {cause}",
                    )
                self._effects(
                    effects, tiles.place(name, trigger), _Scope(False, True, trigger in _AIMED, False)
                )
        known = {*self._book.statuses, *self._elements}
        for place, name in self._immunities:
            if name not in known:
                self._faults.add(place, unknown("status or element", name, known))

    def _entity(self, kind: Blueprint, layers: Layers[Any], name: str) -> None:
        item, perk, cloud = kind[Item], kind[Perk], kind[Vapour].cloud
        summons = bool(kind[Conduct].summons)
        if kind[Body].health:
            self._perk(perk, layers, name, _OF_A_BEARER, "a creature", summons=summons)
        elif is_item(kind):
            own = {"on_take", "on_enter", "on_signal"}
            self._perk(
                perk, layers, name, own | _OF_A_BEARER if item.gear else own, "an item that is not gear"
            )
        else:
            self._perk(perk, layers, name, _OF_A_FIXTURE, "a fixture or a cloud", user=False, summons=summons)
        if not kind[Body].health and not item.gear:
            for field in ("modifiers", "immune", *["abilities"] * (not is_item(kind))):
                if getattr(perk, field):
                    cause = "only a creature, or gear, can have this; for a wand, set portable = true"
                    self._idle(layers.place(name, field), layers, cause)
        for field in ("use", "thrown"):
            self._effects(
                getattr(item, field), layers.place(name, field), _Scope(True, False, field in _AIMED)
            )
        encounter = kind[Encounter]
        for field, lines in (("offers", encounter.offers), ("greetings", encounter.greetings)):
            for index, line in enumerate(lines):
                place = layers.place(name, field).at(index)
                scope = _Scope(bool(kind[Body].health), True, True)
                self._condition(line.condition, place)
                self._effects(getattr(line, "effects", []), place.at("effects"), scope)
        if item.gear:
            self._condition(item.gear.condition, layers.place(name, "gear"))
        self._elements |= {cloud.element} if cloud else set()

    def _perk(
        self,
        perk: Perk,
        layers: Layers[Any],
        name: str,
        fired: set[str],
        nature: str,
        *,
        user: bool = True,
        summons: bool = True,
    ) -> None:
        for trigger, effects in perk.triggers():
            place = layers.place(name, trigger)
            if trigger not in fired:
                self._idle(place, layers, f"it can never happen to {nature}")
            by_creature = user and trigger not in ("on_enter", "on_take")
            self._effects(
                effects,
                place,
                _Scope(by_creature, trigger in _WITH_OTHER or not user, trigger in _AIMED, summons),
            )
        named = [ability.name for ability in perk.abilities if ability.effects]
        for index, ability in enumerate(perk.abilities):
            place = layers.place(name, "abilities").at(index)
            if ability.effects and named.count(ability.name) > 1:
                self._faults.add(place, f"two abilities are named {ability.name!r}")
            self._condition(ability.condition, place)
            self._effects(
                ability.effects, place.at("effects"), _Scope(True, True, ability.aim != "self", summons)
            )
        for modifiers in perk.all_modifiers:
            self._condition(modifiers.condition, layers.place(name, "modifiers"))
        self._immunities += [(layers.place(name, "immune"), immunity) for immunity in perk.immune]

    def _idle(self, place: Place, layers: Layers[Any], cause: str) -> None:
        """A field that has no effect. If a later file has changed what the entry is, that was meant."""
        *_, (last_file, given) = layers.origins[place.entry].items()
        if place.file == last_file and (place.field in given or layers.kind is Tile):
            self._faults.add(place, cause)

    def _effects(self, effects: list[Effect], place: Place, scope: _Scope) -> None:
        for index, effect in enumerate(effects):
            for cause in filter(None, self._flaws(effect, scope)):
                self._faults.add(place.at(index), cause)
            self._condition(effect.condition, place.at(index))
            self._elements |= {effect.element} if isinstance(effect, Damage) else set()
            inner = scope._replace(aimed=scope.aimed or bool(effect.radius))
            self._effects(effect.parts(), place.at(index).at("effects"), inner)

    def _flaws(self, effect: Effect, scope: _Scope) -> Iterator[str | None]:
        yield effect.flaw(self._book)
        if not effect.chance:
            yield "with a chance of 0 it never happens"
        if effect.needs_user and not scope.user:
            yield f"only a creature can {effect.action}, and here the source is not one"
        if effect.target == "other" and not scope.other:
            yield 'target = "other" has nobody to mean here'
        apart = effect.target == "other" or (scope.aimed and effect.target == "usual")
        if effect.area != "burst" and not effect.radius:
            yield f"a {effect.area} needs a radius"
        elif effect.area != "burst" and not apart:
            yield f"a {effect.area} needs a direction, and here the target is where the source is"
        if (
            effect.needs_distance
            and not apart
            and not effect.radius
            and (scope.user or effect.action == "pull")
        ):
            yield 'here the target is the source itself; give a radius, or target = "other"'
        if isinstance(effect, Create) and not effect.entity and not scope.summons:
            yield "it names no entity, and its source has no `summons`"

    def _condition(self, condition: Condition, place: Place) -> None:
        for _, _, word, name in condition.clauses:
            if name and name not in (known := self._names[NAMING_WORDS[word][0]]):
                cause = unknown(NAMING_WORDS[word][0], name, known)
                if name in WORDS:  # such as "is wet"
                    cause = f"{name!r} is a condition by itself; leave out {word!r}"
                self._faults.add(place.at("if"), cause)
        stated = {(of_self, word, name) for wanted, of_self, word, name in condition.clauses if wanted}
        denied = {(of_self, word, name) for wanted, of_self, word, name in condition.clauses if not wanted}
        if stated & denied or any({(own, "lit", ""), (own, "dark", "")} <= stated for own in (True, False)):
            self._faults.add(place.at("if"), f"{str(condition)!r} can never hold")
