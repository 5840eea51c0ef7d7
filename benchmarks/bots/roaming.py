"""Where a bot goes on the riverside."""

from collections.abc import Iterator

from benchmarks.bots.knowledge import Knowledge
from benchmarks.bots.styles import Style
from benchmarks.bots.walking import head_for
from levelgen.geometry import Cell
from riverdelve.autoplay.errands import follow_trail
from riverdelve.rules.actions import Action, Stairs, Travel
from riverdelve.rules.aiming import gap
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.world.entity import Actor

_ASKS_FOR, _WALKS_FOR = 60, 150


class Itinerary:
    """Straight to each delve. A rover asks for rumours, walks some of the trail, and takes each detour."""

    def __init__(self, game: Game, style: Style) -> None:
        self._game, self._roves = game, style.roves
        self._asked: set[Actor] = set()
        self._visited: set[Cell] = set()
        self._steps = 0

    def go_on(self, knowledge: Knowledge) -> Iterator[Action]:
        """The next action on the riverside."""
        game, goal = self._game, self._goal()
        if self._roves:
            yield from self._look_about(knowledge, goal)
        if game.player.cell == goal:
            self._visited.add(goal)
            yield Stairs(True)
        yield Travel(*goal)
        yield from head_for(knowledge, lambda known: known.marking([goal]), wary=False)

    def _goal(self) -> Cell:
        quest = self._game.mode
        riverside, cleared = quest.riverside, quest.progress.cleared
        detours = [riverside.harbour, *(riverside.mouth(number - 1) for number in quest.progress.heard)]
        left = [cell for cell in detours[: (0, 1, None)[min(cleared, 2)]] if cell not in self._visited]
        return left[0] if left and self._roves else riverside.mouth(cleared)

    def _look_about(self, knowledge: Knowledge, goal: Cell) -> Iterator[Action]:
        game, self._steps = self._game, self._steps + 1
        gossips = [actor for actor in game.view.company if actor.kind.name in game.mode.story.gossips]
        self._asked.update(actor for actor in gossips if gap(actor.cell, game.player.cell) <= 1)
        if self._steps < _ASKS_FOR and (cells := [one.cell for one in gossips if one not in self._asked]):
            yield from head_for(knowledge, lambda known: known.marking(cells), wary=False)
        if self._steps < _WALKS_FOR:
            try:
                yield next(follow_trail(game, game.mode.riverside.trail, goal))
            except (Refusal, StopIteration):
                self._steps = _WALKS_FOR
