"""The player's data folder: saves, replays, mods, exports and settings."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml, tidied
from levelgen.data.mods import visible_files
from levelgen.data.schema import Entry, read_entry
from levelgen.data.writing import write_whole
from riverdelve.content.themes import DEFAULT_THEME

_MOD_SUFFIXES = (".toml", ".json", ".zip")


class Settings(Entry, frozen=True, kw_only=True, omit_defaults=False):
    format: int = 1
    theme: str = DEFAULT_THEME


@dataclass(frozen=True)
class DataFolder:
    """Nothing is created until there is something to put in it."""

    root: Path

    @classmethod
    def at(cls, path: Path | None) -> "DataFolder":
        if path:
            return cls(path.expanduser())
        import platformdirs

        return cls(platformdirs.user_data_path("riverdelve", appauthor=False))

    @property
    def designs(self) -> Path:
        """Where the designer saves recipes."""
        return self.root / "mods" / "workshop" / "recipes"

    def in_mods(self) -> list[Path]:
        """All that is in mods/, by name, whether or not it is a mod."""
        try:
            return visible_files(self.root / "mods")
        except OSError:
            return []

    def mods(self, named: list[Path]) -> list[Path]:
        """In the order that they apply: those in mods/ by name, then those named on the command line."""
        installed = [path for path in self.in_mods() if path.suffix.lower() in _MOD_SUFFIXES or path.is_dir()]
        return [*installed, *(path.expanduser() for path in named)]

    def settings(self) -> Settings:
        """A DataError lists the faults in settings.toml."""
        path = self.root / "settings.toml"
        try:
            table = read_toml(path) if path.is_file() else {}
        except OSError:  # a data folder that cannot be entered holds no settings
            table = {}
        return _checked(table, path)

    def change_settings(self, **changes: object) -> None:
        """Edit settings.toml in place, keeping its comments, layout and other settings.

        Raises an OSError, or a DataError if the file has a fault or would get one. Then it is left as it was.
        """
        import tomlkit

        path = self.root / "settings.toml"
        self.settings()
        old = path.read_bytes().decode("utf-8-sig") if path.is_file() else f"format = {Settings().format}\n"
        document = tomlkit.parse(tidied(old))
        document.update(changes)
        _checked(document.unwrap(), path)
        self.root.mkdir(parents=True, exist_ok=True)
        write_whole(path, document.as_string().encode())


def _checked(table: dict[str, Any], path: Path) -> Settings:
    faults = Faults()
    settings = read_entry(Settings, table, Place(path), faults)
    faults.raise_any()
    return settings or Settings()
