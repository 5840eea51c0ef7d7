"""Effects on water, the hour, and what people remember."""

from typing import Annotated, ClassVar

from msgspec import Meta

from levelgen.arguments import unknown
from levelgen.data.values import EntityName, TileName
from levelgen.geometry import DIRECTIONS, Cell
from riverdelve.rules.casting import Impact, party_at, run
from riverdelve.rules.clouds import can_hold, cloud_of
from riverdelve.rules.components.cloud import Vapour
from riverdelve.rules.components.creature import Body
from riverdelve.rules.components.land import Past
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import spoken
from riverdelve.rules.events import Swept
from riverdelve.rules.game import Game
from riverdelve.rules.sky import has_sky, hour_now
from riverdelve.rules.stepping import step_onto

_LARGEST_FLOOD = 400


def _past(game: Game) -> Past:
    if not game.player.get(Past):
        game.stage.entities.attach(game.player, Past())
    return game.player[Past]


class Flood(Effect, frozen=True, kw_only=True, tag="flood"):
    """Changes a whole patch of tiles that touches the source. Whoever is there meets the new ground."""

    needs_creature: ClassVar[bool] = False

    changes: Annotated[dict[TileName, TileName], Meta(min_length=1, description="what each tile becomes")]
    effects: Annotated[list[Effect], Meta(description="on each cell, once it has changed")] = []

    def _patch(self, impact: Impact) -> list[Cell]:
        stage, area, reached = impact.game.stage, impact.game.view.area, [impact.cast.source.cell]
        for x, y in reached:
            for cell in ((x + dx, y + dy) for dx, dy in DIRECTIONS[:4]):
                if area.contains(*cell) and stage.tile(*cell).name in self.changes and cell not in reached:
                    reached += [cell] * (len(reached) <= _LARGEST_FLOOD)
        return [cell for cell in reached if stage.tile(*cell).name in self.changes]

    def would_work(self, impact: Impact) -> bool:
        return bool(self._patch(impact))

    def apply(self, impact: Impact) -> None:
        game, stage, cells = impact.game, impact.game.stage, self._patch(impact)
        if not cells:
            return
        for cell in cells:
            stage.set_tile(*cell, self.changes[stage.tile(*cell).name])
            if (cloud := stage.entities.cloud_at.get(cell)) and not can_hold(
                cloud_of(cloud), stage.tile(*cell)
            ):
                stage.entities.remove(cloud)
        game.refresh_view()
        game.emit(Swept(cells))
        for cell in cells:
            if game.stage is stage and (actor := stage.entities.actor_at.get(cell)):
                step_onto(game, actor, cell)
            if game.stage is stage:
                run(self.effects, impact.cast._replace(target=party_at(game, cell)))

    def parts(self) -> list[Effect]:
        return self.effects

    def words(self) -> str:
        old, new = next(iter(self.changes.items()))
        return f"turns the {spoken(old)} beside it to {spoken(new)}" + ", or back" * (new in self.changes)

    def flaw(self, book: Rulebook) -> str | None:
        walls = [name for name in self.changes.values() if book.catalog.tiles[name].solid]
        return f"{walls[0]!r} is solid, and could wall the player in" if walls else None


class Leave(Effect, frozen=True, kw_only=True, tag="leave"):
    """Leaves a fixture or an item on the cell that a creature has just stepped from."""

    entity: EntityName

    def apply(self, impact: Impact) -> None:
        game, creature = impact.game, impact.creature
        start = game.stepped_from.get(creature)
        cell = start if start and game.view.area.contains(*start) else creature.cell
        game.stage.entities.spawn(self.entity, *cell).sighting.seen = creature is game.player

    def words(self) -> str:
        return f"leaves the {spoken(self.entity)} behind"

    def flaw(self, book: Rulebook) -> str | None:
        kind = book.blueprints[self.entity]
        lies = not (kind[Body].health or kind[Vapour].cloud or kind.one_of)
        return None if lies else f"{self.entity!r} is not a fixture or an item"


class Sleep(Effect, frozen=True, kw_only=True, tag="sleep"):
    """Under the open sky, time passes until a part of the day begins. Nothing else moves meanwhile."""

    needs_creature: ClassVar[bool] = False

    until: Annotated[str, Meta(description="a name from `day` in rules.toml")]

    def would_work(self, impact: Impact) -> bool:
        return has_sky(impact.game) and hour_now(impact.game)[0].name != self.until

    def apply(self, impact: Impact) -> None:
        while self.would_work(impact):
            _past(impact.game).slept += hour_now(impact.game)[1]

    def words(self) -> str:
        return f"passes the time until {self.until}"

    def flaw(self, book: Rulebook) -> str | None:
        names = [hour.name for hour in book.rules.day]
        return None if self.until in names or not names else unknown("part of the day", self.until, names)


class Remember(Effect, frozen=True, kw_only=True, tag="remember"):
    """Word gets about: offers and greetings that come `after` the source's kind are earned."""

    needs_creature: ClassVar[bool] = False

    def apply(self, impact: Impact) -> None:
        if impact.source and impact.source.kind.name not in (names := _past(impact.game).remembered):
            names.append(impact.source.kind.name)

    def words(self) -> str:
        return "word gets about"
