"""Finding faults in the steps that floors add to their recipes, and in keepers' lairs."""

from collections.abc import Collection, Mapping
from typing import Any

from levelgen.arguments import unknown
from levelgen.data.faults import Faults, Place
from levelgen.data.layers import Layers
from levelgen.data.references import check_references
from levelgen.data.schema import read_entry
from levelgen.recipes.steps import STEP_KINDS
from riverdelve.rules.components.keeper import Keeping
from riverdelve.rules.components.light import Burner
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.story import Card, Delve, Floor


def check_steps(value: Any, place: Place, known: Mapping[str, Collection[str]], faults: Faults) -> None:
    """In every floor and card under `value`, a field of adventure.toml."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            check_steps(item, place.at(index), known, faults)
    elif isinstance(value, Delve):
        check_steps(value.floors, place.at("floors"), known, faults)
    elif isinstance(value, Floor | Card):
        for action in value.without:
            if action not in STEP_KINDS:
                faults.add(place.at("without"), unknown("step", action, STEP_KINDS))
        for field in ("steps", "last_steps"):
            for index, table in enumerate(getattr(value, field)):
                where, parameters = place.at(field).at(index), dict(table)
                if (action := str(parameters.pop("do", ""))) not in STEP_KINDS:
                    faults.add(where.at("do"), unknown("step", action, STEP_KINDS))
                else:
                    check_references(
                        read_entry(STEP_KINDS[action], parameters, where, faults), where, known, faults
                    )


def check_lairs(book: Rulebook, entities: Layers[Any], faults: Faults) -> None:
    tiles = book.catalog.tiles
    for name, kind in book.blueprints.items():
        vault = book.catalog.vaults.get(kind[Keeping].lair)
        if vault and not any(tiles[tile].stairs_down for tile in vault.tiles.values()):
            faults.add(
                entities.place(name, "lair"), f"the vault {vault.name!r} needs stairs down in its tiles"
            )
        if cause := _unworkable(kind, book):
            faults.add(entities.place(name, "fitting"), f"it can never be worked: {cause}")


def _unworkable(kind: Blueprint, book: Rulebook) -> str | None:
    if not (fitting := kind[Keeping].fitting) or fitting.work == "none":
        return None
    base = book.catalog.tiles[fitting.base] if fitting.base else None
    if fitting.work == "step":
        return (
            None
            if kind[Perk].on_enter and (not base or base.walkable)
            else "it needs on_enter, on open ground"
        )
    if not base or not base.solid:
        return "its base is not solid"
    if fitting.work == "bump":
        return None if kind[Perk].on_bump else "it needs on_bump"
    burns = kind[Burner].torch and (base.lights_to if fitting.work == "light" else base.snuffs_to)
    return None if burns else f"it needs torch = true, and a base with {fitting.work}s_to"
