"""Running lists of effects, and setting off triggers."""

from typing import NamedTuple

from levelgen.geometry import Cell
from riverdelve.rules.aiming import area_of
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.conditions import Party, holds
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.perk import Perk, Status
from riverdelve.rules.data.values import a, spoken
from riverdelve.rules.events import Swept
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor, Entity

#: Effects set off triggers, which run more effects. These bound a chain that feeds itself.
MAX_DEPTH, MAX_EFFECTS_A_TURN = 8, 5000


class Cast(NamedTuple):
    """Who causes some effects, and at what."""

    game: Game
    source: Party
    target: Party
    #: What a victim is said to be hurt by: "a goblin", "poison".
    cause: str
    other: Entity | None = None
    #: Whether something that its source bears set it off, rather than a deed.
    borne: bool = False


class Impact(NamedTuple):
    """One effect, about to be applied at one cell."""

    game: Game
    cast: Cast
    cell: Cell
    occupant: Actor | None

    @property
    def creature(self) -> Actor:
        """For an effect that `needs_creature`."""
        assert self.occupant
        return self.occupant

    @property
    def source(self) -> Entity | None:
        return self.cast.source.entity

    @property
    def user(self) -> Actor:
        """For an effect that `needs_user`."""
        assert isinstance(self.source, Actor)
        return self.source


def party(entity: Entity) -> Party:
    return Party(entity.position.cell, entity)


def party_at(game: Game, cell: Cell) -> Party:
    return Party(cell, game.stage.entities.actor_at.get(cell))


def blame(entity: Entity) -> str:
    if not isinstance(entity, Actor):
        return entity.kind.title if entity.identity.uid == 0 else a(entity.kind.title)  # 0: a cloud
    return f"the {entity.kind.title}" if entity.identity.group == KEEPER else a(entity.kind.title)


def run(effects: list[Effect], cast: Cast) -> None:
    game, stage = cast.game, cast.game.stage
    if game.effect_depth >= MAX_DEPTH:
        return
    game.effect_depth += 1
    try:
        for effect in effects:
            cells = cells_of(effect, cast)
            if len(cells) > 1:
                game.emit(Swept(cells))
            met: set[Actor | None] = set()  # one that is pushed along the area is not caught twice
            for cell in cells:
                # Once the player has left the stage, the rest would land on the next one.
                if game.stage is not stage or game.effects_applied >= MAX_EFFECTS_A_TURN:
                    return
                impact = _impact(effect, cast, cell)
                if not impact or (impact.occupant and impact.occupant in met):
                    continue
                met.add(impact.occupant)
                if effect.chance == 1 or game.rng.chance(effect.chance):
                    game.effects_applied += 1
                    effect.apply(impact)
            if game.stage is not stage:
                return
    finally:
        game.effect_depth -= 1


def would_work(effect: Effect, cast: Cast) -> bool:
    impacts = (_impact(effect, cast, cell) for cell in cells_of(effect, cast))
    return any(impact and effect.would_work(impact) for impact in impacts)


def _now(party: Party) -> Cell:
    """A creature may have been moved by an earlier effect in the list."""
    return party.entity.position.cell if party.entity else party.cell


def cells_of(effect: Effect, cast: Cast) -> list[Cell]:
    origin = _now(cast.source)
    if effect.target == "other":
        return area_of(cast.game, effect, origin, cast.other.cell) if cast.other else []
    return area_of(cast.game, effect, origin, origin if effect.target == "self" else _now(cast.target))


def _impact(effect: Effect, cast: Cast, cell: Cell) -> Impact | None:
    game, source = cast.game, cast.source.entity
    if not game.stage.bounds.contains(*cell):
        return None
    occupant = game.stage.entities.actor_at.get(cell)
    if (effect.needs_creature and not occupant) or (effect.needs_user and not isinstance(source, Actor)):
        return None
    if effect.who != "any" and not _is_meant(effect.who, source, occupant):
        return None
    if effect.condition and not holds(
        effect.condition, game.view, Party(_now(cast.source), source), Party(cell, occupant)
    ):
        return None
    return Impact(game, cast, cell, occupant)


def _is_meant(who: str, source: Entity | None, occupant: Actor | None) -> bool:
    """Traps and tiles side with the monsters."""
    if who == "others":
        return occupant is not source or occupant is None
    hostile = source.hostile if isinstance(source, Actor) else True
    return occupant is not None and (occupant.hostile == hostile) == (who == "allies")


def trigger(
    game: Game, bearer: Actor, name: str, other: Entity | None = None, *, unarmed: bool = False
) -> None:
    """Set off one trigger of all of a creature's perks; with `unarmed`, not its weapon's."""
    if name not in bearer.triggers:
        return
    stage, weapon = game.stage, bearer.pack.equipped.get("weapon") if unarmed else None
    for item, perk in bearer.perks:
        if (effects := getattr(perk, name)) and item != weapon and game.stage is stage:
            target = party(other if other and name in ("on_hit", "on_bump") else bearer)
            cause = cause_of(perk) if isinstance(perk, Status) else blame(bearer)
            if bearer is game.player and not isinstance(perk, Status):
                cause = (
                    f"your {game.book.blueprints[item].title if item else getattr(perk, 'title', 'nature')}"
                )
            run(effects, Cast(game, party(bearer), target, cause, other, borne=True))


def cause_of(status: Status) -> str:
    return status.cause or f"being {status.title.lower()}"


def trigger_prop(game: Game, prop: Entity, name: str, actor: Actor | None) -> bool:
    """Set off a trigger of a fixture, an item or a cloud. False if it has none."""
    effects = getattr(prop.kind[Perk], name)
    if effects and prop.exists:
        target = party(actor) if actor else Party(prop.cell, None)
        run(effects, Cast(game, party(prop), target, blame(prop), actor))
    return bool(effects)


def trigger_tile(game: Game, cell: Cell, name: str, actor: Actor | None, tile: str = "") -> bool:
    """Set off a trigger of the tile on a cell, or of the named one that was there. False if it has none."""
    tile = tile or game.stage.tile(*cell).name
    effects = getattr(game.book.tile_triggers.get(tile), name, None)
    if effects:
        target = party(actor) if actor else Party(cell, None)
        run(effects, Cast(game, Party(cell, None), target, spoken(tile), actor))
    return bool(effects)


def receive_signal(game: Game, cell: Cell, tile: str) -> None:
    """`tile` is what the cell held when the signal came."""
    entities, stage = game.stage.entities, game.stage
    trigger_tile(game, cell, "on_signal", entities.actor_at.get(cell), tile)
    for entity in entities.at(cell):
        if game.stage is not stage:
            return
        if isinstance(entity, Actor):
            trigger(game, entity, "on_signal")
        else:
            trigger_prop(game, entity, "on_signal", entities.actor_at.get(cell))
