"""The player's data folder: saves, replays, mods, exports and settings."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from levelgen.arguments import unknown
from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml, tidied
from levelgen.data.mods import visible_files
from levelgen.data.schema import Entry, read_entry
from levelgen.data.writing import write_whole
from riverdelve.content.keys import COMMANDS, key_name
from riverdelve.content.themes import DEFAULT_THEME
from riverdelve.insets import LARGEST_ZOOM

_MOD_SUFFIXES = (".toml", ".json", ".zip")


class Settings(Entry, frozen=True, kw_only=True, omit_defaults=False):
    format: int = 1
    theme: str = DEFAULT_THEME
    look: Literal["auto", "glyphs", "sprites"] = "auto"
    square: bool = False
    font: str = ""
    zoom: Annotated[int, Meta(ge=0, le=LARGEST_ZOOM)] = 0
    full_screen: bool = False
    animation: bool = True
    flicker: Literal["window", "always", "never"] = "window"
    keys: dict[str, list[str]] = {}

    def __post_init__(self) -> None:
        bound: dict[str, str] = {}
        for command, keys in self.keys.items():
            if command not in COMMANDS:
                raise ValueError(f"keys: {unknown('command', command, COMMANDS)}")
            for key in keys:
                if (other := bound.setdefault(key_name(key), command)) != command:
                    raise ValueError(f"keys: {key!r} is bound to both {other} and {command}")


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

        A table is changed entry by entry, and None removes an entry.
        Raises an OSError, or a DataError if the file has a fault or would get one. Then it is left as it was.
        """
        import tomlkit

        path = self.root / "settings.toml"
        self.settings()
        old = path.read_bytes().decode("utf-8-sig") if path.is_file() else f"format = {Settings().format}\n"
        document = tomlkit.parse(tidied(old))
        _merge(document, changes)
        _checked(document.unwrap(), path)
        self.root.mkdir(parents=True, exist_ok=True)
        write_whole(path, document.as_string().encode())


def _merge(table: Any, changes: dict[str, Any]) -> None:
    for name, value in changes.items():
        if value is None:
            table.pop(name, None)
        elif isinstance(value, dict):
            table.setdefault(name, {})
            _merge(table[name], value)
        else:
            table[name] = value


def _checked(table: dict[str, Any], path: Path) -> Settings:
    faults = Faults()
    settings = read_entry(Settings, table, Place(path), faults)
    faults.raise_any()
    return settings or Settings()
