"""The effect that turns one fixture into another."""

from typing import Annotated, ClassVar

from msgspec import Meta

from levelgen.data.values import EntityName
from riverdelve.rules.casting import Impact
from riverdelve.rules.components.cloud import Vapour
from riverdelve.rules.components.creature import Body
from riverdelve.rules.components.keeper import Relapse
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import Amount, a, turns_of
from riverdelve.rules.data.voice import Voice
from riverdelve.rules.world.entity import Actor, Entity
from riverdelve.rules.world.stage import Stage


def transform(stage: Stage, fixture: Entity, name: str) -> Entity:
    """Put another kind in its place, which the player knows of if they knew of the old."""
    stage.entities.remove(fixture)
    made = stage.entities.spawn(name, *fixture.cell)
    made.sighting.seen, made.identity.group = fixture.sighting.seen, fixture.identity.group
    return made


class Become(Effect, frozen=True, kw_only=True, tag="become"):
    """Turns the fixture that causes it into another, as a lever that is pulled."""

    needs_creature: ClassVar[bool] = False

    entity: EntityName
    turns: Annotated[Amount, Meta(description="until it turns back; with 0, never")] = 0

    def apply(self, impact: Impact) -> None:
        stage, source = impact.game.stage, impact.source
        if source and source.exists and not isinstance(source, Actor):
            made = transform(stage, source, self.entity)
            if self.turns:
                stage.entities.attach(made, Relapse(source.kind.name, self.turns))

    def words_in(self, voice: Voice) -> str:
        title = voice.title("entity", self.entity)
        return f"becomes {a(title)}" + (f" for {turns_of(self.turns)}" if self.turns else "")

    def flaw(self, book: Rulebook) -> str | None:
        kind = book.blueprints.get(self.entity)
        if kind and (kind[Body].health or kind[Vapour].cloud or kind.one_of):
            return f"{self.entity!r} is not a fixture or an item; use spawn and vanish"
        return None
