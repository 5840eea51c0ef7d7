"""The save file: a zip of JSON and arrays. docs/formats.md describes it."""

import io
import zipfile
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from levelgen.data.values import decode_value, encode_value
from riverdelve.rules.data.rulebook import FIRST_EDITION
from riverdelve.rules.game import Game
from riverdelve.saves.format_1 import SnapshotOne
from riverdelve.saves.records import Snapshot
from riverdelve.saves.replay import Books, Recording
from riverdelve.saves.snapshot import MissingContent, restore, take_snapshot

SAVE_FORMAT = 2
MAX_UNPACKED_BYTES = 256 * 2**20


class SaveError(ValueError):
    """A save that cannot be opened now. It is left as it is."""


class DamagedSave(SaveError):
    pass


class _Version(Struct):
    """The one field that every later format will keep."""

    format: Annotated[int, Meta(ge=1)]


class Heading(_Version):
    seed: str = ""
    summary: str = ""
    mods: list[str] = []
    edition: int = FIRST_EDITION


def pack(game: Game, recording: Recording) -> bytes:
    snapshot, arrays = take_snapshot(game)
    summary = f"{game.stage.info.title}, level {game.growth.level}, turn {game.turn}"
    heading = Heading(SAVE_FORMAT, snapshot.seed, summary, recording.mods, game.book.edition)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in (("heading", heading), ("game", snapshot), ("replay", recording)):
            archive.writestr(f"{name}.json", msgspec.json.encode(part, enc_hook=encode_value))
        archive.writestr("layers.u16", b"".join(layers.astype("<u2").tobytes() for layers in arrays))
    return buffer.getvalue()


def read_heading(path: Path) -> Heading:
    try:
        with _opened(path, path) as archive:
            return _heading(path, archive)
    except Exception as error:
        raise _explained(path, error) from error


def recording_in(path: Path) -> Recording:
    try:
        with _opened(path, path) as archive:
            _heading(path, archive)
            return msgspec.json.decode(_read(archive, "replay.json"), type=Recording)
    except Exception as error:
        raise _explained(path, error) from error


def unpack(path: Path, books: Books, content: bytes | None = None) -> tuple[Game, Recording]:
    """The game in a file, or in `content` if that is given."""
    heading = Heading(SAVE_FORMAT)
    try:
        with _opened(path, io.BytesIO(content) if content else path) as archive:
            heading = _heading(path, archive)
            book, kind = (
                books(heading.edition, heading.mods),
                SnapshotOne if heading.format == 1 else Snapshot,
            )
            snapshot = msgspec.json.decode(_read(archive, "game.json"), type=kind, dec_hook=decode_value)
            snapshot = snapshot.migrated(book) if isinstance(snapshot, SnapshotOne) else snapshot
            recording = msgspec.json.decode(_read(archive, "replay.json"), type=Recording)
            cells = np.frombuffer(_read(archive, "layers.u16"), "<u2")
        areas = [part.area for stage in snapshot.stages for part in stage.parts]
        parts = np.split(cells, np.cumsum([3 * area.width * area.height for area in areas])[:-1])
        arrays = [part.reshape(3, area.height, area.width) for part, area in zip(parts, areas, strict=True)]
        return restore(snapshot, arrays, book), recording
    except MissingContent as error:
        played_with = f" It was played with: {', '.join(heading.mods)}." if heading.mods else ""
        raise SaveError(f"{path} needs a mod that is missing, for {error}.{played_with}") from None
    except Exception as error:
        raise _explained(path, error) from error


def _opened(path: Path, source: Path | io.BytesIO) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(source)
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        archive.close()
        raise DamagedSave(f"{path} is refused: it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB.")
    return archive


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} is not compressed with deflate")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)  # a size is the only thing that bounds the unpacking


def _heading(path: Path, archive: zipfile.ZipFile) -> Heading:
    text = _read(archive, "heading.json")
    if msgspec.json.decode(text, type=_Version).format > SAVE_FORMAT:
        raise SaveError(f"{path} is from a newer version of Riverdelve. Update the game to open it.")
    return msgspec.json.decode(text, type=Heading)


def _explained(path: Path, error: Exception) -> SaveError:
    """Damage can show as any error at all, from the zip, the JSON or the data in it."""
    if isinstance(error, SaveError):
        return type(error)(*error.args)
    if isinstance(error, PermissionError | FileNotFoundError):
        return SaveError(f"{path} cannot be read: {error.strerror}.")
    return DamagedSave(f"{path} is damaged ({str(error)[:120] or type(error).__name__}).")
