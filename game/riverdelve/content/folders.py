"""The player's data folder: saves, replays, mods, exports and settings."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml
from levelgen.data.mods import visible_files
from levelgen.data.schema import Entry, read_entry
from levelgen.data.writing import write_whole
from riverdelve.content.themes import DEFAULT_THEME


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

    def mods(self, named: list[Path]) -> list[Path]:
        """In the order that they apply: those in mods/ by name, then those named on the command line."""
        try:
            found = visible_files(self.root / "mods")
        except OSError:
            found = []
        installed = [path for path in found if path.suffix.lower() in (".toml", ".json") or path.is_dir()]
        return [*installed, *(path.expanduser() for path in named)]

    def settings(self) -> Settings:
        path, faults = self.root / "settings.toml", Faults()
        try:
            table = read_toml(path) if path.is_file() else {}
        except OSError:  # a data folder that cannot be entered holds no settings
            table = {}
        settings = read_entry(Settings, table, Place(path), faults)
        faults.raise_any()
        return settings or Settings()

    def save_settings(self, settings: Settings) -> None:
        self.root.mkdir(parents=True, exist_ok=True)
        write_whole(self.root / "settings.toml", msgspec.toml.encode(settings))
