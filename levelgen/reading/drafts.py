"""Files as drafts, and drafts as vaults."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from levelgen.catalog import or_built_in
from levelgen.level import Level
from levelgen.reading.files import read_file
from levelgen.reading.vaults import vault_table
from levelgen.recipes.draft import Draft
from levelgen.rooms.vault import Vault
from levelgen.stock import Stock
from levelgen.tiles import TileRegistry


def read_level(
    path: str | PathLike[str],
    *,
    catalog: Stock | None = None,
    tiles: TileRegistry | None = None,
    legend: Mapping[str, str] | None = None,
    entities: Mapping[str, str] | None = None,
) -> Draft:
    """A level from our .json, Tiled's .tmx or REXPaint's .xp. A DataError names what cannot be read.

    Tiles keep the ids that they have in `tiles`, by default the catalog's, and the file's own come after.
    `legend` and `entities` give our name for a glyph, a name in the file, or a Tiled tile as "tileset:id".
    """
    if not isinstance(path, str | PathLike):
        raise TypeError(f"path must be a str or a Path, not {path!r:.80}")
    catalog = or_built_in(catalog)
    key = replace(
        catalog.level_key(), tiles=tiles or catalog.tiles, legend=legend or {}, entities=entities or {}
    )
    drawn = read_file(Path(path), key)
    recipe, seed = catalog.recipe_heading(drawn), drawn.origin.seed
    return Draft(
        recipe, seed, catalog, drawn.level, start=drawn.start, spawns=drawn.spawns, **asdict(drawn.parts)
    )


def as_vault(draft: Draft | Level, name: str = "", **fields: Any) -> Vault:
    """A flat level, with its entities, as a vault; `fields` are such as `tags`. Air is left as it is."""
    table = vault_table(draft, []) if isinstance(draft, Level) else vault_table(draft.level, draft.spawns)
    return Vault(name=name, **table, **fields)
