"""A run as its seed and its actions."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from levelgen.data.files import read_json
from riverdelve.rules.actions import Action
from riverdelve.rules.data.rulebook import FIRST_EDITION, Rulebook
from riverdelve.rules.game import Game
from riverdelve.rules.modes.adventure.quest import start_adventure
from riverdelve.rules.turns import play
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.format_1 import fingerprint_one

REPLAY_FORMAT = 2
CHECK_EVERY = 100

#: Gives the data for an edition, and the names of the mods that a run was played with.
Books = Callable[[int, Sequence[str]], Rulebook]


class Recording(Struct, kw_only=True):
    format: Annotated[int, Meta(ge=1)] = REPLAY_FORMAT
    seed: str
    sight: SightRules
    mods: list[str]
    edition: int = FIRST_EDITION
    start: str = ""
    actions: list[Action] = []
    #: The game's fingerprint after each CHECK_EVERY actions, and after the last.
    checks: list[str] = []
    last_check: str = ""

    def add(self, action: Action, game: Game) -> None:
        self.actions.append(action)
        if len(self.actions) % CHECK_EVERY == 0:
            self.checks.append(fingerprint(game))


def fingerprint(game: Game) -> str:
    """Differs, all but surely, between two games that have gone differently."""
    if game.book.edition == FIRST_EDITION:
        return fingerprint_one(game)
    entities = game.stage.entities
    nearby = [entities.freeze(actor) for actor in entities.actors_in(game.view.area)]
    state = msgspec.json.encode([game.turn, game.rng.position, game.stage.info.key, nearby], order="sorted")
    return hashlib.blake2b(state, digest_size=6).hexdigest()


def read_recording(path: Path) -> Recording:
    table = read_json(path)
    if isinstance(table, dict) and isinstance(table.get("format"), int) and table["format"] > REPLAY_FORMAT:
        raise ValueError(
            f"{path}: this replay is from a newer version of Riverdelve (format {table['format']})"
        )
    try:
        return msgspec.convert(table, Recording)
    except msgspec.ValidationError as error:
        raise ValueError(f"{path}: this is not a replay, or it is damaged: {error}") from None


class Playback:
    """Plays a recording again, and raises a ValueError as soon as the game goes differently."""

    def __init__(self, recording: Recording, books: Books) -> None:
        self.recording = recording
        book = books(recording.edition, recording.mods)
        self.game = start_adventure(book, recording.seed, recording.sight, recording.start)
        self.position = 0

    @property
    def finished(self) -> bool:
        return self.position == len(self.recording.actions)

    def advance(self) -> None:
        recording = self.recording
        same = play(self.game, recording.actions[self.position])
        self.position += 1
        passed, rest = divmod(self.position, CHECK_EVERY)
        if not rest:
            same &= recording.checks[passed - 1 : passed] == [fingerprint(self.game)]
        if self.finished:
            # The first release finished the turn after a death, so its last hash is of a later moment.
            ended_sooner = recording.format == 1 and self.game.ending is not None
            same &= ended_sooner or recording.last_check == fingerprint(self.game)
        if not same:
            mods = f"the mods {', '.join(recording.mods)}" if recording.mods else "no mods"
            raise ValueError(
                f"the replay goes differently by action {self.position}; it was recorded with {mods}, "
                "and needs the same data and the same version of the rules"
            )
