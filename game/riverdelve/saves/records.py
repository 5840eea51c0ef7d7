"""A game as plain data. Tiles and entities are stored by name."""

from typing import Annotated

from msgspec import Meta, Struct

from levelgen.geometry import Cell, Rect
from riverdelve.rules.components import EntityRecord
from riverdelve.rules.game import Ending
from riverdelve.rules.log import Message
from riverdelve.rules.modes.adventure.quest import QuestState
from riverdelve.rules.world.lockwork import Lockwork
from riverdelve.rules.world.stage import StageInfo
from riverdelve.rules.world.vision import SightRules

_Serial = Annotated[int, Meta(ge=0, le=2**53)]


class PartRecord(Struct):
    area: Rect
    entities: list[EntityRecord]


class StageRecord(Struct):
    info: StageInfo
    bounds: Rect
    next_uid: _Serial
    parts: list[PartRecord]
    wires: list[tuple[Cell, list[Cell]]] = []
    lockwork: Lockwork | None = None


class Snapshot(Struct, kw_only=True):
    """Its arrays go beside it: one for each part, in order."""

    seed: str
    turn: _Serial
    dice_rolled: _Serial
    sight: SightRules
    progress: QuestState
    tiles: list[str]
    stages: list[StageRecord]
    current_stage: str
    player_at: Cell
    log: list[Message]
    ending: Ending | None
    sounds: list[Cell] = []
    peephole: Cell | None = None
