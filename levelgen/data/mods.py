"""Which files of a mod hold which kind of data."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from levelgen.arguments import unknown
from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml

#: Each is one file, `<kind>.toml`. The last five are the game's.
FILE_KINDS = ("tiles", "autotile", "palettes", "entities", "keys", "themes", "sprites", "adventure")
#: Each is a folder of .toml files.
FOLDER_KINDS = ("recipes", "vaults", "machines", "patterns")

ModFiles = defaultdict[str, list[Path]]


def find_files(mods: Iterable[Path], faults: Faults) -> ModFiles:
    """The files of each kind, in the order that they apply: mod by mod, and by name within a mod."""
    found: ModFiles = defaultdict(list)
    for mod in mods:
        try:
            if mod.is_dir():
                _add_folder(mod, found, faults)
            elif mod.exists():
                found[_kind_of_lone_file(mod)].append(mod)
            else:
                faults.add(Place(mod), "there is no such file or folder")
        except OSError as error:
            faults.add(Place(mod), f"cannot be read: {error.strerror}")
    return found


def visible_files(folder: Path) -> list[Path]:
    """Leaves out what editors and file managers keep beside people's files."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "#", "~", "__")))


def _add_folder(mod: Path, found: ModFiles, faults: Faults) -> None:
    before = sum(map(len, found.values())) + len(faults)
    paths = visible_files(mod)
    for path in paths:
        name, suffix = path.name.lower(), path.suffix.lower()
        if name in FOLDER_KINDS and path.is_dir():
            found[name] += [file for file in visible_files(path) if file.suffix.lower() == ".toml"]
        elif suffix == ".toml" and path.stem.lower() in FILE_KINDS:
            found[path.stem.lower()].append(path)
        elif suffix == ".json" and "tile" in name and not name.endswith(".schema.json"):
            found["tiles"].append(path)
        elif suffix == ".toml" or ".toml.txt" in name or (path.is_dir() and name + "s" in FOLDER_KINDS):
            names = [*(f"{kind}.toml" for kind in FILE_KINDS), *FOLDER_KINDS]
            faults.add(Place(path), unknown("name for a mod's file", path.name, names))
    # An empty folder is a mod that is yet to be written. One full of other things is a wrong path.
    is_bare = all(path.name.lower() in FOLDER_KINDS for path in paths)
    if not is_bare and sum(map(len, found.values())) + len(faults) == before:
        faults.add(Place(mod), "the folder holds no mod files, such as tiles.toml or recipes/")


def _kind_of_lone_file(path: Path) -> str:
    if path.parent.name.lower() in FOLDER_KINDS:
        return path.parent.name.lower()
    if path.stem.lower() in FILE_KINDS:
        return path.stem.lower()
    try:
        return "recipes" if isinstance(read_toml(path).get("steps"), list) else "tiles"
    except ValueError:  # JSON, or a fault that reading it as tiles will report
        return "tiles"
