"""Writing a new mod, and the schemas that editors use."""

from pathlib import Path

import msgspec

from levelgen.assets import ASSETS
from levelgen.data.values import encode_value
from levelgen.data.writing import write_all
from riverdelve.content.schemas import schemas

_STARTER = ASSETS / "starter_mod"


def write_starter(folder: Path) -> list[Path]:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(f"{folder} already exists and is not an empty folder; nothing was written")
    written = []
    for source in sorted(_STARTER.rglob("*.toml")):
        written.append(folder / source.relative_to(_STARTER))
        written[-1].parent.mkdir(parents=True, exist_ok=True)
        write_all({written[-1]: source.read_bytes()}, overwrite=False)
    write_schemas(folder)
    return written


def write_schemas(folder: Path, *, force: bool = False) -> Path:
    """Without `force`, a schema that is there and differs raises FileExistsError, and none is written."""
    target = folder / "schemas"
    target.mkdir(parents=True, exist_ok=True)
    files = {}
    for name, schema in schemas().items():
        text = msgspec.json.format(msgspec.json.encode(schema, enc_hook=encode_value))
        path = target / f"{name}.schema.json"
        if not path.is_file() or path.read_bytes() != text:
            files[path] = text
    write_all(files, overwrite=force)
    return target
