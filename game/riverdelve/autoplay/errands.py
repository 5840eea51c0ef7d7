"""Many turns from one key: explore, travel, run and rest. They use only what the player knows."""

from collections.abc import Iterator

import numpy as np

from levelgen.geometry import DIRECTIONS, Cell, Mask
from levelgen.masks import spread
from levelgen.movement import UNREACHED
from riverdelve.rules.actions import Action, Move, Wait
from riverdelve.rules.chart import Chart, find_way
from riverdelve.rules.components import Actor
from riverdelve.rules.game import Game
from riverdelve.rules.items import has_room_for
from riverdelve.rules.rulebook import Refusal
from riverdelve.rules.turns import can_heal

Errand = Iterator[Action]  # it may raise a Refusal that says why it cannot go on

_TRAVEL_REACH = 144
_LONGEST_ERRAND = 2000
_LONGEST_RUN = 200


class _Explored(Refusal):
    pass


def step_to(game: Game, cell: Cell) -> Move:
    return Move(cell[0] - game.player.body.x, cell[1] - game.player.body.y)


def _follow(game: Game, way: list[Cell]) -> Errand:
    for cell in way:
        blocker = game.stage.entities.actor_at.get(cell)
        if blocker and blocker.kind.hostile and game.view.sees_actor(blocker):
            raise Refusal(f"The {blocker.kind.title} is in the way.")
        yield step_to(game, cell)
        if game.player.cell != cell:
            raise Refusal("Something is in the way.")


def travel(game: Game, goal: Cell) -> Errand:
    """Over known ground to `goal`, or as near to it as known ground goes."""
    start = game.player.cell
    while game.player.cell != goal:
        chart = Chart(game, _TRAVEL_REACH)
        rows, columns = np.arange(chart.area.height)[:, None], np.arange(chart.area.width)
        gaps = np.hypot(columns + (chart.area.x - goal[0]), rows + (chart.area.y - goal[1]))
        gaps[chart.cost_to == UNREACHED] = np.inf
        if gaps[chart.index(game.player.cell)] == gaps.min():
            if game.player.cell == start:
                raise Refusal("You know no way there.")
            return
        yield from _follow(game, chart.way_to(gaps == gaps.min()) or [])


def follow_trail(game: Game, trail: list[Cell], goal: Cell) -> Errand:
    """Along a trail that winds out of sight, and then to a goal beside it."""
    cells = np.array(trail)

    def nearest(cell: Cell) -> int:
        return int(np.abs(cells - cell).sum(axis=1).argmin())

    here, there = nearest(game.player.cell), nearest(goal)
    for waypoint in trail[here : there : 16 if there > here else -16][1:]:
        yield from travel(game, waypoint)
    yield from travel(game, goal)


def travel_to_stairs(game: Game, *, down: bool) -> Errand:
    way = find_way(game, lambda chart: chart.having("stairs_down" if down else "stairs_up"))
    if way is None:
        raise Refusal(f"You have not found a way {'down' if down else 'up'} yet.")
    yield from _follow(game, way)


def explore(game: Game) -> Errand:
    """To the nearest item or the nearest edge of the known, again and again."""
    visited: list[Cell] = []

    def goals(chart: Chart) -> Mask:
        props = game.stage.entities.props_in(chart.area)
        items = [prop for prop in props if prop.kind.is_item and prop.body.seen and not prop.body.dropped]
        wanted = chart.marking([item.cell for item in items if has_room_for(game, item.kind.name)])
        edge = chart.walkable & spread(~chart.known)
        mask: Mask = (wanted | edge) & ~chart.marking([*visited, game.player.cell])
        return mask

    for _ in range(_LONGEST_ERRAND):
        if not (way := find_way(game, goals)):
            raise _Explored("There is nothing left to explore here.")
        # A far goal is often in sight well before it is reached, so plan again on the way.
        yield from _follow(game, way[: max(len(way) - 6, 2)])
        visited.append(game.player.cell)


def explore_then_leave(game: Game) -> Errand:
    """With nothing left to see, head for the stairs down, if any are known."""
    try:
        yield from explore(game)
    except _Explored:
        if not (way := find_way(game, lambda chart: chart.having("stairs_down"))):
            raise
        game.say("There is nothing left to explore, so you head for the stairs.", "story")
        yield from _follow(game, way)


def close_with_foe(game: Game, foes: list[Actor]) -> Errand:
    """One step towards the nearest of `foes`, or a blow if it is in reach."""
    if not foes:
        raise Refusal("There is no foe in sight.")
    for foe in foes:
        blow = step_to(game, foe.cell)
        if (blow.dx, blow.dy) in DIRECTIONS and game.view.can_step(*game.player.cell, blow.dx, blow.dy):
            yield blow
            return
    if not (way := find_way(game, lambda chart: chart.marking([foe.cell for foe in foes]))):
        raise Refusal(f"You know no way to the {foes[0].kind.title}.")
    yield step_to(game, way[0])


def rest(game: Game) -> Errand:
    fighter = game.player.fighter
    if fighter.health >= fighter.max_health and not fighter.conditions:
        raise Refusal("You are already rested.")
    while fighter.health < fighter.max_health or fighter.conditions:
        if not can_heal(game) and not fighter.conditions:
            raise Refusal("Wounds do not heal in the dark.")
        yield Wait()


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
        if (dx, dy) not in openings():
            return
        yield from _follow(game, [(game.player.body.x + dx, game.player.body.y + dy)])
        tile, straight = game.stage.tile(*game.player.cell), openings() & set(DIRECTIONS[:4])
        onward = straight - {(-dx, -dy)}
        if tile.door or tile.stairs_down or tile.stairs_up:
            return
        if len(straight) == 2 and len(onward) == 1 and len(openings()) <= 4:
            (dx, dy), sides = onward.pop(), 2
        elif sides is not None and len(straight) > sides and not game.stage.info.outdoors:
            return
        else:
            sides = len(straight)
