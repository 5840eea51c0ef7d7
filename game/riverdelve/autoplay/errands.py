"""Each errand is a stream of actions. It raises a Refusal to say why it cannot go on."""

from collections.abc import Callable, Iterator

import numpy as np

from levelgen.geometry import DIRECTIONS, Cell, Mask
from levelgen.movement import UNREACHED
from riverdelve.autoplay.barriers import is_choice, opens_freely, words_for
from riverdelve.autoplay.known_paths import KnownMap, barrier_before, find_way
from riverdelve.autoplay.perils import peril_at
from riverdelve.rules.actions import Action, Move, Wait
from riverdelve.rules.actions.melee import foe_in_reach
from riverdelve.rules.aiming import heading
from riverdelve.rules.carrying import has_room_for
from riverdelve.rules.components.items import Stack, is_item
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.flames import can_heal
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.locks import ledge_in_way
from riverdelve.rules.world.entity import Actor

Errand = Iterator[Action]
GoalFinder = Callable[[KnownMap], Mask]

_TRAVEL_REACH = 144
_LONGEST_ERRAND = 2000
_LONGEST_RUN = 200


class Explored(Refusal):
    pass


def step_to(game: Game, cell: Cell) -> Move:
    x, y = game.player.cell
    return Move(cell[0] - x, cell[1] - y)


def follow(game: Game, way: list[Cell]) -> Errand:
    """Every automatic step is taken here, so none enters known harm, or strikes a blow."""
    for cell in way:
        step = step_to(game, cell)
        if (blocker := foe_in_reach(game, game.player, (step.dx, step.dy))) and game.view.sees_actor(blocker):
            raise Refusal(f"The {blocker.kind.title} is in the way.")
        if peril := peril_at(game, cell):
            raise Refusal(f"You stop short of the {peril.name}.")
        if game.stage.lockwork.active:
            yield from _clear_the_way(game, cell)
        yield step_to(game, cell)
        if game.player.cell != cell:
            raise Refusal("Something is in the way.")


def _clear_the_way(game: Game, cell: Cell) -> Errand:
    """Unlock a door, or step straight off a ledge. Nothing else is ever worked."""
    stage, (x, y) = game.stage, game.player.cell
    tile = stage.tile(*cell)
    if opens_freely(game, tile) and cell not in stage.wires:
        yield step_to(game, cell)
    elif is_choice(tile) or not tile.walkable:
        raise Refusal(words_for(game, stage.remembered(*cell) or tile))
    for corner in ((x, cell[1]), (cell[0], y)) if ledge_in_way(stage, (x, y), cell) else ():
        if stage.tile(*corner).walkable and not is_choice(stage.tile(*corner)):
            yield from follow(game, [corner])
            return


def _safe_way(game: Game, goals: GoalFinder) -> list[Cell] | None:
    """None if there is no way at all. If only harm bars it, the Refusal names the harm."""
    if (way := find_way(game, goals)) is not None:
        return way
    way = find_way(game, goals, daring=True)
    perils = (peril_at(game, cell) for cell in way or ())
    if peril := next(filter(None, perils), None):
        raise Explored(f"The only way on leads through the {peril.name}.")
    if way is None and (barrier := barrier_before(game, goals)):
        raise Explored(barrier)
    return way  # it may only cut the corner of some harm


def travel(game: Game, goal: Cell) -> Errand:
    """Over known ground to `goal`, or as near to it as known ground goes."""
    start = game.player.cell
    while game.player.cell != goal:
        known = KnownMap(game, _TRAVEL_REACH)
        if not (way := known.path_to(goal)):
            rows, columns = np.arange(known.area.height)[:, None], np.arange(known.area.width)
            gaps = np.hypot(columns + (known.area.x - goal[0]), rows + (known.area.y - goal[1]))
            gaps[known.cost_to == UNREACHED] = np.inf
            if gaps[known.index(game.player.cell)] == gaps.min():
                raise Refusal(
                    barrier_before(game, lambda known: known.marking([goal]))
                    or (
                        "You know no safe way there."
                        if game.player.cell == start
                        else "You can get no nearer."
                    )
                )
            way = known.way_to(gaps == gaps.min()) or []
        yield from follow(game, way)


def follow_trail(game: Game, trail: list[Cell], goal: Cell) -> Errand:
    """Along a trail that winds out of sight, and then to a goal beside it."""
    cells = np.array(trail)

    def nearest(cell: Cell) -> int:
        return int(np.abs(cells - cell).sum(axis=1).argmin())

    here, there = nearest(game.player.cell), nearest(goal)
    for waypoint in trail[here : there : 16 if there > here else -16][1:]:
        if not peril_at(game, waypoint):
            yield from travel(game, waypoint)
    yield from travel(game, goal)


