"""Reading the files that the rules need into one Rulebook."""

from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from levelgen.catalog import Catalog
from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml
from levelgen.data.layers import Layers, read_layers
from levelgen.data.mods import ModFiles
from levelgen.data.references import check_references
from levelgen.data.schema import Entry, make_entry, read_fields
from levelgen.tiles.files import TileLayers
from riverdelve.content.blueprints import EntityTable, make_blueprints
from riverdelve.content.effect_checks import EffectChecks
from riverdelve.content.lock_checks import make_keys_portable
from riverdelve.content.story_additions import with_additions, with_roamers
from riverdelve.content.story_checks import check_lairs, check_steps
from riverdelve.rules.components.items import is_item
from riverdelve.rules.data.house_rules import HouseRules
from riverdelve.rules.data.perk import Start, Status, Talent, TileTriggers
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.story import Story

E = TypeVar("E", bound=Entry)


#: The files of named entries: what each is called in faults, and what it holds.
TABLES: dict[str, tuple[str, Any]] = {
    "entities": ("entity", EntityTable),
    "behaviours": ("behaviour", EntityTable),
    "statuses": ("status", Status),
    "talents": ("talent", Talent),
    "starts": ("start", Start),
}


def read_rulebook(
    files: ModFiles, edition: int, faults: Faults, *, lazily: bool = True
) -> tuple[Rulebook | None, dict[str, Layers[Any]]]:
    """The book, unless there are faults; and the layers of each kind of entry, which know their files."""
    catalog = Catalog(files, faults, lazily=lazily)
    own = {noun: read_layers(Layers(kind, faults), files[file]) for file, (noun, kind) in TABLES.items()}
    tile_triggers = _tile_triggers(catalog, faults)
    known = catalog.names() | {noun: layers.fields for noun, layers in own.items()}
    catalog.check_references(known)
    for layers in (*own.values(), tile_triggers):
        layers.check_references(known)
    blueprints = make_blueprints(own["entity"], own["behaviour"], faults)
    make_keys_portable(catalog, blueprints, faults)
    rules = _merged(HouseRules, files["rules"], known, faults)
    story = _merged(Story, files["adventure"], known, faults)
    for name, start in own["start"].entries.items():
        for carried in start.carries:
            if carried in blueprints and not is_item(blueprints[carried]):
                faults.add(own["start"].place(name, "carries"), f"{carried!r} is not an item")
    all_layers = catalog.layers | own
    if faults or not story or not rules:
        return None, all_layers
    statuses, talents, starts = (own[noun].entries for noun in ("status", "talent", "start"))
    book = Rulebook(
        edition, catalog, blueprints, statuses, talents, starts, tile_triggers.entries, rules, story
    )
    EffectChecks(book, faults).check(own["entity"], [own["status"], own["talent"]], tile_triggers)
    check_lairs(book, own["entity"], faults)
    with faults.catching(Place(files["adventure"][-1], field="more_delves")):
        story = with_roamers(with_additions(story), book)
    with faults.catching(Place(files["adventure"][-1])):
        story.check_draws()
        return replace(book, story=story), all_layers
    return None, all_layers


def _tile_triggers(catalog: Catalog, faults: Faults) -> Layers[TileTriggers]:
    tiles, layers = catalog.layers["tile"], Layers(TileTriggers, faults)
    assert isinstance(tiles, TileLayers)
    for path, name, table in tiles.triggers:
        layers.add(path, name, table)
    layers.finish()
    return layers


def _merged(kind: type[E], paths: list[Path], known: dict[str, Any], faults: Faults) -> E | None:
    """A later file replaces the top-level fields that it gives, and adds to those that start with more_."""
    fields: dict[str, Any] = {}
    for path in paths:
        with faults.catching(Place(path)):
            given = read_fields(kind, read_toml(path), Place(path), faults)
            for name, value in given.items():
                check_references(
                    value, Place(path, field=name), known, faults, kind.__annotations__.get(name)
                )
                check_steps(value, Place(path, field=name), known, faults)
                fields[name] = fields.get(name, []) + value if name.startswith("more_") else value
    return make_entry(kind, fields, Place(paths[-1]), faults)
