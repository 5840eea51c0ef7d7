"""A run as its seed and its actions."""

import hashlib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from levelgen.data.files import read_json
from riverdelve.rules.actions import Action
from riverdelve.rules.game import Game
from riverdelve.rules.routes.quest import start_adventure
from riverdelve.rules.rulebook import Rulebook
from riverdelve.rules.sight import SightRules
from riverdelve.rules.turns import play

REPLAY_FORMAT = 1
CHECK_EVERY = 100


class Recording(Struct, kw_only=True):
    format: Annotated[int, Meta(ge=1)] = REPLAY_FORMAT
    seed: str
    sight: SightRules
    mods: list[str]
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
    nearby = [
        (actor.body, actor.fighter, actor.mind) for actor in game.stage.entities.actors_in(game.view.area)
    ]
    state = msgspec.json.encode(
        [game.turn, game.rng.position, game.stage.info.key, game.hero, nearby], order="sorted"
    )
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

    def __init__(self, recording: Recording, book: Rulebook) -> None:
        self.recording = recording
        self.game = start_adventure(book, recording.seed, recording.sight)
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
            same &= recording.last_check == fingerprint(self.game)
        if not same:
            mods = f"the mods {', '.join(recording.mods)}" if recording.mods else "no mods"
            raise ValueError(
                f"the replay goes differently by action {self.position}; it was recorded with {mods}, "
                "and needs the same data and the same version of the rules"
            )
