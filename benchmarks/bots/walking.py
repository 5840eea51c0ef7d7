"""Getting about a floor: to the unexplored, to a keeper's fittings, and to the stairs."""

from collections.abc import Iterator

import numpy as np

from benchmarks.bots.escaping import lie_low, run_away, step_past
from benchmarks.bots.fighting import blow_at, set_lantern
from benchmarks.bots.kit import use_on_self
from benchmarks.bots.knowledge import WATCHED, Knowledge
from benchmarks.bots.tinkering import tinker
from levelgen import DIRECTIONS, Rng
from levelgen.geometry import Mask
from levelgen.movement import UNREACHED
from riverdelve.autoplay.errands import GoalFinder, step_to, unexplored
from riverdelve.autoplay.known_paths import KnownMap
from riverdelve.autoplay.perils import peril_at
from riverdelve.rules.actions import Action, Move, Stairs
from riverdelve.rules.actions.fittings import TORCH_OIL
from riverdelve.rules.aiming import gap, heading
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.modes.adventure.keepers import Task
from riverdelve.rules.modes.adventure.quest import ISLAND, Objective

_WAITS_FOR = 14


def leave_harm(knowledge: Knowledge) -> Iterator[Action]:
    """Step out of fire, or from under a blow that has been signalled."""
    game, here = knowledge.game, knowledge.game.player.cell
    if peril_at(game, here) and not game.player.mods.rooted:
        steps = [cell for cell in game.view.free_steps(here, "walk") if not peril_at(game, cell)]
        tasks = game.mode.objective(game).tasks
        goals = (
            [task.cell for task in tasks] or knowledge.way[-1:] or [foe.cell for foe in game.view.foes[:1]]
        )
        steps.sort(key=lambda cell: min((gap(cell, goal) for goal in goals), default=0))
        yield from (step_to(game, cell) for cell in steps)
        yield from run_away(knowledge, [here])


def head_for(knowledge: Knowledge, goals: GoalFinder, *, wary: bool, waits: bool = True) -> Iterator[Action]:
    """One step towards the nearest goal."""
    known = knowledge.chart(wary=wary)
    yield from _set_out(knowledge, known, goals(known), waits=waits and wary)


def _set_out(knowledge: Knowledge, known: KnownMap, goals: Mask, *, waits: bool) -> Iterator[Action]:
    """If the first step is into sight, it waits a while for the way to clear."""
    game = knowledge.game
    if not goals.any() or not (way := known.way_to(goals)):
        return
    into_sight = known.costs[known.index(way[0])] >= WATCHED > known.costs[known.index(game.player.cell)]
    if waits and into_sight and any(foe.mind.state not in ("asleep", "lurking") for foe in game.view.foes):
        knowledge.waited += 1
        if knowledge.waited < _WAITS_FOR and not knowledge.impatient:
            yield from lie_low(knowledge)
    else:
        knowledge.waited = 0
    # A goal is often in sight before it is reached. But once impatient, it sees each plan through.
    knowledge.way = way[1 : None if knowledge.impatient else max(len(way) - 1 - 2 * game.lantern.lit, 3)]
    yield from step_past(knowledge, way[0])


def work(knowledge: Knowledge, tasks: tuple[Task, ...]) -> Iterator[Action]:
    """The quiet way past a keeper, if the style allows it."""
    game, style, here = knowledge.game, knowledge.style, knowledge.game.player.cell
    needs = {clause.wanted for task in tasks for clause in task.condition.clauses if clause.word == "lantern"}
    works = {task.work for task in tasks}
    if (True in needs or "light" in works) and not style.uses_light:
        return
    if (False in needs or "snuff" in works) and not style.uses_dark:
        return
    if (True in needs or "light" in works) and game.lantern.oil <= TORCH_OIL:
        yield from use_on_self(game, style, "oil")
        return
    for task in tasks:
        if gap(task.cell, here) == 1 and (
            task.work != "step" or task.cell not in game.stage.entities.actor_at
        ):
            for lit in needs:
                knowledge.light_until = game.turn + 1 if lit else -1
                yield from set_lantern(knowledge, lit=lit)
            if not needs or game.lantern.lit in needs:
                yield Move(*heading(here, task.cell))
    beside = [(task.cell[0] + dx, task.cell[1] + dy) for task in tasks for dx, dy in DIRECTIONS]
    beside = [cell for cell in beside if cell != here]
    yield from head_for(knowledge, lambda known: known.marking(beside), wary=True, waits=False)


