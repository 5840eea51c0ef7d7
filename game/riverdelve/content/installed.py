"""Loading the player's mods, so that nothing that the game wrote among them can keep it from starting."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from levelgen.data.archives import shown_path
from levelgen.data.faults import DataError, Fault
from levelgen.data.mods import FOLDER_KINDS, kind_of, visible_files
from riverdelve.content.folders import DataFolder
from riverdelve.content.load import Content, load_content


class Loaded(NamedTuple):
    """The content, and the files that were left out of it, each with its faults."""

    content: Content
    left_out: dict[Path, list[Fault]]

    def notes(self) -> list[str]:
        """A line for each file that was left out."""
        return [
            f"left out, until its mod is back or it is mended: {own[0]}" for own in self.left_out.values()
        ]


def load_installed(folder: DataFolder, named: Sequence[Path] = (), *, check_font: bool = False) -> Loaded:
    """The built-in data and the mods. A DataError lists the faults in what cannot be done without.

    A design may need a mod that was named only when it was saved, and a zip in mods/ may be any download.
    """
    mods = folder.mods(list(named))
    zips = [mod for mod in folder.mods([]) if mod.suffix.lower() == ".zip" and mod not in named]
    left_out: dict[Path, list[Fault]] = {}
    while True:
        try:
            return Loaded(load_content(mods, check_font=check_font), left_out)
        except DataError as error:
            spare: dict[Path, list[Fault]] = {}
            for fault in error.faults:
                file = Path(shown_path(fault.place.file))
                if owner := file if file.parent == folder.designs else _holder(file, zips):
                    spare.setdefault(owner, []).append(fault)
            if spare.keys() <= left_out.keys():
                raise
        left_out |= spare
        mods = [part for mod in mods for part in _parts(mod, folder) if part not in left_out]


def _holder(file: Path, zips: list[Path]) -> Path | None:
    return next((archive for archive in zips if file.is_relative_to(archive)), None)


def _parts(mod: Path, folder: DataFolder) -> list[Path]:
    """The designer's mod as lone files, so that one can be left out."""
    if mod != folder.designs.parent:
        return [mod]
    read = [path for path in visible_files(mod) if kind_of(path)]
    inner = [
        file
        for path in read
        if kind_of(path) in FOLDER_KINDS and path.is_dir()
        for file in visible_files(path)
    ]
    return [path for path in read if path.is_file()] + [
        file for file in inner if file.suffix.lower() == ".toml"
    ]
