"""Finding and checking the fields that name other entries."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from levelgen.arguments import unknown
from levelgen.data.faults import Faults, Place
from levelgen.data.schema import Entry, fields_of
from levelgen.data.shapes import member_for, shape_of


def references(value: Any, place: Place, kind: Any = None) -> Iterator[tuple[Place, str, str]]:
    """(place, "tile" or the like, name) for each field under `value` that is marked with `naming`."""
    shape = shape_of(member_for(shape_of(kind).arguments, value) or kind)
    if isinstance(value, Entry):
        for key, field in fields_of(type(value)).items():
            if shape_of(field.type).may_name:
                yield from references(getattr(value, field.name), place.at(key), field.type)
    elif isinstance(value, dict) and shape.may_name:
        for key, item in value.items():
            yield from references(key, place, shape.arguments[0])
            yield from references(item, place.at(key), shape.arguments[1])
    elif isinstance(value, list | tuple) and shape.may_name:
        for index, item in enumerate(value):
            yield from references(item, place.at(index), shape.arguments[0])
    elif value and shape.names:
        yield place, shape.names, value


def check_references(
    value: Any, place: Place, known: Mapping[str, Collection[str]], faults: Faults, kind: Any = None
) -> None:
    """Record each name under `value` that is missing from `known`. Kinds not in `known` pass."""
    for where, named, name in references(value, place, kind):
        if named in known and name not in known[named]:
            faults.add(where, unknown(named, name, known[named]))
