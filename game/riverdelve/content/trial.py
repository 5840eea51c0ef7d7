"""Generating many levels with a mod, to find the first that cannot be played."""

from collections.abc import Callable, Iterator
from functools import partial

from levelgen.recipes.run import generate
from riverdelve.content.lock_trials import lock_trials
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.story import Floor
from riverdelve.rules.modes.adventure.floors import build_floor
from riverdelve.rules.modes.adventure.pools import possible_floors

Trial = Callable[[int], object]  # takes a seed, and raises a ValueError if its level is not playable


def trials(book: Rulebook) -> Iterator[Trial]:
    """One for each recipe; each floor and card of the adventure, and its river; and each mod's machine."""
    for recipe in book.catalog.recipes.values():
        yield partial(generate, recipe, catalog=book.catalog)
    for floor in possible_floors(book.story):
        yield partial(_try_floor, book, floor)
    yield partial(_try_river, book)
    yield from lock_trials(book.catalog)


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


def first_failure(trial: Trial, seeds: int) -> str | None:
    for seed in range(1, seeds + 1):
        try:
            trial(seed)
        except ValueError as error:
            return str(error)
    return None
