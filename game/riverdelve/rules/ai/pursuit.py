"""The ground as monsters see it for one turn. All of one gait share one distance map.

This is most of a crowded turn's work, so it reads flat bytes and plain lists, not arrays.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Cell
from levelgen.jit import uncompiled
from levelgen.paths.distances import distances
from levelgen.paths.pathfinder import Pathfinder
from riverdelve.rules.actions.moving import MOVES, Move
from riverdelve.rules.ai.leads import NO_LEAD, lead_along, leads_to, steps_of
from riverdelve.rules.data.values import Gait
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.passability import STEPS

_TRAIL_RANGE = 40


def step_to(actor: Actor, cell: Cell) -> Move:
    x, y = actor.position.cell
    return MOVES[cell[0] - x, cell[1] - y]


class Pursuit:
    """Each way of moving gives a step, or None if there is no such step."""

    def __init__(self, game: Game, gait: Gait) -> None:
        self._rng = game.rng
        self._view = view = game.view
        self._gait = gait
        self.prey = game.player.cell
        self._width = view.width
        self._corner = view.top * view.width + view.left
        self._occupied = game.stage.entities.actor_at
        self._ways = view.ways(gait).tobytes()
        self._leads: memoryview | None = None

    @cached_property
    def _distance(self) -> NDArray[np.int32]:
        return distances(self._view.ways(self._gait), [self._view.eye], limit=_TRAIL_RANGE)

    def _find_leads(self) -> memoryview:
        view = self._view
        self._leads = leads_to(view.local(self.prey), view.ways(self._gait), self._distance).data
        return self._leads

    def _index(self, cell: Cell) -> int:
        return cell[1] * self._width + cell[0] - self._corner

    def steps_from_prey(self, actor: Actor) -> int:
        return self._distance.item(self._index(actor.position.cell))

    def approach(self, actor: Actor) -> Move | None:
        """Down the distance map. If others are in the way, round them."""
        x, y = actor.position.cell
        lead = (self._leads or self._find_leads())[y * self._width + x - self._corner]
        if lead == NO_LEAD:
            return self.head_for(actor, self.prey)
        for dx, dy, move in steps_of(lead):
            if (x + dx, y + dy) not in self._occupied:
                return move
        return None

    def retreat(self, actor: Actor) -> Move | None:
        distance, here = self._distance.ravel().data, self.steps_from_prey(actor)
        steps = self._view.free_steps(actor.cell, self._gait)
        if not (farther := [cell for cell in steps if distance[self._index(cell)] > here]):
            return None
        # The more ways out of a cell, the less likely it is a dead end.
        return step_to(actor, max(farther, key=lambda cell: self._ways[self._index(cell)].bit_count()))

    def head_for(self, actor: Actor, goal: Cell) -> Move | None:
        """Straight towards it, as far as the ground allows."""
        x, y = actor.position.cell
        if not (code := self._ways[y * self._width + x - self._corner]):
            return self.stray(actor)
        across, down = goal[0] - x, goal[1] - y
        for dx, dy, move in steps_of(uncompiled(lead_along)(code, across, down)):
            if 2 * (dx * across + dy * down) > dx * dx + dy * dy and (x + dx, y + dy) not in self._occupied:
                return move
        return None

    def stray(self, actor: Actor) -> Move | None:
        steps = self._view.free_steps(actor.cell, self._gait)
        return step_to(actor, self._rng.choice(steps)) if steps else None

    @cached_property
    def _pathfinder(self) -> Pathfinder:
        return Pathfinder(self._view.footing(self._gait), diagonal=1.01, heights=self._view.heights)

    @cached_property
    def open_cells(self) -> list[Cell]:
        return self._view.cells(self._view.footing(self._gait))

    def walk_to(self, actor: Actor, goal: Cell) -> Move | None:
        """By the shortest way, which it keeps in mind from turn to turn."""
        view, mind, (x, y) = self._view, actor.mind, actor.position.cell
        if mind.route and mind.route[-1] == (x, y):
            mind.route.pop()
        if goal == (x, y):
            return None
        steps = STEPS[self._ways[self._index((x, y))]]
        if (
            not mind.route
            or mind.route[0] != goal
            or (mind.route[-1][0] - x, mind.route[-1][1] - y) not in steps
        ):
            path = (
                self._pathfinder.path(view.local((x, y)), view.local(goal))
                if view.area.contains(*goal)
                else None
            )
            mind.route = [(int(x) + view.left, int(y) + view.top) for x, y in reversed(path or ())]
        if not mind.route or mind.route[-1] in self._occupied:
            return self.head_for(actor, goal)
        return step_to(actor, mind.route[-1])
