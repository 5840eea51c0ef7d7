"""An adventure in progress, and its files.

Every save is a new file with a name of its own, so no two games ever write to the same one. Only when it
is safely on disk does the save before it become its `.previous`, and the one before that go.
"""

import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from levelgen.data.writing import write_whole
from levelgen.seeds import Seed
from riverdelve.rules.actions import Action
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.game import Game
from riverdelve.rules.modes.adventure.quest import start_adventure
from riverdelve.rules.turns import play
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.archive import SaveError, pack, read_heading, unpack
from riverdelve.saves.replay import Books, Recording, fingerprint

SAVE_EVERY = 100
_PREVIOUS = ".previous"


def list_saves(root: Path, seed: Seed | None = None) -> list[Path]:
    """The newest first. With a seed, only its saves and those too damaged to tell."""

    def has_seed(path: Path) -> bool:
        try:
            return read_heading(path).seed == str(seed)
        except SaveError:
            return True

    try:
        saves = sorted(
            (root / "saves").glob("*.zip"), key=lambda path: (path.stat().st_mtime_ns, path), reverse=True
        )
    except OSError:
        return []
    return [path for path in saves if seed is None or has_seed(path)]


def previous_of(save: Path) -> Path:
    return save.with_suffix(_PREVIOUS)


class Run:
    def __init__(self, game: Game, recording: Recording, root: Path, file: Path | None = None) -> None:
        self.game = game
        self.recording = recording
        self._root = root
        self.file = file
        self._replay: Path | None = None
        self._saved_at = (game.turn, game.stage.info.key) if file else None

    @classmethod
    def start(
        cls, book: Rulebook, seed: Seed, sight: SightRules, root: Path, mods: list[str], start: str = ""
    ) -> "Run":
        recording = Recording(seed=str(seed), sight=sight, mods=mods, edition=book.edition, start=start)
        return cls(start_adventure(book, str(seed), sight, start), recording, root)

    @classmethod
    def load(cls, path: Path, books: Books, root: Path) -> "Run":
        return cls(*unpack(path, books), root, path)

    @classmethod
    def recover(cls, damaged: Path, books: Books, root: Path) -> "Run":
        """Go on from the save before a damaged one, which is kept as `.damaged`."""
        run = cls.load(previous_of(damaged), books, root)
        with suppress(OSError):
            damaged.rename(damaged.with_suffix(".damaged"))
            run.file = previous_of(damaged).rename(damaged)
        return run

    def change_rules(self, books: Books) -> None:
        """Carry on under newly loaded mods."""
        self.game, _ = unpack(Path("The adventure"), books, pack(self.game, self.recording))

    def act(self, action: Action) -> bool:
        if done := play(self.game, action):
            self.recording.add(action, self.game)
        return done

    @property
    def save_is_due(self) -> bool:
        if self._saved_at is None:
            return True
        turn, stage = self._saved_at
        return self.game.turn // SAVE_EVERY > turn // SAVE_EVERY or self.game.stage.info.key != stage

    def save(self) -> None:
        """If this raises an OSError, the earlier saves are untouched."""
        self._saved_at = self.game.turn, self.game.stage.info.key
        self.recording.last_check = fingerprint(self.game)
        older, newer = self.file, self._new_file("saves", ".zip")
        write_whole(newer, pack(self.game, self.recording))
        self.file = newer
        with suppress(OSError):  # the save holds the recording too, so nothing is lost
            self._write_replay(newer.stem)
        if older:
            with suppress(OSError):  # another game may have gone on from the same save, and taken it
                older.rename(previous_of(newer))
                self._discard(older)

    def finish(self) -> Path:
        """After death or victory, only the replay is kept. Returns its file."""
        assert self.game.ending
        self.recording.last_check = fingerprint(self.game)
        if not self._replay:
            self._replay = self._write_replay(
                self._new_file("replays", f"-{self.game.ending.outcome}.json").stem
            )
        if self.file:
            self._discard(self.file)
        return self._replay

    def _new_file(self, folder: str, ending: str) -> Path:
        (self._root / folder).mkdir(parents=True, exist_ok=True)
        return self._root / folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}{ending}"

    def _write_replay(self, stem: str) -> Path:
        path = self._new_file("replays", ".json").with_stem(stem)
        write_whole(path, msgspec.json.encode(self.recording))
        return path

    def _discard(self, save: Path) -> None:
        for path in (previous_of(save), self._root / "replays" / f"{save.stem}.json", save):
            path.unlink(missing_ok=True)
