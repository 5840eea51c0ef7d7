"""Turns parsed tables into typed entries, field by field, so that one fault never hides the next."""

import math
import unicodedata
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union

import msgspec
from msgspec.structs import FieldInfo

from levelgen.arguments import unknown
from levelgen.data.faults import Faults, Place
from levelgen.data.shapes import member_for, shape_of
from levelgen.data.values import decode_value


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table in a data file. A ValueError from `__post_init__` becomes a fault of the entry."""

    @classmethod
    def kind_of(cls, table: dict[str, Any]) -> tuple[type["Entry"], dict[str, Any]]:
        """The class that reads a nested table, and its fields. A family of entries picks its member here."""
        return cls, table


E = TypeVar("E", bound=Entry)
BAD: Any = object()


@cache
def fields_of(kind: type[Entry]) -> dict[str, FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def read_fields(kind: type[Entry], table: Any, place: Place, faults: Faults) -> dict[str, Any]:
    """The good fields of `table`, converted. The others are recorded in `faults`."""
    if not isinstance(table, dict):
        faults.add(place, f"expected a table of fields, got {table!r:.60}")
        return {}
    fields, good = fields_of(kind), {}
    for key, value in table.items():
        if key not in fields:
            faults.add(place.at(key), unknown("field", key, fields))
        elif (converted := read_value(fields[key].type, value, place.at(key), faults)) is not BAD:
            good[fields[key].name] = converted
    return good


def make_entry(kind: type[E], fields: dict[str, Any], place: Place, faults: Faults) -> E | None:
    if missing := [
        key for key, field in fields_of(kind).items() if field.required and field.name not in fields
    ]:
        for key in missing:
            if not any(
                fault.place.file == place.file and _is_inside(fault.place, place.at(key)) for fault in faults
            ):
                faults.add(place.at(key), "this field is missing")
        return None
    with faults.catching(place):
        return kind(**fields)
    return None


def _is_inside(inner: Place, outer: Place) -> bool:
    return inner.entry == outer.entry and inner.field.startswith(outer.field)


def read_entry(kind: type[E], table: Any, place: Place, faults: Faults) -> E | None:
    """The entry, as far as its good fields make one."""
    fields = read_fields(kind, table, place, faults)
    return make_entry(kind, fields, place, faults) if isinstance(table, dict) else None


def read_value(kind: Any, value: Any, place: Place, faults: Faults) -> Any:
    """`value` as a `kind`, or BAD with a fault recorded."""
    bare, origin, arguments, *_ = shape_of(kind)
    if isinstance(bare, type) and not origin and issubclass(bare, Entry):
        with faults.catching(place):
            bare, value = bare.kind_of(value) if isinstance(value, dict) else (bare, value)
            return read_entry(bare, value, place, faults) or BAD
        return BAD
    if origin in (Union, UnionType) and (member := member_for(arguments, value)):
        return read_value(member, value, place, faults)
    if origin is list and isinstance(value, list) and (bare is kind or shape_of(arguments[0]).may_name):
        items = [read_value(arguments[0], item, place.at(i), faults) for i, item in enumerate(value)]
        return [item for item in items if item is not BAD]
    if origin is list and isinstance(value, dict) and _holds_entries(arguments[0]):
        return read_value(kind, [value], place, faults)  # one table, with the brackets left off
    if origin is dict and isinstance(value, dict) and bare is kind:
        pairs = {key: read_value(arguments[1], item, place.at(key), faults) for key, item in value.items()}
        return {key: item for key, item in pairs.items() if item is not BAD}
    with faults.catching(place):
        if origin is Literal and value not in arguments:
            raise ValueError(unknown("choice", value, map(str, arguments)))
        check_plain(value)
        try:
            return msgspec.convert(value, kind, dec_hook=decode_value, strict=False)
        except msgspec.ValidationError as error:
            raise ValueError(_plain_words(str(error), value)) from None
    return BAD


def _holds_entries(kind: Any) -> bool:
    bare = shape_of(kind).bare
    return isinstance(bare, type) and issubclass(bare, Entry)


def check_plain(value: Any) -> None:
    """Refuse control characters and numbers that are not finite, wherever they are in `value`."""
    if isinstance(value, list):
        for item in value:
            check_plain(item)
    elif isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"expected a finite number, got {value}")
    elif isinstance(value, str) and not value.isprintable():
        for char in set(value) - set("\t\r\n"):
            if unicodedata.category(char) in ("Cc", "Cs"):
                raise ValueError(f"the text holds the control character {char!a}; remove it")


_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text in quotes",
    "`bool`": "true or false",
    "`bool | null`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
}


def _plain_words(message: str, value: Any) -> str:
    if not message.startswith("Expected"):
        return message
    wanted = message.split(", got")[0].split(" - at")[0]
    for term, words in _WORDS.items():
        wanted = wanted.replace(term, words)
    return f"expected{wanted.removeprefix('Expected')}, got {value!r:.60}"
