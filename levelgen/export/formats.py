"""Writing a level in the format that a file's suffix names."""

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path

from levelgen.data.writing import check_target, write_all
from levelgen.export.animation import gif_file
from levelgen.export.document import json_file
from levelgen.export.image import picture, png_file
from levelgen.export.rexpaint import xp_file
from levelgen.export.scene import Figures, Scene
from levelgen.export.sheet import contact_sheet
from levelgen.export.text import lines
from levelgen.export.tiled import tmx_files
from levelgen.level import Level
from levelgen.looks import Looks
from levelgen.recipes.draft import Draft

_FORMATS: dict[str, Callable[[Scene, Path], dict[Path, bytes]]] = {
    ".txt": lambda scene, path: {path: lines(scene).encode()},
    ".json": lambda scene, path: {path: json_file(scene)},
    ".png": lambda scene, path: {path: png_file(picture(scene))},
    ".gif": lambda scene, path: {path: gif_file(scene)},
    ".tmx": tmx_files,
    ".xp": lambda scene, path: {path: xp_file(scene)},
}
#: The suffixes that `write` knows.
SUFFIXES = tuple(_FORMATS)


def write(
    draft: Draft | Level,
    path: str | PathLike[str],
    *,
    overwrite: bool = False,
    figures: Figures | None = None,
    looks: Looks | None = None,
    tileset: str | PathLike[str] | None = None,
) -> list[Path]:
    """Write the level in the format of the path's suffix, and return its files, `path` first.

    A file in the way raises FileExistsError, and nothing is written, unless `overwrite` is true. A side file
    that already has the right contents is not in the way. `tileset` is a .tsx file for Tiled maps to share.
    """
    path = _target(path, SUFFIXES, overwrite)
    scene, suffix = Scene(draft, figures, looks), path.suffix.lower()
    if tileset is None:
        files = _FORMATS[suffix](scene, path)
    elif suffix == ".tmx" and Path(tileset).suffix.lower() == ".tsx":
        files = tmx_files(scene, path, Path(tileset))
    else:
        raise ValueError(
            f"tileset must be a .tsx file for a .tmx map, not {str(tileset)!r} for {path.name!r}"
        )
    write_all(
        {file: data for file, data in files.items() if file == path or not _holds(file, data)}, overwrite
    )
    return list(files)[::-1]


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def write_contact_sheet(
    drafts: Iterable[Draft | Level],
    path: str | PathLike[str],
    *,
    overwrite: bool = False,
    figures: Figures | None = None,
    looks: Looks | None = None,
) -> list[Path]:
    """Write `contact_sheet(drafts)` as a PNG."""
    path = _target(path, (".png",), overwrite)
    return write_all({path: png_file(contact_sheet(drafts, figures=figures, looks=looks))}, overwrite)


def _target(path: str | PathLike[str], suffixes: tuple[str, ...], overwrite: bool) -> Path:
    if not isinstance(path, str | PathLike):
        raise TypeError(f"path must be a str or a Path, not {path!r:.80}")
    target = Path(path)
    if target.suffix.lower() not in suffixes:
        raise ValueError(f"path must end in {', '.join(suffixes)}, but is {target.name!r}")
    check_target(target, overwrite)
    return target
