"""The save file: a zip of JSON and arrays. docs/formats.md describes it."""

import io
import traceback
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import numpy as np

from levelgen.data.faults import DataError, printable
from levelgen.data.values import decode_value, encode_value
from riverdelve.rules.data.rulebook import FIRST_EDITION
from riverdelve.rules.game import Game
from riverdelve.rules.modes.adventure.quest import RIVER
from riverdelve.rules.world.chunk_store import unpack_part
from riverdelve.rules.world.endless import EndlessStage
from riverdelve.rules.world.stage import StageLayers
from riverdelve.saves.footage import split_by_lengths, with_lengths
from riverdelve.saves.format_1 import SnapshotOne
from riverdelve.saves.records import PartRecord, Snapshot
from riverdelve.saves.replay import MAX_BYTES, Books, Recording, Version, fingerprint
from riverdelve.saves.snapshot import MissingContent, UnfitContent, restore, take_snapshot
from riverdelve.saves.soundness import check_sound

SAVE_FORMAT = 2
_MAX_LAND_BYTES = 2**31
_ACTIONS_AT_ONCE = 2000
#: How zipfile, zlib, msgspec and numpy refuse bytes. A RuntimeError is zipfile's for a password.
_REFUSALS = (
    zipfile.BadZipFile,
    zlib.error,
    msgspec.DecodeError,
    EOFError,
    ValueError,
    RuntimeError,
    OverflowError,
)


class SaveError(ValueError):
    """A save that cannot be opened now. It is left as it is."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))  # it may quote the file


class DamagedSave(SaveError):
    """The file was read, and what is in it is not a save."""


class Heading(Version):
    seed: str = ""
    summary: str = ""
    mods: list[str] = []
    edition: int = FIRST_EDITION


class Capture:
    """A game at one moment. It is quick to take; any thread may then `pack` it, once."""

    def __init__(self, game: Game, recording: Recording) -> None:
        snapshot, arrays = take_snapshot(game)
        summary = f"{game.stage.info.title}, level {game.growth.level}, turn {game.turn}"
        heading = Heading(SAVE_FORMAT, snapshot.seed, summary, recording.mods, game.book.edition)
        self._members = {
            "heading.json": msgspec.json.encode(heading),
            "game.json": msgspec.json.encode(snapshot, enc_hook=encode_value),
            "layers.u16": b"".join(layers.astype("<u2", copy=False).tobytes() for layers in arrays),
        }
        river = game.stages[RIVER]
        assert isinstance(river, EndlessStage)
        self._land = river.evicted()
        # These two lists only grow, so their lengths are enough.
        self._counts = len(recording.actions), len(recording.checks)
        self._recording = msgspec.structs.replace(recording, last_check=fingerprint(game), footage=[])

    def pack(self, footage: list[bytes]) -> bytes:
        """The file's content."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, data in (self._members | {"replay.json": self._replay()}).items():
                archive.writestr(name, data, zipfile.ZIP_DEFLATED, 1)
            for name, pieces in (("land.bin", self._land), ("footage.bin", footage)):
                with archive.open(name, "w") as member:
                    for piece in with_lengths(pieces):
                        member.write(piece)
        return buffer.getvalue()

    def _replay(self) -> bytes:
        """A slice at a time, since no other thread runs while msgspec encodes."""
        recording, (actions, checks) = self._recording, self._counts
        slices = [
            msgspec.json.encode(recording.actions[start : min(start + _ACTIONS_AT_ONCE, actions)])[1:-1]
            for start in range(0, actions, _ACTIONS_AT_ONCE)
        ]
        lists = {"actions": msgspec.Raw(b"[%b]" % b",".join(slices)), "checks": recording.checks[:checks]}
        return msgspec.json.encode(msgspec.structs.asdict(recording) | lists)


def read_heading(path: Path) -> Heading:
    """Raises a SaveError, as do `recording_in` and `unpack`."""
    with _true_cause(path), _opened(path) as (_, heading):
        return heading


def recording_in(path: Path) -> Recording:
    with _true_cause(path), _opened(path) as (archive, _):
        return _recording(archive)


