"""Building one floor of the adventure: a recipe's level, with the story's monsters in place of its own."""

import msgspec
import numpy as np

from levelgen.geometry import DIRECTIONS
from levelgen.masks import spread
from levelgen.movement import UNREACHED, distances, exits
from levelgen.recipes.draft import Step
from levelgen.recipes.recipe import Recipe
from levelgen.recipes.run import generate
from levelgen.recipes.steps import STEP_KINDS, make_step
from levelgen.seeds import Seed
from riverdelve.rules.components.keeper import Keeping
from riverdelve.rules.components.mind import Conduct
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.story import Floor, Scenery, StepTables
from riverdelve.rules.modes.adventure.lairs import Lair, mount_fittings, spread_lair
from riverdelve.rules.modes.adventure.riverside import foul
from riverdelve.rules.modes.staging import stage_from
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.stage import TILES, Stage


def build_floor(book: Rulebook, floor: Floor, seed: Seed, *, key: str, title: str) -> Stage:
    lair = book.blueprints[floor.keeper][Keeping].lair if floor.keeper else ""
    recipe = _recipe_of(book, floor, lair)
    draft = generate(recipe, seed, size=floor.size, catalog=book.catalog)
    if draft.world:
        raise ValueError(f"a floor of the adventure cannot use the endless recipe {recipe.name!r}")
    stage = stage_from(draft, book, key=key, title=title, depth=floor.depth)
    for actor in stage.entities.actors_in(stage.bounds) if floor.awake else ():
        if actor.mind.state == "asleep" and actor.conduct.asleep < 1:
            actor.mind.state = "unaware"
    if lair and lair not in draft.vault_names:
        spread_lair(stage, book.catalog.vaults[lair], seed)
    mount_fittings(stage)
    if floor.keeper:
        _post_keeper(stage, floor.keeper)
    return stage


def _recipe_of(book: Rulebook, floor: Floor, lair: str) -> Recipe:
    recipe = book.catalog.recipe(floor.recipe)
    own = [step for step in recipe.steps if step.action not in ("spawn", *floor.without)]
    at = next((index for index, step in enumerate(own) if step.action == "stairs"), len(own))
    added = _steps_from(floor.steps)
    if lair and recipe.depth == 1 and at < len(own):
        added.append(Lair(vault=lair, central=getattr(own[at], "place", "") == "centre"))
    packs = [
        STEP_KINDS["spawn"](entity=name, packs=count, size=book.blueprints[name][Conduct].pack)
        for name, count in floor.packs.items()
    ]
    steps = (*own[:at], *added, *own[at:], *_steps_from(floor.last_steps), *packs)
    recipe = msgspec.structs.replace(recipe, steps=steps, ambient=floor.ambient)
    return (
        recipe.with_setting("depth", floor.depth)
        if any(step.action in ("vaults", "machines") for step in steps)
        else recipe
    )


def _steps_from(tables: StepTables) -> list[Step]:
    return [
        make_step(str(table.get("do")), **{key: value for key, value in table.items() if key != "do"})
        for table in tables
    ]


def _post_keeper(stage: Stage, name: str) -> None:
    """Put it on the way out itself, which it holds for as long as its lair has fittings."""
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
