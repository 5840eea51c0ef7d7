"""Reading what the first release stored: its snapshots, and the hashes in its replays."""

import hashlib
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from levelgen.geometry import Cell, Rect
from riverdelve.rules.components import EntityRecord
from riverdelve.rules.components.cloud import Lifetime
from riverdelve.rules.components.creature import Energy, Growth, Health, Readiness, Statuses, Strength
from riverdelve.rules.components.items import Pack, Stack
from riverdelve.rules.components.light import Lantern
from riverdelve.rules.components.mind import Mind
from riverdelve.rules.components.place import Identity, Position, Sighting
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import Positive, Slot, Tally
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.stage import StageInfo
from riverdelve.saves.records import PartRecord, Snapshot, StageRecord


class _Body(Struct):
    uid: int
    name: str
    x: int
    y: int
    group: str = ""
    seen: bool = False
    dropped: bool = False
    count: Positive = 1


class _Fighter(Struct):
    health: Annotated[int, Meta(ge=-(10**9), le=10**9)]
    max_health: Positive
    attack: Tally
    defence: Tally
    energy: Annotated[int, Meta(ge=-(10**9), le=1000)] = 0
    conditions: dict[str, Positive] = {}
    items: dict[str, Positive] = {}


class _Thoughts(Struct):
    state: Literal["asleep", "wandering", "hunting", "fleeing", "lurking"]
    goal: Cell
    patience: int = 0
    cooldown: Tally = 0


class _Hero(Struct):
    level: Positive = 1
    experience: Tally = 0
    kills: Tally = 0
    lantern: bool = True
    oil: Tally = 0
    mending: Tally = 0
    equipped: dict[Slot, str] = {}


class _Thing(Struct):
    body: _Body
    fighter: _Fighter | None = None
    mind: _Thoughts | None = None
    hero: _Hero | None = None


class _Puff(Struct):
    kind: Literal["smoke", "fire", "flare"]
    turns: int


class _Piece(Struct):
    area: Rect
    entities: list[_Thing]


class _Floor(Struct):
    info: StageInfo
    bounds: Rect
    next_uid: Tally
    clouds: list[tuple[Cell, _Puff]]
    patches: list[_Piece]


class SnapshotOne(Snapshot, kw_only=True):
    stages: list[_Floor]  # type: ignore[assignment]

    def migrated(self, book: Rulebook) -> Snapshot:
        stages = [
            StageRecord(
                floor.info,
                floor.bounds,
                floor.next_uid,
                [_part(piece, floor, book) for piece in floor.patches],
            )
            for floor in self.stages
        ]
        fields = msgspec.structs.asdict(self)
        fields["stages"] = stages
        return Snapshot(**fields)


def _part(piece: _Piece, floor: _Floor, book: Rulebook) -> PartRecord:
    clouds = [
        EntityRecord(Identity(f"{puff.kind}_cloud"), Position(cell), lifetime=Lifetime(puff.turns))
        for cell, puff in floor.clouds
        if piece.area.contains(*cell)
    ]
    return PartRecord(piece.area, [*(_record(thing, book) for thing in piece.entities), *clouds])


def _record(thing: _Thing, book: Rulebook) -> Any:
    body, fighter, thoughts, hero = thing.body, thing.fighter, thing.mind, thing.hero
    record = EntityRecord(
        Identity(body.name, body.uid, body.group), Position((body.x, body.y)), Sighting(body.seen)
    )
    if not fighter or not thoughts:
        record.stack = Stack(body.count, body.dropped)
        return record
    record.health = Health(fighter.health, fighter.max_health, hero.mending if hero else 0)
    record.strength, record.energy = Strength(fighter.attack, fighter.defence), Energy(fighter.energy)
    record.statuses, record.pack = Statuses(fighter.conditions), Pack(equipped=hero.equipped if hero else {})
    for name, count in fighter.items.items():
        record.pack.add(name, count)
    state = "unaware" if thoughts.state == "wandering" else thoughts.state
    record.mind = Mind(state, thoughts.goal, thoughts.goal, patience=thoughts.patience)
    # One number served both as the wait before the next shot and as the place in a round of moves.
    abilities = book.blueprints[body.name][Perk].abilities if body.name in book.blueprints else []
    waits = {
        ability.name: thoughts.cooldown for ability in abilities if ability.cooldown and thoughts.cooldown
    }
    record.readiness = Readiness(waits, thoughts.cooldown)
    if hero:
        record.growth = Growth(hero.level, hero.experience, hero.kills)
        record.lantern = Lantern(hero.lantern, hero.oil)
    return record


def fingerprint_one(game: Game) -> str:
    """The hash that the first release would have stored for this game."""
    growth, player = game.growth, game.player
    hero = _Hero(
        *(growth.level, growth.experience, growth.kills, game.lantern.lit, game.lantern.oil),
        *(player.health.mending, player.pack.equipped),
    )
    nearby = [_as_stored(actor) for actor in game.stage.entities.actors_in(game.view.area)]
    state = [game.turn, game.rng.position, game.stage.info.key, hero, nearby]
    return hashlib.blake2b(msgspec.json.encode(state, order="sorted"), digest_size=6).hexdigest()


def _as_stored(actor: Actor) -> tuple[_Body, _Fighter, _Thoughts]:
    identity, health, strength, mind = actor.identity, actor.health, actor.strength, actor.mind
    rounds = [ability.beat[1] for ability in actor.abilities if ability.beat]
    cooldown = actor.readiness.beat % rounds[0] if rounds else sum(actor.readiness.cooldowns.values())
    state: Any = "wandering" if mind.state == "unaware" else mind.state
    numbers = health.now, health.full, strength.attack, strength.defence, actor.energy.amount
    return (
        _Body(identity.uid, identity.name, *actor.cell, identity.group),
        _Fighter(*numbers, actor.statuses, actor.pack.items),
        _Thoughts(state, mind.goal, mind.patience, cooldown),
    )
