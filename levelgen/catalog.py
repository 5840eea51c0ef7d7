"""All the data that levels are made from: the built-in files, with any mods laid over them."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex

import msgspec

from levelgen.arguments import unknown
from levelgen.assets import ASSETS
from levelgen.autotile import AutotileTable
from levelgen.countryside.biome_data import Biome
from levelgen.data.faults import Faults, Place
from levelgen.data.layers import Layers
from levelgen.data.mods import ModFiles, find_files
from levelgen.data.references import check_references
from levelgen.data.schema import E
from levelgen.data.suffixes import LEVEL_SUFFIXES
from levelgen.layout.cyclic import CyclePattern
from levelgen.level_file import LevelFile
from levelgen.machines.machine import Machine
from levelgen.reading.key import Figure, LevelKey, read_figures
from levelgen.recipes.draft import Step
from levelgen.recipes.recipe import Recipe, make_step, read_recipe, step_kinds
from levelgen.rooms.vault import Vault, VaultLayers
from levelgen.rooms.vault_varying import part_flaws
from levelgen.terrain.palette import Palette
from levelgen.tiles import TileRegistry
from levelgen.tiles.files import TileLayers


class Catalog:
    """The tiles, vaults, recipes and steps that levels are made from.

    Use `Catalog.load`. The constructor only gathers faults, for games with more data to read.
    """

    def __init__(self, files: ModFiles, faults: Faults, steps: Iterable[type[Step]] = ()) -> None:
        self._faults, self._entity_files = faults, files["entities"]
        self.steps = step_kinds(steps)
        self.layers: dict[str, Layers[Any]] = {
            "tile": (tiles := read_layers(TileLayers(faults), files["tiles"])),
            "autotile table": (tables := read_layers(Layers(AutotileTable, faults), files["autotile"])),
            "palette": (palettes := read_layers(Layers(Palette, faults), files["palettes"])),
            "biome": (biomes := read_layers(Layers(Biome, faults), files["biomes"])),
            "vault": (vaults := VaultLayers(Vault, faults)),
            "machine": (machines := read_layers(Layers(Machine, faults), files["machines"])),
            "pattern": (patterns := read_layers(Layers(CyclePattern, faults), files["patterns"])),
        }
        self.tiles = TileRegistry(tiles.entries.values())
        self.autotiles = tables.entries
        self.palettes = palettes.entries
        self.biomes = biomes.entries
        self.machines = machines.entries
        self.patterns = patterns.entries
        self.vaults = self._read_vaults(vaults, files["vaults"])
        self.recipe_files = {path.stem: path for path in files["recipes"]}
        recipes = (read_recipe(path, faults, self.steps) for path in files["recipes"])
        self.recipes = {recipe.name: recipe for recipe in recipes if recipe}

    def _read_vaults(self, layers: Layers[Vault], paths: list[Path]) -> dict[str, Vault]:
        for path in paths:
            if path.suffix.lower() not in LEVEL_SUFFIXES:
                layers.read(path)
                continue
            from levelgen.reading.files import read_file  # few mods have any, so a launch need not load these
            from levelgen.reading.vaults import vault_table

            with self._faults.catching(Place(path)):
                drawn = read_file(path, self.level_key())
                layers.add(path, path.stem, vault_table(drawn.level, drawn.spawns))
        vaults = layers.finish()
        for name, vault in vaults.items():
            for flaw in part_flaws(vault, vaults.values()):
                self._faults.add(layers.place(name, "parts"), flaw)
        return vaults

    @classmethod
    def load(cls, *mods: str | PathLike[str], steps: Iterable[type[Step]] = ()) -> "Catalog":
        """The built-in data, then each mod (a folder or a file) in turn. A DataError lists every fault.

        Recipes may use `steps`, your own subclasses of Step, by their tags.
        """
        faults = Faults()
        catalog = cls(find_files([ASSETS, *map(Path, mods)], faults), faults, steps)
        catalog.check_references(catalog.names())
        faults.raise_any()
        return catalog

    def names(self) -> dict[str, Collection[str]]:
        """The names of each kind of entry, faulty ones too."""
        return {kind: layers.fields for kind, layers in self.layers.items()} | {"recipe": self.recipe_files}

    def check_references(self, known: Mapping[str, Collection[str]]) -> None:
        """Record a fault for each name that an entry uses and `known` lacks."""
        for layers in self.layers.values():
            layers.check_references(known)
        for name, recipe in self.recipes.items():
            for part, place in recipe.parts(self.recipe_files[name]):
                check_references(part, place, known, self._faults)

    def recipe(self, name: str) -> Recipe:
        """The recipe of that name; or, for the path of a .json, .tmx or .xp level, one that loads it."""
        if name in self.recipes:
            return self.recipes[name]
        if (path := Path(str(name))).suffix.lower() not in LEVEL_SUFFIXES:
            raise ValueError(unknown("recipe", name, self.recipes))
        from levelgen.reading.files import read_file

        drawn = read_file(path, self.level_key())
        size, depth = (drawn.level.width, drawn.level.height), drawn.level.depth
        return msgspec.structs.replace(
            self.recipe_heading(drawn),
            name=path.name,
            min_size=size,
            fill="air" if depth > 1 else "wall",
            verify=False,
            steps=(make_step("load", file=path.absolute()),),
        )

    def recipe_heading(self, drawn: LevelFile) -> Recipe:
        """A recipe with no steps, and what a level's file tells of the one that made it."""
        level, origin = drawn.level, drawn.origin
        usual = self.recipes.get(origin.recipe) or Recipe()  # the first release's files give only the name
        return Recipe(
            name=origin.recipe,
            size=(level.width, level.height),
            depth=level.depth,
            outdoors=usual.outdoors if origin.outdoors is None else origin.outdoors,
            ambient=origin.ambient or usual.ambient,
        )

    def level_key(self) -> LevelKey:
        """What the readers of level files go by."""
        return LevelKey(self.tiles, self.autotiles, self.figures)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """The glyph and colour of each entity that entities.toml gives them for, as exports take them."""
        return read_figures(self._entity_files)

    def __repr__(self) -> str:
        return (
            f"<Catalog of {len(self.tiles)} tiles, {len(self.vaults)} vaults and {len(self.recipes)} recipes>"
        )

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Every process has the default catalog, so a pickled draft need not carry it."""
        is_default = built_in.cache_info().currsize and self is built_in()
        return (built_in, ()) if is_default else super().__reduce_ex__(protocol)


def read_layers(layers: Layers[E], paths: list[Path]) -> Layers[E]:
    for path in paths:
        layers.read(path)
    layers.finish()
    return layers


@cache
def built_in() -> Catalog:
    return Catalog.load()
