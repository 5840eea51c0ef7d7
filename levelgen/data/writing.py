"""Putting files in place whole, or not at all. After a crash or a full disk, the old ones are still there."""

import errno
import os
import secrets
import stat
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path


def check_target(path: Path, overwrite: bool) -> None:
    """Fail as writing would, but before the work is done."""
    for refused, code in (
        (not path.parent.is_dir(), errno.ENOENT),
        (path.is_dir(), errno.EISDIR if overwrite else errno.EEXIST),
        (not overwrite and os.path.lexists(path), errno.EEXIST),
    ):
        if refused:
            raise OSError(code, os.strerror(code), str(path))
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "Not a regular file", str(path))


def write_whole(path: Path, content: bytes) -> None:
    """Write one of the program's own files, replacing any that is there."""
    write_all({path: content}, overwrite=True)


def write_all(files: Mapping[Path, bytes], overwrite: bool) -> list[Path]:
    """Every file is on the disk under a spare name before any takes its own, which they do in order.

    A file that is replaced keeps its mode, and a symbolic link is written through.
    """
    targets = {path: Path(os.path.realpath(path)) for path in files}
    spares = {path: target.with_name(f".{secrets.token_hex(6)}.part") for path, target in targets.items()}
    with ExitStack() as undo:
        for path, content in files.items():
            check_target(path, overwrite)
            undo.callback(_remove, spares[path])
            try:
                _write_spare(spares[path], content, targets[path])
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from None
        for path, spare in spares.items():
            if not overwrite:
                path.touch(exist_ok=False)  # fails if another program has just taken the name
                undo.callback(_remove, path)
            spare.replace(targets[path])
        undo.pop_all()
    return list(files)


def _write_spare(spare: Path, content: bytes, old: Path) -> None:
    with spare.open("xb") as file:
        with suppress(FileNotFoundError, PermissionError):  # some file systems have no modes
            spare.chmod(stat.S_IMODE(old.stat().st_mode))
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
