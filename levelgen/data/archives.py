"""Mods that come as zip files. Each is unpacked into a temporary folder, which goes when the program ends."""

import atexit
from functools import cache
from pathlib import Path

MAX_UNPACKED_BYTES = 64 * 2**20
MAX_MEMBERS = 5000
MAX_NAME_LENGTH = 250

#: The zip file that each temporary folder stands for.
_sources: dict[Path, Path] = {}


def unpacked(archive: Path) -> Path:
    """A folder of the zip's files, made afresh if the zip has changed. A ValueError says why not."""
    status = archive.stat()
    return _unpack(archive, archive.resolve(), status.st_mtime_ns, status.st_size)


def shown_path(path: Path | str) -> str:
    """As its owner knows it: mod.zip/tiles.toml for a file that was unpacked."""
    for folder, archive in _sources.items():
        if Path(path).is_relative_to(folder):
            return str(archive / Path(path).relative_to(folder))
    return str(path)


@cache
def _unpack(archive: Path, *_version: object) -> Path:
    import shutil
    import tempfile
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(archive) as opened:
            members = opened.infolist()
            if len(members) > MAX_MEMBERS or sum(each.file_size for each in members) > MAX_UNPACKED_BYTES:
                raise ValueError(
                    f"a zip may hold {MAX_MEMBERS} files and {MAX_UNPACKED_BYTES // 2**20} MB unpacked"
                )
            # Only for these two does zipfile stop unpacking at the size that a member claims.
            plain = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
            if any(each.flag_bits & 1 or each.compress_type not in plain for each in members):
                raise ValueError("zip the mod again, with no password and the usual compression (Deflate)")
            if not all(0 < len(each.filename) <= MAX_NAME_LENGTH for each in members):
                raise ValueError(f"each path in a zip must have 1 to {MAX_NAME_LENGTH} characters")
            folder = Path(tempfile.mkdtemp(prefix="mod-"))
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            for member in members:
                member.filename = member.filename.replace("\\", "/")  # as Windows PowerShell writes them
                try:
                    opened.extract(member, folder)
                except OSError as error:
                    raise ValueError(f"{member.filename!r} cannot be unpacked: {error.strerror}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise ValueError(f"this is not a zip file, or it is damaged: {error}") from None
    _sources[folder] = archive
    return folder