def unpack(path: Path, books: Books, content: bytes | None = None) -> tuple[Game, Recording]:
    """The game in a file, or in `content` if that is given."""
    with _true_cause(path):
        with _opened(path, content) as (archive, heading):
            kind = SnapshotOne if heading.format == 1 else Snapshot
            snapshot = msgspec.json.decode(_read(archive, "game.json"), type=kind, dec_hook=decode_value)
            recording, cells = _recording(archive), _read(archive, "layers.u16")
            land = _read(archive, "land.bin") if heading.format > 1 else b""
        played_with = f" It was played with: {', '.join(heading.mods)}." if heading.mods else ""
        try:
            book = books(heading.edition, heading.mods)
        except DataError as error:
            raise SaveError(f"{path} needs a mod that has a fault: {error.faults[0]}.{played_with}") from None
        snapshot = snapshot.migrated(book) if isinstance(snapshot, SnapshotOne) else snapshot
        with _as_damage(path):
            arrays = _arrays(snapshot, cells, land)
            check_sound(snapshot, arrays)
        try:
            return restore(snapshot, arrays, book), recording
        except MissingContent as error:
            raise SaveError(f"{path} needs a mod that is missing, for {error}.{played_with}") from None
        except UnfitContent as error:
            raise SaveError(f"{path} cannot go on, since a mod has a fault: {error}.") from None


def _arrays(snapshot: Snapshot, cells: bytes, land: bytes) -> list[StageLayers]:
    """One for each part, once the evicted parts have been added to the river's."""
    rest, arrays, size = np.frombuffer(cells, "<u2"), [], 0
    for stage in snapshot.stages:
        for _, _, width, height in (part.area for part in stage.parts):
            layers, rest = np.split(rest, [3 * width * height])
            arrays.append(layers.reshape(3, height, width))
        for part in map(unpack_part, split_by_lengths(land if stage.info.key == RIVER else b"")):
            if (size := size + part.layers.nbytes) > _MAX_LAND_BYTES:
                raise ValueError(f"its land unpacks to more than {_MAX_LAND_BYTES // 2**30} GB")
            stage.parts.append(PartRecord(part.area, part.entities))
            arrays.append(part.layers)
    return arrays


def _recording(archive: zipfile.ZipFile) -> Recording:
    recording = msgspec.json.decode(_read(archive, "replay.json"), type=Recording)
    if "footage.bin" in archive.namelist():
        recording.footage = list(split_by_lengths(_read(archive, "footage.bin")))
    return recording


@contextmanager
def _opened(path: Path, content: bytes | None = None) -> Iterator[tuple[zipfile.ZipFile, Heading]]:
    if content is None:  # read first, since zipfile reports a failed read as a bad zip
        if path.exists() and not path.is_file():
            raise SaveError(f"{path} cannot be read: it is not a regular file.")
        with path.open("rb") as file:
            content = file.read(min(path.stat().st_size, MAX_BYTES + 1))
    too_large = SaveError(f"{path} is refused: it holds more than {MAX_BYTES // 2**20} MB.")
    if len(content) > MAX_BYTES:
        raise too_large
    with _as_damage(path), zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise too_large
        text = _read(archive, "heading.json")
        if msgspec.json.decode(text, type=Version).format > SAVE_FORMAT:
            raise SaveError(f"{path} is from a newer version of Riverdelve. Update the game to open it.")
        yield archive, msgspec.json.decode(text, type=Heading)


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        raise ValueError(f"it has no {name}")
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} is not compressed with deflate")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)  # a size is the only thing that bounds the unpacking


@contextmanager
def _as_damage(path: Path) -> Iterator[None]:
    """Only for the decoding of bytes that are already in memory."""
    try:
        yield
    except SaveError:
        raise
    except _REFUSALS as error:
        raise DamagedSave(f"{path} is damaged ({str(error)[:120] or type(error).__name__}).") from error


@contextmanager
def _true_cause(path: Path) -> Iterator[None]:
    try:
        yield
    except SaveError:
        raise
    except OSError as error:
        raise SaveError(f"{error.filename or path} cannot be read: {error.strerror or error}.") from error
    except MemoryError:
        raise SaveError(f"There is not enough memory to open {path}.") from None
    except Exception as error:
        raise SaveError(f"{path} was read, but {own_fault(error)}.") from error


def own_fault(error: Exception) -> str:
    """What to tell the player of an error that no file explains."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(place.filename).name}, line {place.lineno}"
    return f"Riverdelve itself failed ({type(error).__name__}: {str(error)[:120]}; {where})"
