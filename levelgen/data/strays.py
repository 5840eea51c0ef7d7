"""The files in a mod that look meant to be read, but are not."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from levelgen.data.faults import Fault, Place
from levelgen.data.mods import FILE_KINDS, FOLDER_KINDS, folder_of, kind_of, visible_files

_ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz")
_OTHER_DATA = (".json", ".yaml", ".yml", ".ini", ".cfg", ".conf", ".xml")
#: What a data file may be saved as by mistake. Only its name tells it from a README.
_TEXT = ("", ".txt", ".text", ".rtf", ".doc", ".docx")


def stray_files(mod: Path) -> Iterator[Fault]:
    """Each with what to do about it. Pictures, notes, scripts and editors' backups pass."""
    folder = folder_of(mod)
    for path in visible_files(folder) if folder else []:
        if (kind := kind_of(path)) in FOLDER_KINDS and path.is_dir():
            for inner in visible_files(path):
                if inner.is_dir() and _holds_data(inner):
                    yield _ignored(inner, f"move its files up into {kind}/")
                elif inner.is_file() and inner.suffix.lower() != ".toml" and not _is_aside(inner):
                    yield _ignored(inner, f"did you mean '{inner.name.split('.')[0]}.toml'?")
        elif not kind and (advice := _advice(path)):
            yield _ignored(path, advice)


def stray_mod(path: Path) -> Fault | None:
    """For a file among the installed mods that is not taken for one."""
    if path.suffix.lower() in _ARCHIVES:
        return _ignored(path, "unpack it, or make it a .zip")
    if _is_data(path) or _meant_kind(path):
        return _ignored(path, f"did you mean '{path.name.split('.')[0]}.toml'?")
    return None


def _advice(path: Path) -> str | None:
    kind = _meant_kind(path)
    if path.is_dir():
        if kind in FOLDER_KINDS:
            return f"did you mean '{kind}/'?"
        if _holds_data(path):
            return (
                f"put its entries in {kind}.toml"
                if kind
                else "move its files to the top, recipes/ or vaults/"
            )
    elif kind:
        return f"did you mean '{kind}.toml'?" if kind in FILE_KINDS else f"did you mean '{kind}/NAME.toml'?"
    elif path.suffix.lower() in _ARCHIVES:
        return "a mod cannot hold another; move it out"
    elif _is_like_toml(path):
        return f"the files that are read are {', '.join(f'{kind}.toml' for kind in FILE_KINDS)}"
    return None


def _meant_kind(path: Path) -> str | None:
    if not (path.is_dir() or _is_data(path) or path.suffix.lower() in _TEXT):
        return None
    stem, cutoff = path.name.lower().split(".")[0], 0.75
    nearest = get_close_matches(stem, (*FILE_KINDS, *FOLDER_KINDS), n=1, cutoff=cutoff)
    return nearest[0] if nearest and not path.name.lower().endswith(".schema.json") else None


def _is_like_toml(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix.endswith("~") or suffix == ".html":
        return False
    return path.name.lower().endswith(".toml.txt") or bool(get_close_matches(suffix[1:], ["toml"], 1, 0.7))


def _is_data(path: Path) -> bool:
    return _is_like_toml(path) or path.suffix.lower() in _OTHER_DATA


def _is_aside(path: Path) -> bool:
    """In recipes/ or vaults/, where any text file but a README was probably meant to be read."""
    is_note = path.name.lower().startswith(("readme", "licen", "notes", "todo", "credits"))
    return is_note or not (_is_data(path) or path.suffix.lower() in _TEXT)


def _holds_data(folder: Path) -> bool:
    return any(_is_like_toml(path) or kind_of(path) for path in visible_files(folder))


def _ignored(path: Path, advice: str) -> Fault:
    return Fault(Place(path), f"this is never read; {advice}")
