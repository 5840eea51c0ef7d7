"""Effects that add things to the level, change it, or take things from it."""

from typing import Annotated, ClassVar

from msgspec import Meta

from levelgen.data.values import EntityName, TileName
from levelgen.geometry import Cell
from riverdelve.rules.awareness import alert
from riverdelve.rules.carrying import landing_for, put_down
from riverdelve.rules.casting import Impact
from riverdelve.rules.clouds import add_cloud, can_hold
from riverdelve.rules.components.cloud import Lifetime, Vapour
from riverdelve.rules.components.creature import Body
from riverdelve.rules.components.items import Stack
from riverdelve.rules.components.mind import Conduct
from riverdelve.rules.data.blueprint import PLAYER, Blueprint
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import Amount, Count, a, spoken, turns_of
from riverdelve.rules.data.voice import Voice
from riverdelve.rules.events import Spawned
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.passability import passable

#: What was spawned by something that was spawned, and so on this many times, spawns nothing.
MAX_GENERATION = 4
_CLOUD_TURNS, _RAGGEDNESS = 10, 3
_MOST_ON_A_CELL = 20


class Create(Effect, frozen=True, kw_only=True, tag="spawn"):
    """Makes a creature, an item, a fixture or a cloud. A creature goes beside the cell if that is taken."""

    needs_creature: ClassVar[bool] = False

    entity: Annotated[EntityName, Meta(title="by default, what the user's `summons` names")] = ""
    count: Count = 1
    turns: Annotated[
        Amount, Meta(description="until it vanishes; with 0, never, or for a cloud 10. A cloud adds 0 to 2")
    ] = 0
    most: Annotated[Amount, Meta(description="that one user may have at a time; 0 is no limit")] = 0

    def _kind(self, impact: Impact) -> Blueprint | None:
        name = self.entity or (impact.source.kind[Conduct].summons if impact.source else "")
        return impact.game.book.blueprints.get(name)

    def _group(self, impact: Impact) -> str:
        return f"servants of {impact.source.identity.uid if impact.source else impact.cast.source.cell}"

    def _spots(self, impact: Impact, kind: Blueprint) -> list[Cell]:
        game, cell, stage = impact.game, impact.cell, impact.game.stage
        if impact.source and impact.source.identity.generation >= MAX_GENERATION:
            return []
        if self.most:
            group = self._group(impact)
            if sum(thing.identity.group == group for thing in stage.entities.having()) >= self.most:
                return []
        if cloud := kind[Vapour].cloud:
            return [cell] * can_hold(cloud, stage.tile(*cell))
        if not kind[Body].health and not kind.one_of:
            spot = landing_for(game, cell)
            return [spot] if spot and len(stage.entities.props_at.get(spot, ())) < _MOST_ON_A_CELL else []
        gait = kind[Body].gait
        fits = passable(stage.tiles, gait)[stage.tiles.id_of(stage.tile(*cell).name)]
        return [cell] if fits and cell not in stage.entities.actor_at else game.view.free_steps(cell, gait)

    def would_work(self, impact: Impact) -> bool:
        return (kind := self._kind(impact)) is not None and bool(self._spots(impact, kind))

    def apply(self, impact: Impact) -> None:
        game, kind = impact.game, self._kind(impact)
        if kind and kind[Vapour].cloud:
            add_cloud(
                game, kind.name, (self.turns or _CLOUD_TURNS) + game.rng.below(_RAGGEDNESS), impact.cell
            )
            return
        for _ in range(self.count):
            if not kind or not (spots := self._spots(impact, kind)):
                break
            self._make(impact, kind, impact.cell if spots == [impact.cell] else game.rng.choice(spots))

    def _make(self, impact: Impact, kind: Blueprint, cell: Cell) -> None:
        game, source = impact.game, impact.source
        made = game.stage.entities.spawn(kind.name, *cell)
        made.identity.generation = 1 + (source.identity.generation if source else 0)
        made.identity.group = self._group(impact) if self.most else ""
        if self.turns:
            game.stage.entities.attach(made, Lifetime(self.turns))
        if stack := made.get(Stack):
            stack.found = made.sighting.seen = source is game.player
        game.emit(Spawned(made, source))
        if isinstance(made, Actor) and made.hostile:
            if isinstance(source, Actor) and source.mind.state == "hunting":
                alert(game, made)
            elif made.mind.state == "asleep":
                made.mind.state = "unaware"

    def words_in(self, voice: Voice) -> str:
        title = voice.title("entity", self.entity) or "servant"
        kind = voice.book.blueprints.get(self.entity) if voice.book else None
        made = f"releases {title}" if kind and kind[Vapour].cloud else f"makes {a(title, self.count)}"
        return made + (f" for {turns_of(self.turns)}" if self.turns else "")

    def flaw(self, book: Rulebook) -> str | None:
        return "there can be only one player" if self.entity == PLAYER else None

    def wound(self, book: Rulebook) -> int:
        kind = book.blueprints.get(self.entity)
        return 2 * cloud.harm if kind and (cloud := kind[Vapour].cloud) else 0

    def harm(self, book: Rulebook) -> int:
        if not (kind := book.blueprints.get(self.entity)):
            return 1
        if kind[Vapour].cloud:
            return self.wound(book) or int(bool(kind[Perk].on_turn))
        return int(bool(kind[Body].health or kind.one_of) and not kind[Conduct].peaceful)


class ChangeTile(Effect, frozen=True, kw_only=True, tag="tile"):
    """Changes a tile. It leaves stairs alone, and walls nothing in."""

    needs_creature: ClassVar[bool] = False

    to: TileName
    only: Annotated[
        list[TileName], Meta(description="the tiles that it changes; by default, all but solid ones")
    ] = []

    def would_work(self, impact: Impact) -> bool:
        stage = impact.game.stage
        old, new = stage.tile(*impact.cell), stage.tiles[self.to]
        if old is new or (
            old.name not in self.only if self.only else old.solid or old.stairs_down or old.stairs_up
        ):
            return False
        return not (new.solid or new.air or new.chasm) or not stage.entities.at(impact.cell)

    def apply(self, impact: Impact) -> None:
        if self.would_work(impact):
            impact.game.stage.set_tile(*impact.cell, self.to)

    def words(self) -> str:
        return f"turns {' or '.join(map(spoken, self.only)) or 'the ground'} to {spoken(self.to)}"

    def flaw(self, book: Rulebook) -> str | None:
        return "it would change a tile into itself" if self.only == [self.to] else None

    def wound(self, book: Rulebook) -> int:
        return book.catalog.tiles[self.to].harm


class Vanish(Effect, frozen=True, kw_only=True, tag="vanish"):
    """Removes the source, as a spent trap. A monster leaves what it carried, and has not died."""

    needs_creature: ClassVar[bool] = False

    def apply(self, impact: Impact) -> None:
        game, source = impact.game, impact.source
        if source and source is not game.player and source.exists:
            game.stage.entities.remove(source)
            if isinstance(source, Actor):
                source.health.now = 0
                for name, count in source.pack.items.items():
                    put_down(game, name, count, source.cell)

    def words(self) -> str:
        return "vanishes"