def travel_to_stairs(game: Game, *, down: bool) -> Errand:
    way = _safe_way(game, lambda known: known.having("stairs_down" if down else "stairs_up"))
    if way is None and KnownMap(game, _TRAVEL_REACH).having("stairs_down" if down else "stairs_up").any():
        raise Refusal("You know no way to the stairs yet.")
    if way is None:
        raise Refusal(f"You have not found a way {'down' if down else 'up'} yet.")
    yield from follow(game, way)


def unexplored(game: Game, known: KnownMap) -> Mask:
    """The edge of the known, and items worth fetching. One with an `on_take` is left to choice."""
    items = [
        prop.cell
        for prop in game.stage.entities.props_in(known.area)
        if prop.sighting.seen
        and is_item(prop.kind)
        and not prop[Stack].dropped
        and not prop.kind[Perk].on_take
        if has_room_for(game.player, prop.kind.name) or prop.kind.name in game.book.keys
    ]
    mask: Mask = known.frontier() | known.marking(items)
    mask[known.index(game.player.cell)] = False
    return mask


def explore(game: Game) -> Errand:
    """To the nearest item or the nearest edge of the known, again and again."""
    for _ in range(_LONGEST_ERRAND):
        if not (way := _safe_way(game, lambda known: unexplored(game, known))):
            raise Explored("There is nothing left to explore here.")
        # A far goal is often in sight well before it is reached, so plan again on the way.
        yield from follow(game, way[: max(len(way) - 6, 2)])
    raise Refusal("You have walked a long way.")


def explore_then_leave(game: Game) -> Errand:
    """With nothing left to see, head for the stairs down, if any are known."""
    try:
        yield from explore(game)
    except Explored as reason:
        if not (way := find_way(game, lambda known: known.having("stairs_down"))):
            raise
        game.say(f"{reason} You head for the stairs.", "story")
        yield from follow(game, way)


def close_with_foe(game: Game, foes: list[Actor]) -> Errand:
    """One step towards the nearest of `foes`, or a blow if it is in reach."""
    if not foes:
        raise Refusal("There is no foe in sight.")
    for foe in foes:
        step = heading(game.player.cell, foe.cell)
        if foe_in_reach(game, game.player, step) is foe:
            yield Move(*step)
            return
    if not (way := _safe_way(game, lambda known: known.marking([foe.cell for foe in foes]))):
        raise Refusal(f"You know no way to the {foes[0].kind.title}.")
    yield from follow(game, way[:1])


def rest(game: Game) -> Errand:
    player, statuses = game.player, game.book.statuses

    def ailing() -> bool:
        return any(turns and not statuses[name].helpful for name, turns in player.statuses.items())

    if player.health.now >= player.health.full and not ailing():
        raise Refusal("You are already rested.")
    for _ in range(_LONGEST_ERRAND):
        if peril := peril_at(game, player.cell):
            raise Refusal(f"You cannot rest in the {peril.name}.")
        if not ailing():
            if player.health.now >= player.health.full:
                raise Refusal("You are rested.")
            if player.mods.no_healing or player.mods.mending <= -100:
                raise Refusal("Your wounds will not close.")
            if not can_heal(game):
                raise Refusal("Wounds do not heal in the dark, and need a flame close by.")
        yield Wait()
    raise Refusal("You have rested a long time.")


def run(game: Game, dx: int, dy: int) -> Errand:
    """Straight on, or round the bends of a corridor, until the ground beside the way changes."""

    def openings() -> set[Cell]:
        x, y = game.player.cell
        tiles = {step: game.stage.remembered(x + step[0], y + step[1]) for step in DIRECTIONS}
        return {
            step for step, tile in tiles.items() if tile and tile.walkable and game.view.can_step(x, y, *step)
        }

    sides = None
    for _ in range(_LONGEST_RUN):
        ahead = game.player.cell[0] + dx, game.player.cell[1] + dy
        if (dx, dy) not in openings() and not peril_at(game, ahead):
            raise Refusal("You can run no farther that way.")
        yield from follow(game, [ahead])
        tile, straight = game.stage.tile(*game.player.cell), openings() & set(DIRECTIONS[:4])
        onward = straight - {(-dx, -dy)}
        if tile.door or tile.stairs_down or tile.stairs_up:
            raise Refusal(f"You stop at the {'door' if tile.door else 'stairs'}.")
        if len(straight) == 2 and len(onward) == 1 and len(openings()) <= 4:
            (dx, dy), sides = onward.pop(), 2
        elif sides is not None and len(straight) > sides and not game.stage.info.outdoors:
            raise Refusal("You stop where the way opens.")
        else:
            sides = len(straight)
    raise Refusal("You stop for breath.")
