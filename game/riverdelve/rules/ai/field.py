"""The ground as monsters see it for one turn. All of one gait share one distance map.

This is most of a crowded turn's work, so it reads flat bytes and plain lists, not arrays.
"""

from functools import cache

from levelgen.geometry import DIRECTIONS, Cell
from levelgen.movement import UNREACHED, distances
from riverdelve.rules.blueprints import Gait
from riverdelve.rules.components import Actor
from riverdelve.rules.game import Game
from riverdelve.rules.ground import step_onto

_SCENT_RANGE = 40
#: For each exit code, the steps that it allows.
_STEPS = [tuple(step for bit, step in enumerate(DIRECTIONS) if code >> bit & 1) for code in range(256)]


@cache
def _strides(width: int, dx: int, dy: int) -> list[tuple[tuple[int, int, int], ...]]:
    """_STEPS, those most nearly along (dx, dy) first, each with its offset in a flat array of that width."""
    in_order = sorted(DIRECTIONS, key=lambda step: (step[0] - dx) ** 2 + (step[1] - dy) ** 2)
    return [
        tuple((*step, step[1] * width + step[0]) for step in in_order if step in steps) for steps in _STEPS
    ]


class Field:
    """Each way of moving returns the time that it took, or 0 if there was no such step."""

    def __init__(self, game: Game, gait: Gait) -> None:
        self._game = game
        self._view = view = game.view
        self._gait = gait
        self.prey = game.player.cell
        self._width = view.area.width
        self._corner = view.area.y * self._width + view.area.x
        #: By the signs of a heading's y and x.
        self._strides = [[_strides(self._width, dx, dy) for dx in (0, 1, -1)] for dy in (0, 1, -1)]
        self._occupied = game.stage.entities.actor_at
        self._ways = view.ways(gait).tobytes()
        self._distance: memoryview | None = None

    def _measure(self) -> memoryview:
        self._distance = (
            distances(self._view.ways(self._gait), [self._view.eye], limit=_SCENT_RANGE).ravel().data
        )
        return self._distance

    def _index(self, x: int, y: int) -> int:
        return y * self._width + x - self._corner

    def free_steps(self, actor: Actor) -> list[Cell]:
        x, y = actor.body.x, actor.body.y
        steps = _STEPS[self._ways[self._index(x, y)]] or self._escapes(x, y)
        return [cell for dx, dy in steps if (cell := (x + dx, y + dy)) not in self._occupied]

    def _escapes(self, x: int, y: int) -> tuple[Cell, ...]:
        """For a creature in fire, or knocked off its own ground: the steps back to it."""
        steps = _STEPS[self._view.ways().item(self._index(x, y))]
        return tuple((dx, dy) for dx, dy in steps if self._ways[self._index(x + dx, y + dy)])

    def approach(self, actor: Actor) -> int:
        """Down the distance map. If others are in the way, round them."""
        x, y, distance, (to_x, to_y) = (
            actor.body.x,
            actor.body.y,
            self._distance or self._measure(),
            self.prey,
        )
        here = y * self._width + x - self._corner
        far, aside = distance[here], None
        if far == UNREACHED:
            return self.head_for(actor, self.prey)
        for dx, dy, offset in self._strides[(to_y > y) - (to_y < y)][(to_x > x) - (to_x < x)][
            self._ways[here]
        ]:
            if (beside := distance[here + offset]) <= far and (
                cell := (x + dx, y + dy)
            ) not in self._occupied:
                if beside < far:
                    return step_onto(self._game, actor, cell)
                aside = aside or cell
        return step_onto(self._game, actor, aside) if aside else 0

    def retreat(self, actor: Actor) -> int:
        distance = self._distance or self._measure()
        here = distance[self._index(*actor.cell)]
        farther = [cell for cell in self.free_steps(actor) if distance[self._index(*cell)] > here]
        if not farther:
            return 0
        # The more ways out of a cell, the less likely it is a dead end.
        return step_onto(
            self._game, actor, max(farther, key=lambda cell: self._ways[self._index(*cell)].bit_count())
        )

    def head_for(self, actor: Actor, goal: Cell) -> int:
        """Straight towards it, as far as the ground allows."""
        x, y, (to_x, to_y) = actor.body.x, actor.body.y, goal
        if not (code := self._ways[y * self._width + x - self._corner]):
            return self.stray(actor)
        across, down = to_x - x, to_y - y
        for dx, dy, _ in self._strides[(down > 0) - (down < 0)][(across > 0) - (across < 0)][code]:
            nearer = 2 * (dx * across + dy * down) > dx * dx + dy * dy
            if nearer and (cell := (x + dx, y + dy)) not in self._occupied:
                return step_onto(self._game, actor, cell)
        return 0

    def stray(self, actor: Actor) -> int:
        steps = self.free_steps(actor)
        return step_onto(self._game, actor, self._game.rng.choice(steps)) if steps else 0
