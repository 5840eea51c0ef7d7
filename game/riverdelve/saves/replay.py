"""A run as its seed and its actions, with footage of what the player saw."""

import codecs
import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from levelgen.arguments import unknown
from levelgen.data.faults import printable
from levelgen.data.files import UnfitFile, check_file
from riverdelve.rules.actions import Action
from riverdelve.rules.data.perk import Talent
from riverdelve.rules.data.rulebook import FIRST_EDITION, Rulebook
from riverdelve.rules.game import Game
from riverdelve.rules.modes.adventure.quest import start_adventure
from riverdelve.rules.turns import play
from riverdelve.rules.world.perks import gather_perks
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.format_1 import fingerprint_one

REPLAY_FORMAT = 2
CHECK_EVERY = 100
MAX_BYTES = 256 * 2**20

#: Gives the data for an edition, and the names of the mods that a run was played with.
Books = Callable[[int, Sequence[str]], Rulebook]


class Version(Struct):
    """The one field that every later format of every file will keep."""

    format: Annotated[int, Meta(ge=1)]


class Recording(Struct, kw_only=True):
    format: Annotated[int, Meta(ge=1)] = REPLAY_FORMAT
    seed: str
    sight: SightRules
    mods: list[str]
    edition: int = FIRST_EDITION
    start: str = ""
    challenges: list[str] = []
    actions: list[Action] = []
    #: The game's fingerprint after each CHECK_EVERY actions, and after the last.
    checks: list[str] = []
    last_check: str = ""
    #: Reels of frames: one frame before action `footage_from`, and one after each action from there on.
    footage: list[bytes] = []
    footage_from: Annotated[int, Meta(ge=0)] = 0

    def begin(self, book: Rulebook) -> Game:
        """The game as it was before the first action."""
        check_choices(book, self.start, self.challenges)
        game = start_adventure(book, self.seed, self.sight, self.start)
        if self.challenges:
            game.growth.talents += self.challenges
            gather_perks(book, game.player)
            game.look_around()
        return game

    def add(self, action: Action, game: Game) -> None:
        self.actions.append(action)
        if len(self.actions) % CHECK_EVERY == 0:
            self.checks.append(fingerprint(game))


def challenges_in(book: Rulebook) -> dict[str, Talent]:
    """The talents that a player may take on at the start."""
    return {name: talent for name, talent in book.talents.items() if talent.challenge}


def check_choices(book: Rulebook, start: str, challenges: Sequence[str]) -> None:
    """Raises a ValueError unless the book has this start, if one is named, and these challenges."""
    if start and start not in book.starts:
        raise ValueError(unknown("start", start, book.starts))
    for name in challenges:
        if name not in (known := challenges_in(book)):
            raise ValueError(unknown("challenge", name, known))


def fingerprint(game: Game) -> str:
    """Differs, all but surely, between two games that have gone differently."""
    if game.book.edition == FIRST_EDITION:
        return fingerprint_one(game)
    entities = game.stage.entities
    nearby = [entities.freeze(actor) for actor in entities.actors_in(game.view.area)]
    state = msgspec.json.encode([game.turn, game.rng.position, game.stage.info.key, nearby], order="sorted")
    return hashlib.blake2b(state, digest_size=6).hexdigest()


def read_recording(path: Path) -> Recording:
    """A ValueError says why it is not a replay, and an OSError why it cannot be read."""
    try:
        check_file(path, MAX_BYTES)
        text = path.read_bytes().removeprefix(codecs.BOM_UTF8)
        if (version := msgspec.json.decode(text, type=Version).format) <= REPLAY_FORMAT:
            return msgspec.json.decode(text, type=Recording)
    except UnfitFile as error:
        raise ValueError(f"{path}: {error}") from None
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"{path}: this is not a replay, or it is damaged: {printable(error)}") from None
    raise ValueError(f"{path}: this replay is from a newer version of Riverdelve (format {version})")


class Playback:
    """Plays a recording again, and raises a ValueError as soon as the game goes differently."""

    def __init__(self, recording: Recording, books: Books) -> None:
        self.recording = recording
        self.game = recording.begin(books(recording.edition, recording.mods))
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
                f"the rules differ from those that this run was recorded under, with {mods}: "
                f"it goes differently by action {self.position}, turn {self.game.turn}"
            )
