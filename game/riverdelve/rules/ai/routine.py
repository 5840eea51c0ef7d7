"""What a monster does while it is not hunting."""

from levelgen.geometry import DIRECTIONS, Rect
from riverdelve.rules.actions import Action, Tend
from riverdelve.rules.ai.pursuit import Pursuit
from riverdelve.rules.aiming import gap, heading
from riverdelve.rules.components.light import Torch
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor

_ROAM = 10
_SEARCHES_WITHIN = 3
_LISTENS_EVERY = 3  # a searcher stops to listen, so that one who creeps can draw away from it
_TENDS_WITHIN = 7
_GUARD_TURNS_EVERY = 7
_CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def wander(game: Game, monster: Actor, pursuit: Pursuit) -> Action | None:
    if step := pursuit.head_for(monster, monster.mind.goal):
        return step
    x, y = monster.cell
    monster.mind.goal = x + game.rng.between(-_ROAM, _ROAM), y + game.rng.between(-_ROAM, _ROAM)
    return None


def potter(game: Game, creature: Actor, pursuit: Pursuit) -> Action | None:
    """For the peaceful: stray now and then, but never far from home."""
    if not game.rng.chance(0.25):
        return None
    (x, y), home = creature.cell, creature.mind.goal
    return (
        pursuit.head_for(creature, home)
        if abs(x - home[0]) + abs(y - home[1]) > 6
        else pursuit.stray(creature)
    )


def go_about(game: Game, monster: Actor, pursuit: Pursuit) -> Action | None:
    """An unaware monster takes its time, so that the player can watch it, and plan."""
    mind, routine = monster.mind, monster.conduct.routine
    if monster.conduct.tends_torches and (chore := _relight(game, monster, pursuit)):
        return chore
    if routine == "guard":
        if step := pursuit.walk_to(monster, mind.home):
            return step
        if (game.turn + monster.identity.uid) % _GUARD_TURNS_EVERY == 0 and mind.facing in _CLOCKWISE:
            mind.facing = _CLOCKWISE[(_CLOCKWISE.index(mind.facing) + 2) % 8]  # type: ignore[assignment]
        return None
    if (game.turn + monster.identity.uid) % (4 if routine == "patrol" else 2) == 0:
        return None
    if routine == "wander":
        return wander(game, monster, pursuit)
    if step := pursuit.walk_to(monster, mind.goal):
        return step
    # Out to some far place and home again. If the way home is shut, this is its home now.
    mind.home = monster.cell if mind.goal == mind.home else mind.home
    mind.goal = game.rng.choice(pursuit.open_cells) if monster.cell == mind.home else mind.home
    return None


def _relight(game: Game, monster: Actor, pursuit: Pursuit) -> Action | None:
    near = game.stage.entities.within(Rect(*monster.cell, 1, 1).grown(_TENDS_WITHIN), Torch)
    cold = [torch.cell for torch in near if not torch[Torch].lit and game.view.area.contains(*torch.cell)]
    in_sight = game.view.field_from(*monster.cell) if cold else None
    for cell in cold:
        if in_sight is not None and in_sight[game.view.index(*cell)]:
            if gap(cell, monster.cell) == 1:
                return Tend(*heading(monster.cell, cell))
            return pursuit.head_for(monster, cell)
    return None


def search(game: Game, monster: Actor, pursuit: Pursuit) -> Action | None:
    """Go to where something was seen or heard, and then cast about."""
    mind = monster.mind
    if (game.turn + monster.identity.uid) % _LISTENS_EVERY == 0:
        return None
    if step := pursuit.walk_to(monster, mind.goal):
        mind.patience -= 1
        return step
    x, y = monster.cell
    mind.patience, mind.facing = 0, game.rng.choice(DIRECTIONS)  # type: ignore[assignment]
    mind.goal = (
        x + game.rng.between(-_SEARCHES_WITHIN, _SEARCHES_WITHIN),
        y + game.rng.between(-_SEARCHES_WITHIN, _SEARCHES_WITHIN),
    )
    return None
