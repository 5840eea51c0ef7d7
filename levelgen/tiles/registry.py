"""An unchanging, numbered set of tiles."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from levelgen.arguments import unknown, whole
from levelgen.data.faults import Faults
from levelgen.tiles.files import TileLayers
from levelgen.tiles.tile import Tile

NO_TILE = 2**16 - 1  # ids are uint16, and the last is no tile's: it is what "" becomes
MAX_TILES = NO_TILE


class TileRegistry:
    """Index it by name or by id; a tile's id is its position."""

    def __init__(self, tiles: Iterable[Tile]) -> None:
        self._tiles = tuple(tiles)
        self._ids: dict[str, int] = {}
        self._columns: dict[str, NDArray[Any]] = {}
        for index, tile in enumerate(self._tiles):
            if not isinstance(tile, Tile):
                raise TypeError(f"tiles must hold Tile objects, not {tile!r}")
            if self._ids.setdefault(tile.name, index) != index:
                raise ValueError(f"tiles has two tiles named {tile.name!r}")
        if len(self._tiles) > MAX_TILES:
            raise ValueError(f"tiles holds {len(self._tiles)} tiles; the limit is {MAX_TILES}")

    @classmethod
    def load(cls, *paths: str | PathLike[str]) -> "TileRegistry":
        """Tiles from .toml files, or ml-rogue-lib's .json. Later files win, field by field.

        With no paths, the built-in tiles.
        """
        from levelgen.assets import ASSETS

        layers = TileLayers(Faults())
        for path in paths or [ASSETS / "tiles.toml"]:
            layers.read(Path(path))
        tiles = layers.finish()
        layers.check_references({"tile": layers.fields})
        layers.faults.raise_any()
        return cls(tiles.values())

    def id_of(self, name: str, argument: str = "") -> int:
        """The id of a tile. If there is none, the error names `argument` and suggests the nearest tile."""
        prefix = f"{argument}: " if argument else ""
        if not isinstance(name, str):
            raise TypeError(f"{prefix}a tile's name must be a str, not {name!r}")
        if name not in self._ids:
            raise ValueError(prefix + unknown("tile", name, self._ids))
        return self._ids[name]

    def column(self, field: str) -> NDArray[Any]:
        """One property of every tile, by id: `column("solid")[level.ids]` is a map of it."""
        if field not in self._columns:
            if not hasattr(Tile, field):
                raise ValueError(f"field: {unknown('tile property', field, Tile.__struct_fields__)}")
            values = np.array([getattr(tile, field) for tile in self._tiles])
            values.flags.writeable = False
            self._columns[field] = values
        return self._columns[field]

    def changed(self, changes: Mapping[str, Mapping[str, Any]]) -> "TileRegistry":
        """A registry with the same ids, and new values for some fields of the named tiles."""
        tiles = list(self._tiles)
        for name, fields in changes.items():
            tiles[self.id_of(name)] = Tile(**{**msgspec.structs.asdict(self[name]), **fields})
        return TileRegistry(tiles)

    def extended(self, tiles: Iterable[Tile]) -> "TileRegistry":
        """A registry with the same ids, where each of `tiles` replaces its namesake or is added last."""
        return TileRegistry({tile.name: tile for tile in (*self._tiles, *tiles)}.values())

    @property
    def names(self) -> tuple[str, ...]:
        """Every tile's name, by id."""
        return tuple(self._ids)

    def __getitem__(self, key: str | int | np.integer[Any]) -> Tile:
        return self._tiles[self.id_of(key) if isinstance(key, str) else whole("id", key, 0, len(self) - 1)]

    def __contains__(self, name: object) -> bool:
        return name in self._ids

    def __iter__(self) -> Iterator[Tile]:
        return iter(self._tiles)

    def __len__(self) -> int:
        return len(self._tiles)

    def __repr__(self) -> str:
        return (
            f"<TileRegistry of {len(self)}: {', '.join(map(repr, self.names[:5]))}{', …' * (len(self) > 5)}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._tiles,)  # the columns would come back writable
