"""Which files of a mod hold which kind of data."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from levelgen.arguments import unknown
from levelgen.data.archives import unpacked
from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml
from levelgen.data.suffixes import LEVEL_SUFFIXES

#: Each is one file, `<kind>.toml`. From entities on, they are the game's.
FILE_KINDS = (
    "tiles", "autotile", "palettes", "biomes",
    "entities", "behaviours", "statuses", "talents", "starts", "rules", "adventure",
    "keys", "themes", "sprites",
)  # fmt: skip
#: Each is a folder of .toml files.
FOLDER_KINDS = ("entities", "recipes", "vaults", "machines", "patterns")

ModFiles = defaultdict[str, list[Path]]


def find_files(mods: Iterable[Path], faults: Faults) -> ModFiles:
    """The files of each kind, in the order that they apply: mod by mod, and by name within a mod."""
    found: ModFiles = defaultdict(list)
    for mod in mods:
        try:
            if folder := folder_of(mod):
                _add_folder(folder, found, faults)
            elif mod.exists():
                found[_kind_of_lone_file(mod)].append(mod)
            else:
                faults.add(Place(mod), "there is no such file or folder")
        except OSError as error:
            faults.add(Place(mod), f"cannot be read: {error.strerror}")
        except ValueError as error:
            faults.add(Place(mod), str(error))
    return found


def folder_of(mod: Path) -> Path | None:
    """Where the files of a folder or a zip are; None for a lone file."""
    if mod.is_dir():
        return mod
    if mod.suffix.lower() != ".zip" or not mod.is_file():
        return None
    folder = unpacked(mod)
    while True:  # people zip a mod's folder as often as its contents, perhaps with a README beside it
        paths = visible_files(folder)
        inner = [path for path in paths if path.is_dir()]
        if len(inner) != 1 or any(kind_of(path) for path in paths):
            return folder
        folder = inner[0]


def kind_of(path: Path) -> str | None:
    """The kind of data in a file or a folder at the top of a mod, if it is read."""
    name, suffix = path.name.lower(), path.suffix.lower()
    if name in FOLDER_KINDS and path.is_dir():
        return name
    if suffix == ".toml" and path.stem.lower() in FILE_KINDS:
        return path.stem.lower()
    return "tiles" if suffix == ".json" and "tile" in name and not name.endswith(".schema.json") else None


def visible_files(folder: Path) -> list[Path]:
    """Leaves out what editors and file managers keep beside people's files."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "#", "~", "__")))


def _add_folder(mod: Path, found: ModFiles, faults: Faults) -> None:
    before = sum(map(len, found.values())) + len(faults)
    paths = visible_files(mod)
    for path in sorted(paths, key=Path.is_dir):  # entities/ comes after entities.toml
        name, suffix = path.name.lower(), path.suffix.lower()
        if (kind := kind_of(path)) in FOLDER_KINDS and path.is_dir():
            suffixes = (".toml", *LEVEL_SUFFIXES) if kind == "vaults" else (".toml",)
            found[name] += [file for file in visible_files(path) if file.suffix.lower() in suffixes]
        elif kind:
            found[kind].append(path)
        elif suffix == ".toml" or ".toml.txt" in name or (path.is_dir() and name + "s" in FOLDER_KINDS):
            names = [*(f"{kind}.toml" for kind in FILE_KINDS), *FOLDER_KINDS]
            faults.add(Place(path), unknown("name for a mod's file", path.name, names))
    # An empty folder is a mod that is yet to be written. One full of other things is a wrong path.
    is_bare = all(path.name.lower() in (*FOLDER_KINDS, "schemas") for path in paths)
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
