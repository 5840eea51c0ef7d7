"""Checking entries that were built in Python."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from levelgen.data.faults import Faults, Place
from levelgen.data.schema import E, fields_of, make_entry, read_fields
from levelgen.data.values import Glyphs


def reread(entry: E, place: Place, faults: Faults, changes: Mapping[str, Any]) -> E:
    """Constructors check no types or ranges, so the entry's fields go the way that a file's do."""
    table = {}
    for key, field in fields_of(type(entry)).items():
        if (value := getattr(entry, field.name)) is not field.default:
            with suppress(TypeError):  # a function or an array, which no file could give
                table[key] = as_data(value)
    for key, value in changes.items():
        table[key] = value
        with suppress(TypeError):
            table[key] = as_data(value)
    before = len(faults)
    fields = msgspec.structs.asdict(entry) | read_fields(type(entry), table, place, faults)
    return (len(faults) == before and make_entry(type(entry), fields, place, faults)) or entry


def as_data(value: Any) -> Any:
    """Only tables, lists, text, numbers and truth values; a TypeError if it holds anything else."""
    return msgspec.to_builtins(value, enc_hook=_plain_value)


def _plain_value(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Glyphs | Path):
        return str(value)
    raise TypeError(f"{value!r:.80} is not a value that a file can hold")
