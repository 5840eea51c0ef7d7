"""Effects that move a creature."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from levelgen.geometry import Cell
from levelgen.movement import UNREACHED, distances
from riverdelve.rules.aiming import gap, heading
from riverdelve.rules.casting import Impact
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import Reach
from riverdelve.rules.events import Shoved
from riverdelve.rules.game import clear_landing
from riverdelve.rules.stepping import shove, step_onto

CellCount = Annotated[int, Meta(ge=1, le=20)]


class Push(Effect, frozen=True, kw_only=True, tag="push"):
    """Drives a creature away from the source; from a source under it, back the way it came."""

    needs_distance: ClassVar[bool] = True

    distance: CellCount = 1

    def _step(self, impact: Impact) -> Cell:
        dx, dy = impact.creature.mind.facing
        source = impact.source.cell if impact.source else impact.cast.source.cell
        return (-dx, -dy) if source == impact.cell else heading(source, impact.cell)

    def apply(self, impact: Impact) -> None:
        step = self._step(impact)
        for _ in range(self.distance):
            if impact.creature is impact.source or not shove(impact.game, impact.creature, step):
                return

    def would_work(self, impact: Impact) -> bool:
        return "push" not in impact.creature.immune

    def words(self) -> str:
        return f"pushes back by {self.distance}"

    def harm(self, book: Rulebook) -> int:
        return 1


class Pull(Effect, frozen=True, kw_only=True, tag="pull"):
    """Drags a creature towards the source."""

    needs_distance: ClassVar[bool] = True

    distance: CellCount = 1

    def apply(self, impact: Impact) -> None:
        source, creature = impact.cast.source.cell, impact.creature
        for _ in range(self.distance):
            if creature.cell == source or not shove(impact.game, creature, heading(creature.cell, source)):
                return

    def would_work(self, impact: Impact) -> bool:
        return "push" not in impact.creature.immune and gap(impact.cast.source.cell, impact.cell) > 1

    def words(self) -> str:
        return f"pulls in by {self.distance}"

    def harm(self, book: Rulebook) -> int:
        return 1


class Teleport(Effect, frozen=True, kw_only=True, tag="teleport"):
    """Moves a creature at once to a place that it could have walked to."""

    to: Annotated[
        Literal["far", "aim"], Meta(description='with target = "self", aim takes the user where it aimed')
    ] = "far"
    range: Annotated[Reach, Meta(description="the most steps away that far may be; 0 is no limit")] = 0

    def __post_init__(self) -> None:
        if self.to == "aim" and self.target != "self":
            raise ValueError('to = "aim" needs target = "self"')

    def apply(self, impact: Impact) -> None:
        game, creature = impact.game, impact.creature
        if creature.health.now <= 0 or not (cell := self._destination(impact)):
            return
        if creature is game.player:
            game.enter(game.stage, cell)
        else:
            game.stage.entities.move(creature, clear_landing(game.stage, cell))

    def _destination(self, impact: Impact) -> Cell | None:
        view, aim = impact.game.view, impact.cast.target.cell
        if self.to == "aim":
            ground = impact.game.stage.tile(*aim).walkable and aim not in impact.game.stage.entities.actor_at
            beside = view.free_steps(aim, "walk")
            return aim if ground else min(beside, key=lambda cell: gap(cell, impact.cell), default=None)
        if not view.area.contains(*impact.cell):
            return None
        steps = distances(view.ways("walk"), [view.local(impact.cell)], limit=self.range or None)
        steps[steps == UNREACHED] = 0
        far = view.cells(steps >= max(steps.max() * 2 // 3, 1))
        return impact.game.rng.choice(far) if far else None

    def words(self) -> str:
        if self.to == "aim":
            return "leaps to the place aimed at"
        return f"teleports up to {self.range} steps" if self.range else "teleports far away"

    def harm(self, book: Rulebook) -> int:
        return 1


class Swap(Effect, frozen=True, kw_only=True, tag="swap"):
    """The user and the target change places."""

    needs_user: ClassVar[bool] = True
    needs_distance: ClassVar[bool] = True

    def apply(self, impact: Impact) -> None:
        if self.would_work(impact):
            game, user, other, stage = impact.game, impact.user, impact.creature, impact.game.stage
            game.emit(Shoved(other))
            step_onto(game, user, other.cell)
            if game.stage is stage and other.health.now > 0:
                step_onto(game, other, other.cell)  # it is there already, but has yet to meet the ground

    def would_work(self, impact: Impact) -> bool:
        user, other = impact.user, impact.creature
        return other is not user and user.health.now > 0 < other.health.now and "push" not in other.immune

    def words(self) -> str:
        return "changes places with the user"

    def harm(self, book: Rulebook) -> int:
        return 1
