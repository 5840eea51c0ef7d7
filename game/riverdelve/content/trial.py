"""Generating many levels with a mod, to find the first that cannot be played."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from levelgen.assets import ASSETS, is_modded
from levelgen.catalog import Catalog
from levelgen.recipes.run import generate
from riverdelve.content.load import load_content
from riverdelve.content.lock_trials import lock_trials
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.story import Floor
from riverdelve.rules.modes.adventure.floors import build_floor
from riverdelve.rules.modes.adventure.pools import possible_floors

SEEDS = 20
#: For a built-in level, when mods only add to what it draws on. All such levels draw on the same additions.
SEEDS_IF_UNCHANGED = 2
_LOOKS = {"glyph", "glyphs", "variants", "fg", "bg", "description"}


class Trial(NamedTuple):
    #: Takes a seed, and raises a ValueError if its level is not playable.
    attempt: Callable[[int], object]
    seeds: int


def trials(book: Rulebook) -> Iterator[Trial]:
    """One for each recipe; each floor and card of the adventure, and its river; and each mod's machine."""
    catalog, plain = book.catalog, list(possible_floors(load_content().book.story))
    usual = SEEDS if _changes_built_ins(catalog) else SEEDS_IF_UNCHANGED
    for name, recipe in catalog.recipes.items():
        seeds = SEEDS if is_modded(catalog.recipe_files[name]) else usual
        yield Trial(partial(generate, recipe, catalog=catalog), seeds)
    for floor in possible_floors(book.story):
        yield Trial(partial(_try_floor, book, floor), usual if floor in plain else SEEDS)
    yield Trial(partial(_try_river, book), 1)
    yield from (Trial(attempt, SEEDS) for attempt in lock_trials(catalog))


def _changes_built_ins(catalog: Catalog) -> bool:
    """In more than their looks."""
    for path in catalog.recipe_files.values():
        if is_modded(path) and (ASSETS / "recipes" / path.name).exists():
            return True
    return any(
        set(fields) - _LOOKS
        for layers in catalog.layers.values()
        for files in layers.origins.values()
        if not is_modded(next(iter(files)))
        for path, fields in files.items()
        if is_modded(path)
    )


def _try_floor(book: Rulebook, floor: Floor, seed: int) -> None:
    try:
        build_floor(book, floor, seed, key="", title="")
    except ValueError as error:
        raise ValueError(f"the adventure's {error}") from error


def _try_river(book: Rulebook, seed: int) -> None:
    """The trail is laid over whatever is there, so it is the trail's own tiles that must be walkable."""
    scenery, tiles = book.story.scenery, book.catalog.tiles
    for name in (scenery.trail, scenery.bridge, scenery.mouth, scenery.jetty, scenery.mooring):
        if not tiles[name].walkable:
            raise ValueError(
                f"the adventure, seed {seed}: the way leads over {name!r}, which is not walkable"
            )
    for name, flag in (
        (scenery.mouth, "stairs_down"),
        (scenery.jetty, "stairs_down"),
        (scenery.mooring, "stairs_up"),
    ):
        if not getattr(tiles[name], flag):
            raise ValueError(f"the adventure, seed {seed}: {name!r} leads nowhere without {flag} = true")


def first_failure(attempt: Callable[[int], object], seeds: int) -> str | None:
    for seed in range(1, seeds + 1):
        try:
            attempt(seed)
        except ValueError as error:
            return str(error)
    return None
