"""Making blueprints from entities.toml, whose fields are those of all the registered traits."""

from graphlib import CycleError, TopologicalSorter
from typing import Any

import msgspec

from levelgen.data.faults import Faults
from levelgen.data.layers import Layers
from levelgen.data.schema import Entry, fields_of
from riverdelve.content.shorthands import Shorthands, spelt_out
from riverdelve.rules.components import TRAITS
from riverdelve.rules.components.cloud import Vapour
from riverdelve.rules.components.creature import Body
from riverdelve.rules.components.items import Belongings, Item, is_item
from riverdelve.rules.components.land import Encounter
from riverdelve.rules.components.light import Burner
from riverdelve.rules.components.mind import Conduct
from riverdelve.rules.data.blueprint import PLAYER, Basics, Blueprint

_FIELDS = {field.name: field for part in (Basics, *TRAITS, Shorthands) for field in fields_of(part).values()}
#: One table of entities.toml or behaviours.toml.
EntityTable: Any = msgspec.defstruct(
    "EntityTable",
    [
        (name, field.type, msgspec.field(default=field.default, default_factory=field.default_factory))  # type: ignore[call-overload]
        for name, field in _FIELDS.items()
    ],
    bases=(Entry,),
    frozen=True,
    kw_only=True,
    module=__name__,
    namespace={"__doc__": "A creature has health, and a cloud has cloud. The rest are items or fixtures."},
)


def make_blueprints(entities: Layers[Any], behaviours: Layers[Any], faults: Faults) -> dict[str, Blueprint]:
    kinds = {}
    for name, given in entities.fields.items():
        fields = _over(spelt_out(behaviours.fields.get(given.get("behaviour", ""), {})), spelt_out(given))
        with faults.catching(entities.place(name)):
            basics, *traits = (_part(part, fields | {"name": name}) for part in (Basics, *TRAITS))
            kinds[name] = Blueprint.of(basics, {type(trait): trait for trait in traits})
            _check_nature(kinds[name])
    for name, given in entities.fields.items():
        for pick, weight in given.get("among", {}).items():
            if pick in kinds and not kinds[pick].one_of:
                faults.add(entities.place(name, "among"), f"{pick!r} is not a random pick: it has no one_of")
            elif pick in kinds:
                kinds[pick].one_of[name] = weight
    _check_relations(kinds, entities, faults)
    return kinds


def _over(behaviour: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """An entity's own lists come before its behaviour's, and its other fields replace them."""
    joined = {key: own[key] + value for key, value in behaviour.items() if isinstance(own.get(key), list)}
    return behaviour | own | joined


def _part(kind: Any, fields: dict[str, Any]) -> Any:
    return kind(**{name: fields[name] for name in kind.__struct_fields__ if name in fields})


def _check_nature(kind: Blueprint) -> None:
    natures = {
        "a creature (health)": kind[Body].health,
        "an item (gear, use, thrown)": is_item(kind),
        "a cloud (cloud)": kind[Vapour].cloud,
        "a torch (torch)": kind[Burner].torch,
    }
    if len(found := [nature for nature, holds in natures.items() if holds]) > 1:
        raise ValueError(f"an entity is {found[0]} or {found[1]}, not both")
    if kind.name == PLAYER and (not kind[Body].health or kind.one_of):
        raise ValueError("the player needs health above 0, and cannot be a random pick")
    if kind.name == PLAYER and not kind[Conduct].peaceful:
        # This flag is what tells friend from foe.
        kind.traits[Conduct] = msgspec.structs.replace(kind[Conduct], peaceful=True)


def _check_relations(kinds: dict[str, Blueprint], entities: Layers[Any], faults: Faults) -> None:
    try:
        TopologicalSorter({name: kind.one_of for name, kind in kinds.items()}).prepare()
    except CycleError as error:
        circle = error.args[1]
        faults.add(
            entities.place(circle[0], "one_of"), f"these pick one another for ever: {', '.join(circle)}"
        )
    for name, kind in kinds.items():
        cloud = kind[Vapour].cloud
        clouds = [*cloud.meets, *cloud.meets.values(), cloud.leaves] if cloud else []
        prices = [item for offer in kind[Encounter].offers for item in offer.price]
        for field, names, fits, nature in (
            ("carries", kind[Belongings].carries, is_item, "an item"),
            ("offers", prices, is_item, "an item"),
            ("wears", kind[Belongings].wears, lambda other: other[Item].gear, "gear"),
            ("cloud", clouds, lambda other: other[Vapour].cloud, "a cloud"),
            ("one_of", kind.one_of if cloud else (), lambda other: other[Vapour].cloud, "a cloud"),
            ("one_of", kind.one_of if is_item(kind) else (), is_item, "an item"),
            ("one_of", kind.one_of, lambda other: other.name != PLAYER, "to be picked: there is only one"),
        ):
            for other in names:
                if other in kinds and not fits(kinds[other]):
                    faults.add(entities.place(name, field), f"{other!r} is not {nature}")
