"""All the data that levels are made from: the built-in files, with any mods laid over them."""

from collections.abc import Collection, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from levelgen.arguments import unknown
from levelgen.assets import ASSETS
from levelgen.autotile import AutotileTable
from levelgen.data.faults import Faults
from levelgen.data.layers import Layers
from levelgen.data.mods import ModFiles, find_files
from levelgen.data.references import check_references
from levelgen.data.schema import E
from levelgen.layout.cyclic import CyclePattern
from levelgen.machines.machine import Machine
from levelgen.recipes.recipe import Recipe, read_recipe
from levelgen.rooms.vault import Vault
from levelgen.terrain.palette import Palette
from levelgen.tiles import TileRegistry
from levelgen.tiles.files import TileLayers


class Catalog:
    """Use `Catalog.load`. The constructor only gathers faults, for games with more data to read."""

    def __init__(self, files: ModFiles, faults: Faults) -> None:
        self._faults = faults
        self.layers: dict[str, Layers[Any]] = {
            "tile": (tiles := read_layers(TileLayers(faults), files["tiles"])),
            "autotile table": (tables := read_layers(Layers(AutotileTable, faults), files["autotile"])),
            "palette": (palettes := read_layers(Layers(Palette, faults), files["palettes"])),
            "vault": (vaults := read_layers(Layers(Vault, faults), files["vaults"])),
            "machine": (machines := read_layers(Layers(Machine, faults), files["machines"])),
            "pattern": (patterns := read_layers(Layers(CyclePattern, faults), files["patterns"])),
        }
        self.tiles = TileRegistry(tiles.entries.values())
        self.autotiles = tables.entries
        self.palettes = palettes.entries
        self.vaults = vaults.entries
        self.machines = machines.entries
        self.patterns = patterns.entries
        self.recipe_files = {path.stem: path for path in files["recipes"]}
        recipes = (read_recipe(path, faults) for path in files["recipes"])
        self.recipes = {recipe.name: recipe for recipe in recipes if recipe}

    @classmethod
    def load(cls, *mods: str | PathLike[str]) -> "Catalog":
        """The built-in data, then each mod (a folder or a file) in turn. A DataError lists every fault."""
        faults = Faults()
        catalog = cls(find_files([ASSETS, *map(Path, mods)], faults), faults)
        catalog.check_references(catalog.names())
        faults.raise_any()
        return catalog

    def names(self) -> dict[str, Collection[str]]:
        """The names of each kind of entry, faulty ones too."""
        return {kind: layers.fields for kind, layers in self.layers.items()} | {"recipe": self.recipe_files}

    def check_references(self, known: Mapping[str, Collection[str]]) -> None:
        for layers in self.layers.values():
            layers.check_references(known)
        for name, recipe in self.recipes.items():
            for part, place in recipe.parts(self.recipe_files[name]):
                check_references(part, place, known, self._faults)

    def recipe(self, name: str) -> Recipe:
        if name not in self.recipes:
            raise ValueError(unknown("recipe", name, self.recipes))
        return self.recipes[name]


def read_layers(layers: Layers[E], paths: list[Path]) -> Layers[E]:
    for path in paths:
        layers.read(path)
    layers.finish()
    return layers


@cache
def built_in() -> Catalog:
    return Catalog.load()