def press_on(knowledge: Knowledge, objective: Objective) -> Iterator[Action]:
    """Explore for as long as the style lingers, and then take the stairs."""
    game, style, way = knowledge.game, knowledge.style, knowledge.way
    clear = way and all(foe.cell != way[0] for foe in game.view.foes)
    if clear and gap(way[0], game.player.cell) == 1 and not peril_at(game, way[0]):
        yield step_to(game, way.pop(0))
    known = knowledge.chart(wary=not style.simple)
    shut = bool(objective.tasks or objective.cell) or (
        knowledge.held_shut and not objective.text.startswith("Find")
    )
    if (
        game.stage.info.key == ISLAND
        and not (_goods(knowledge, known) & (known.cost_to < 12)).any()
        and (objective.text.startswith("Go") or knowledge.spent > 2 * style.patience)
    ):
        yield from _row_home(knowledge, known)
    hurt = game.player.health.now < game.player.health.full / 2
    if style.tinkers and not (hurt or knowledge.impatient or game.view.foes):
        yield from tinker(knowledge, known)
    if not shut and (knowledge.spent > style.lingers or (hurt and not style.simple)):
        yield from _leave(knowledge, known)
    yield from _set_out(knowledge, known, _promising(knowledge, known, objective), waits=not style.simple)
    if not (shut and knowledge.held_shut):
        yield from _leave(knowledge, known)
    yield from _force_a_way(knowledge, objective)


def _promising(knowledge: Knowledge, known: KnownMap, objective: Objective) -> Mask:
    """Of the unexplored, an item if one is near, and else a place that leads away from the entrance."""
    goals = unexplored(knowledge.game, known)
    if knowledge.style.simple:
        return goals
    rows, columns = (goals & (known.cost_to < UNREACHED)).nonzero()
    if not len(rows):
        return goals
    xs, ys, (x, y) = columns + known.area.x, rows + known.area.y, objective.cell or knowledge.entrance
    pull = np.hypot(xs - x, ys - y) * (-0.7 if objective.cell else 0.7)
    is_item = ~known.frontier()[rows, columns]
    best = np.argmin(known.cost_to[rows, columns] - np.where(is_item, pull.max() + 10, pull))
    return known.marking([(int(xs[best]), int(ys[best]))])


def _goods(knowledge: Knowledge, known: KnownMap) -> Mask:
    return unexplored(knowledge.game, known) & ~known.frontier()


def _leave(knowledge: Knowledge, known: KnownMap) -> Iterator[Action]:
    game = knowledge.game
    if game.stage.tile(*game.player.cell).stairs_down:
        yield Stairs(True)
        knowledge.held_shut = True
    yield from _set_out(knowledge, known, known.having("stairs_down"), waits=not knowledge.style.simple)


def _row_home(knowledge: Knowledge, known: KnownMap) -> Iterator[Action]:
    if knowledge.game.player.cell == knowledge.entrance:
        yield from (Stairs(True), Stairs(False))
    yield from _set_out(knowledge, known, known.marking([knowledge.entrance]), waits=False)


def _force_a_way(knowledge: Knowledge, objective: Objective) -> Iterator[Action]:
    """All is seen, and the way is still shut: the keeper must be fought, or some harm must be crossed."""
    game = knowledge.game
    keepers = [foe for foe in knowledge.foes if foe.identity.group == KEEPER]
    yield from blow_at(game, [foe for foe in keepers if foe in game.view.foes])
    known = knowledge.chart(wary=False, daring=True)
    known.costs = np.where(knowledge.chart(wary=False).walkable, known.costs, 60)
    if goal := knowledge.foes[keepers[0]].cell if keepers else objective.cell:
        yield from _set_out(knowledge, known, known.marking([goal]), waits=False)
    stairs = known.having("stairs_down") & (not knowledge.held_shut)
    yield from _set_out(knowledge, known, unexplored(game, known) | stairs, waits=False)
    known = knowledge.chart(wary=False)
    yield from tinker(knowledge, known, trapped=True)
    yield from blow_at(game, game.view.foes)
    swimming = knowledge.chart(wary=False)
    swimming.walkable |= swimming.having("water") & ~swimming.having("solid")
    yield from _set_out(knowledge, swimming, unexplored(game, swimming) | stairs, waits=False)
    rows, columns = (known.cost_to < UNREACHED).nonzero()
    pick = Rng(game.seed, "wander", game.turn).below(len(rows))
    anywhere = int(columns[pick]) + known.area.x, int(rows[pick]) + known.area.y
    yield from _set_out(knowledge, known, known.marking([anywhere]), waits=False)
