"""An adventure in progress. Each action is logged at once, and another thread writes the saves."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import msgspec

from levelgen.data.values import encode_value
from levelgen.data.writing import write_whole
from levelgen.seeds import Seed
from riverdelve.rules.actions import Action
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.game import Game
from riverdelve.rules.turns import play
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.archive import Capture, SaveError, own_fault, unpack
from riverdelve.saves.footage import Reels
from riverdelve.saves.history import (
    Acquaintance,
    Chronicle,
    chronicle_of,
    meet,
    read_chronicle,
    write_chronicle,
)
from riverdelve.saves.recorder import Recorder
from riverdelve.saves.replay import REPLAY_FORMAT, Books, Recording, fingerprint
from riverdelve.saves.slot import LoggedAction, SaveSlot, previous_of

SAVE_EVERY = 50
_FRAMES = msgspec.msgpack.Encoder(enc_hook=encode_value)
_WRITER = ThreadPoolExecutor(1, "saves")


class Run:
    """Use `start`, `load` or `recover`. It keeps other games out of its save until `close` or `finish`."""

    def __init__(self, game: Game, recording: Recording, root: Path, slot: SaveSlot) -> None:
        self.game, self.recording, self.file = game, recording, slot.file
        #: Why the last save or log entry could not be written. Whoever tells the player clears it.
        self.trouble: OSError | None = None
        self._root, self._slot = root, slot
        self._history = root / "history" / f"{self.file.stem}.json"
        self._met: dict[str, Acquaintance] = {}
        with suppress(ValueError):
            self._met = read_chronicle(self._history).met
        self._reels = Reels(recording.footage)
        self._recorder = Recorder(game, resumed=bool(recording.actions))
        self._frames: list[bytes] = []
        self._writing: Future[None] | None = None
        self._saved_at: tuple[int, str] | None = None
        self._finished: Chronicle | None = None
        self._log_failed = False
        if not recording.footage:
            recording.format, recording.footage_from = REPLAY_FORMAT, len(recording.actions)
            self._watch()

    @classmethod
    def start(
        cls,
        book: Rulebook,
        seed: Seed,
        sight: SightRules,
        root: Path,
        mods: list[str],
        start: str = "",
        challenges: Sequence[str] = (),
    ) -> "Run":
        recording = Recording(seed=str(seed), sight=sight, mods=mods, edition=book.edition)
        recording.start = start or next(iter(book.starts), "")
        recording.challenges = list(dict.fromkeys(challenges))
        return cls(recording.begin(book), recording, root, SaveSlot.new(root))

    @classmethod
    def load(cls, path: Path, books: Books, root: Path) -> "Run":
        """The save, and then the actions that were logged after it. A SaveError says why not."""
        return cls._open(path, path, books, root)

    @classmethod
    def recover(cls, damaged: Path, books: Books, root: Path) -> "Run":
        """Go on from the save before a damaged one, which is kept as `.damaged`."""
        run = cls._open(damaged, previous_of(damaged), books, root)
        try:
            write_whole(damaged.with_suffix(".damaged"), damaged.read_bytes())
            run._slot.write(previous_of(damaged).read_bytes(), keep_previous=False)
        except OSError as error:
            run._slot.release()
            raise SaveError(f"{damaged} cannot be set aside: {error.strerror}.") from None
        return run

    @classmethod
    def _open(cls, file: Path, source: Path, books: Books, root: Path) -> "Run":
        slot = SaveSlot(file)
        slot.claim()
        try:
            run = cls(*unpack(source, books), root, slot)
            logged = slot.actions_from(len(run.recording.actions))
            kept, cause = run._redo(logged)
            if kept < len(logged):  # the line that went differently has been done, so begin again
                run = cls(*unpack(source, books), root, slot)
                run._redo(logged[:kept])
        except BaseException as error:
            slot.release()
            if isinstance(error, OSError):
                raise SaveError(f"{error.filename} cannot be read: {error.strerror}.") from error
            raise
        if kept < len(logged):
            lost = f"The last {len(logged) - kept} of {len(logged)} unsaved actions are lost, since {cause}."
            run.game.say(
                f"The game had stopped without saving. {lost} You are at turn {run.game.turn}.", "bad"
            )
        elif logged:
            run.game.say("The game had stopped without saving. Every turn has been recovered.", "good")
        else:
            run._saved_at = len(run.recording.actions), run.game.stage.info.key
        return run

    def _redo(self, logged: list[LoggedAction]) -> tuple[int, str]:
        """How many leave the player where they did, and no worse off; and why the next does not."""
        for count, line in enumerate(logged):
            try:
                done = self._play(line.action)
            except Exception as error:
                return count, own_fault(error)
            now = LoggedAction.of(line.number, line.action, self.game)
            if not done or now.health < line.health or now != line._replace(health=now.health):
                return count, "a mod or the rules have changed"
        return len(logged), ""

    def game_under(self, books: Books) -> Game:
        """A copy, with newly loaded mods."""
        return unpack(Path("The adventure"), books, Capture(self.game, self.recording).pack([]))[0]

    def change_rules(self, books: Books) -> None:
        self.game = self.game_under(books)
        self._recorder, self._saved_at = Recorder(self.game, resumed=True), None

    def act(self, action: Action) -> bool:
        """Play an action, and record it unless it is refused."""
        if self._saved_at is None and not self.game.ending:  # the log needs a save to start from
            self.autosave()
            self.wait()
        if not self._play(action):
            return False
        try:
            self._slot.note(LoggedAction.of(len(self.recording.actions) - 1, action, self.game))
        except OSError as error:
            self.trouble, self._log_failed = self.trouble if self._log_failed else error, True
        if self.save_is_due and not self.game.ending:
            self.autosave()
        return True

    def _play(self, action: Action) -> bool:
        if done := play(self.game, action):
            self.recording.add(action, self.game)
            self._watch()
        return done

    def _watch(self) -> None:
        self._frames.append(_FRAMES.encode(self._recorder.frame()))
        meet(self.game, self._met)

    @property
    def is_saved(self) -> bool:
        """Whether a save of every action so far has at least been begun."""
        return self._saved_at is not None and self._saved_at[0] == len(self.recording.actions)

    @property
    def save_is_due(self) -> bool:
        if self._saved_at is None:
            return True
        count, stage = self._saved_at
        return len(self.recording.actions) >= count + SAVE_EVERY or self.game.stage.info.key != stage

    @property
    def is_being_written(self) -> bool:
        return self._writing is not None and not self._writing.done()

    def autosave(self) -> None:
        """Begin a save, unless one is being written, and return at once. A failure is put in `trouble`."""
        if self.is_being_written:
            return
        self.wait()
        new_stage = self._saved_at is not None and self._saved_at[1] != self.game.stage.info.key
        self._writing = _WRITER.submit(self._write, *self._capture(), keep_previous=new_stage)

    def wait(self) -> None:
        """Until the autosave in hand is on the disk, or has failed."""
        if writing := self._writing:
            self._writing = None
            writing.result()  # a fault of our own must not stay hidden in the thread

    def _capture(self) -> tuple[Capture, list[bytes], Chronicle]:
        self._saved_at = len(self.recording.actions), self.game.stage.info.key
        frames, self._frames = self._frames, []
        return Capture(self.game, self.recording), frames, chronicle_of(self.game, self.recording, self._met)

    def _write(
        self, capture: Capture, frames: list[bytes], chronicle: Chronicle, *, keep_previous: bool
    ) -> None:
        self.recording.footage = footage = self._reels.extended(frames)
        try:
            self._slot.prepare()
            self._slot.write(capture.pack(footage), keep_previous=keep_previous)
        except OSError as error:
            self.trouble = error
        with suppress(OSError):  # the next save tries again
            write_chronicle(self._history, chronicle)

    def save(self) -> None:
        """Write the save and the replay so far, now. After an OSError the earlier saves are untouched."""
        self.wait()
        self.trouble = None
        self._write(*self._capture(), keep_previous=True)
        if trouble := self.trouble:
            self.trouble = None
            raise trouble
        with suppress(OSError):  # the save holds the recording too, so nothing is lost
            self._write_replay("")

    def close(self) -> None:
        """Save, and leave the run for any game to open."""
        self.save()
        self._slot.clear_log()

    def finish(self) -> Chronicle:
        """After death or victory, only the replay and the chronicle are kept. It is safe to do again."""
        assert self.game.ending
        if not self._finished:
            self.wait()
            frames, self._frames = self._frames, []
            self.recording.footage = self._reels.extended(frames)
            replay = self._write_replay(f"-{self.game.ending.outcome}")
            chronicle = chronicle_of(self.game, self.recording, self._met, replay.name)
            write_chronicle(self._history, chronicle)
            replay.with_stem(self.file.stem).unlink(missing_ok=True)
            self._slot.discard()
            self._finished = chronicle
        return self._finished

    def _write_replay(self, ending: str) -> Path:
        path = self._root / "replays" / f"{self.file.stem}{ending}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        self.recording.last_check = fingerprint(self.game)
        write_whole(path, msgspec.json.encode(self.recording))
        return path
