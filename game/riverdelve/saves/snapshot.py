"""A game as plain data, and back. Tiles and entities are stored by name."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from levelgen.data.faults import Place
from levelgen.data.references import references
from levelgen.geometry import Cell, Rect
from levelgen.seeds import Rng
from riverdelve.rules.components import Frozen
from riverdelve.rules.game import Ending, Game
from riverdelve.rules.log import Message
from riverdelve.rules.routes.quest import RIVER, Progress, Quest
from riverdelve.rules.rulebook import Rulebook
from riverdelve.rules.sight import SightRules
from riverdelve.rules.world.stage import HEIGHTS, UNKNOWN, Cloud, Layers, Patch, Stage, StageInfo
from riverdelve.saves.soundness import check_sound

Count = Annotated[int, Meta(ge=0, le=2**53)]


class MissingContent(ValueError):
    """The snapshot uses tiles, entities or recipes that are not loaded."""


class PatchRecord(Struct):
    area: Rect
    entities: list[Frozen]


class StageRecord(Struct):
    info: StageInfo
    bounds: Rect
    next_uid: Count
    clouds: list[tuple[Cell, Cloud]]
    patches: list[PatchRecord]


class Snapshot(Struct):
    """Its arrays go beside it: one for each patch, in order."""

    seed: str
    turn: Count
    dice_rolled: Count
    sight: SightRules
    progress: Progress
    tiles: list[str]
    stages: list[StageRecord]
    current_stage: str
    player_at: Cell
    log: list[Message]
    ending: Ending | None


def take_snapshot(game: Game) -> tuple[Snapshot, list[Layers]]:
    """It shares its parts with the game: encode it before the next turn."""
    assert isinstance(game.route, Quest)
    stages, arrays = [], []
    for stage in game.stages.values():
        patches = sorted(stage.patches(), key=lambda patch: patch.area)
        arrays += [patch.layers for patch in patches]
        records = [PatchRecord(patch.area, patch.entities) for patch in patches]
        stages.append(
            StageRecord(
                stage.info, stage.bounds, stage.entities.next_uid, sorted(stage.clouds.items()), records
            )
        )
    snapshot = Snapshot(
        seed=str(game.seed),
        turn=game.turn,
        dice_rolled=game.rng.position,
        sight=game.sight,
        progress=game.route.progress,
        tiles=list(game.book.catalog.tiles.names),
        stages=stages,
        current_stage=game.stage.info.key,
        player_at=game.player.cell,
        log=game.log,
        ending=game.ending,
    )
    return snapshot, arrays


def restore(snapshot: Snapshot, arrays: list[Layers], book: Rulebook) -> Game:
    check_sound(snapshot, arrays)
    arrays = _renumbered(snapshot, arrays, book)
    quest = Quest(book, snapshot.seed, snapshot.progress)
    game = Game(book, snapshot.seed, quest, snapshot.sight)
    game.turn, game.log, game.ending = snapshot.turn, snapshot.log, snapshot.ending
    game.rng = Rng(snapshot.seed, "play", position=snapshot.dice_rolled)
    remaining = iter(arrays)
    for record in snapshot.stages:
        patches = [Patch(patch.area, next(remaining), patch.entities) for patch in record.patches]
        info = record.info
        stage = (
            quest.river_stage(info)
            if info.key == RIVER
            else Stage(info, record.bounds, book.catalog.tiles, book)
        )
        stage.bounds = stage.bounds._replace(x=record.bounds.x, y=record.bounds.y)
        stage.clouds = dict(record.clouds)
        stage.entities.next_uid = record.next_uid
        stage.restore(patches)
        game.stages[info.key] = stage
    game.resume(game.stages[snapshot.current_stage], snapshot.player_at)
    return game


def _renumbered(snapshot: Snapshot, arrays: list[Layers], book: Rulebook) -> list[Layers]:
    """The arrays with today's tile ids, if everything that the snapshot names is loaded."""
    tiles, used = book.catalog.tiles, np.zeros(UNKNOWN + 1, np.bool_)
    for layers in arrays:
        used[layers[:HEIGHTS]] = True
    names = {old: snapshot.tiles[old] for old in np.flatnonzero(used[:UNKNOWN]).tolist()}
    needed = {("tile", name) for name in names.values()}
    needed |= {(kind, name) for _, kind, name in references(snapshot.progress.story, Place(""))}
    for frozen in (
        frozen for stage in snapshot.stages for patch in stage.patches for frozen in patch.entities
    ):
        needed |= {
            ("entity", name) for name in (frozen.body.name, *(frozen.fighter.items if frozen.fighter else ()))
        }
        needed |= {("entity", name) for name in (frozen.hero.equipped.values() if frozen.hero else ())}
    known = book.names()
    if missing := sorted(f"{kind} {name!r}" for kind, name in needed if name not in known[kind]):
        raise MissingContent(", ".join(missing[:5]) + (" and more" if len(missing) > 5 else ""))
    new_ids = np.full(UNKNOWN + 1, UNKNOWN, np.uint16)
    new_ids[list(names)] = [tiles.id_of(name) for name in names.values()]
    return [np.concatenate([new_ids[layers[:HEIGHTS]], layers[HEIGHTS:]]) for layers in arrays]
