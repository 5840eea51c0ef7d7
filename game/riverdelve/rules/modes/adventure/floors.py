"""Building one floor of the adventure: a recipe's level, with the story's monsters in place of its own."""

import msgspec
import numpy as np

from levelgen.geometry import DIRECTIONS
from levelgen.masks import spread
from levelgen.movement import UNREACHED, distances, exits
from levelgen.recipes.run import generate
from levelgen.recipes.steps import STEP_KINDS
from levelgen.seeds import Seed
from riverdelve.rules.components.mind import Conduct
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.story import Floor, Scenery
from riverdelve.rules.modes.adventure.riverside import foul
from riverdelve.rules.modes.staging import stage_from
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.stage import TILES, Stage


def build_floor(book: Rulebook, floor: Floor, seed: Seed, *, key: str, title: str) -> Stage:
    recipe = book.catalog.recipe(floor.recipe)
    packs = [
        STEP_KINDS["spawn"](entity=name, packs=count, size=book.blueprints[name][Conduct].pack)
        for name, count in floor.packs.items()
    ]
    if any(step.action == "vaults" for step in recipe.steps):
        recipe = recipe.with_setting("depth", floor.depth)
    steps = (*(step for step in recipe.steps if step.action != "spawn"), *packs)
    recipe = msgspec.structs.replace(recipe, steps=steps, ambient=floor.ambient)
    draft = generate(recipe, seed, size=floor.size, catalog=book.catalog)
    if draft.world:
        raise ValueError(f"a floor of the adventure cannot use the endless recipe {recipe.name!r}")
    stage = stage_from(draft, book, key=key, title=title, depth=floor.depth)
    if floor.keeper:
        _post_keeper(stage, floor.keeper)
    return stage


def _post_keeper(stage: Stage, name: str) -> None:
    """Put it on the way out itself, so that it must be fought, or drawn away."""
    entities, (x, y) = stage.entities, stage.info.end
    if squatter := entities.actor_at.get((x, y)):
        entities.remove(squatter)
    keeper = entities.spawn(name, x, y, stage.height(x, y))
    entities.tag(keeper, KEEPER)
    if isinstance(keeper, Actor):
        keeper.mind.state = (
            "asleep" if keeper.conduct.asleep or keeper.conduct.routine != "guard" else "unaware"
        )


def level_stairs(stage: Stage, cell: tuple[int, int]) -> None:
    """Replace stairs that lead nowhere with the ground beside them."""
    x, y = cell
    beside = (stage.tile(x + dx, y + dy) for dx, dy in DIRECTIONS if stage.bounds.contains(x + dx, y + dy))
    stage.set_tile(x, y, next(tile.name for tile in beside if tile.walkable))


def moor_boat(stage: Stage, scenery: Scenery) -> None:
    """Move an island's start to the shore, as far as can be from its prize."""
    ids, column = stage.layers[TILES], stage.tiles.column
    walkable = column("walkable").take(ids)
    steps = distances(exits(walkable, stage.heights(stage.bounds)), [stage.info.end])
    shore = spread(column("water").take(ids) & ~walkable)
    steps[steps == UNREACHED] = 0
    y, x = np.unravel_index(np.argmax(steps * (1 + 1000 * shore)), steps.shape)
    level_stairs(stage, stage.info.start)
    level_stairs(stage, stage.info.end)
    stage.info.start = int(x), int(y)
    stage.set_tile(*stage.info.start, scenery.mooring)


def choke_spring(stage: Stage, scenery: Scenery) -> None:
    """The last floor has the spring in place of stairs, and only black water."""
    foul(stage.layers[TILES], scenery, stage.tiles)
    stage.set_tile(*stage.info.end, scenery.spring)
