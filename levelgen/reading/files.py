"""Reading a level in the format that a file's suffix names."""

from pathlib import Path

from levelgen.data.faults import DataError, Fault, Place
from levelgen.data.suffixes import LEVEL_SUFFIXES
from levelgen.level_file import LevelFile, check_inside, named_places, wired_places
from levelgen.reading.document import read_document
from levelgen.reading.key import LevelKey
from levelgen.reading.raw import read_bytes
from levelgen.reading.rexpaint import read_xp
from levelgen.reading.tiled import read_tmx


def read_file(path: Path, key: LevelKey) -> LevelFile:
    """The level has the key's tiles under their ids, then any that the file adds. A fault is a DataError."""
    try:
        match path.suffix.lower():
            case ".json":
                drawn = read_document(read_bytes(path), key)
            case ".tmx":
                drawn = read_tmx(path, key)
            case ".xp":
                drawn = read_xp(read_bytes(path), key)
            case _:
                raise ValueError(f"a level's file must end in {', '.join(LEVEL_SUFFIXES)}")
        places = named_places(drawn.start, drawn.spawns)
        check_inside(drawn.level, places + wired_places(drawn.parts))
        drawn.level.occupied = {place for _, place in places}
    except RecursionError:
        raise DataError([Fault(Place(path), "the file is nested too deeply")]) from None
    except ValueError as error:
        raise DataError(Fault(Place(path), cause) for cause in str(error).split("\n")) from None
    return drawn
