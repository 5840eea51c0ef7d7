"""All the data that levels are made from: the built-in files and steps, with any mods laid over them."""

from collections.abc import Iterable
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex

from levelgen.assets import ASSETS
from levelgen.data.faults import Faults
from levelgen.data.mods import ModFiles, find_files
from levelgen.recipes.draft import Step
from levelgen.recipes.steps import step_kinds
from levelgen.stock import Stock

__all__ = ["Catalog", "built_in", "or_built_in"]


class Catalog(Stock):
    """The tiles, vaults, recipes and steps that levels are made from. `Stock` lists what it holds.

    Use `Catalog.load`. The constructor only gathers faults, for games with more data to read. With `lazily`,
    built-in data that no mod touches is read when it is first used: no mod can put a fault into it.
    """

    def __init__(
        self, files: ModFiles, faults: Faults, steps: Iterable[type[Step]] = (), *, lazily: bool = False
    ) -> None:
        super().__init__(files, faults, step_kinds(steps), lazily=lazily)

    @classmethod
    def load(cls, *mods: str | PathLike[str], steps: Iterable[type[Step]] = ()) -> "Catalog":
        """The built-in data, then each mod (a folder or a file) in turn. A DataError lists every fault.

        Recipes may use `steps`, your own subclasses of Step, by their tags.
        """
        for mod in mods:
            if not isinstance(mod, str | PathLike):
                raise TypeError(f"mods must be paths, each an argument of its own, not {mod!r:.80}")
        faults = Faults()
        catalog = cls(find_files([ASSETS, *map(Path, mods)], faults), faults, steps, lazily=True)
        catalog.check_references(catalog.names())
        faults.raise_any()
        return catalog

    def __repr__(self) -> str:
        return (
            f"<Catalog of {len(self.tiles)} tiles, {len(self.vaults)} vaults and {len(self.recipes)} recipes>"
        )

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Every process has the default catalog, so a pickled draft need not carry it."""
        is_default = built_in.cache_info().currsize and self is built_in()
        return (built_in, ()) if is_default else super().__reduce_ex__(protocol)


@cache
def built_in() -> Catalog:
    return Catalog.load()


def or_built_in(catalog: Stock | None) -> Stock:
    """A caller's `catalog` argument, checked."""
    if catalog is not None and not isinstance(catalog, Stock):
        raise TypeError(f"catalog must be what Catalog.load(*mods) returns, not {catalog!r:.80}")
    return catalog or built_in()
