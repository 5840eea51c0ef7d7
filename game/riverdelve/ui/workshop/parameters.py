"""Nudging a step's parameter up or down, by what its type allows."""

from typing import Any

import msgspec.inspect as types

from levelgen.data.schema import fields_of
from levelgen.data.shapes import shape_of
from levelgen.recipes.recipe import Instruction
from riverdelve.content.load import Content
from riverdelve.ui.play.screen import following


def _bare(info: types.Type) -> types.Type:
    if isinstance(info, types.Metadata):
        return _bare(info.type)
    if isinstance(info, types.UnionType):
        return _bare(next(option for option in info.types if not isinstance(option, types.NoneType)))
    return info


def nudged(content: Content, step: Instruction, key: str, value: Any, direction: int) -> Any:
    """The next value of a number, a switch, a choice or a name. Anything else raises a ValueError."""
    kind = fields_of(type(step))[key].type
    info = _bare(types.type_info(kind))
    if isinstance(info, types.BoolType):
        return not value
    if isinstance(info, types.IntType | types.FloatType):
        value = value or 0
        if isinstance(info, types.IntType):
            change: float = max(abs(value) // 10, 1)
        else:
            change = 0.02 if info.le == 1 else max(float(f"{abs(value) / 10:.1g}"), 0.05)
        value = round(value + direction * change, 4)
        value = value if info.ge is None else max(value, info.ge)
        return value if info.le is None else min(value, info.le)
    if isinstance(info, types.LiteralType):
        options: list[Any] = list(info.values)
    elif named := shape_of(kind).names:
        options = sorted(content.book.names()[named])
    else:
        raise ValueError(f"{key} has no next value; type one instead.")
    return following(options, value, direction)


def explanation(step: Instruction, key: str) -> str:
    """The parameter's description, if it has one."""
    info = types.type_info(fields_of(type(step))[key].type)
    texts = (info.extra_json_schema or {}) if isinstance(info, types.Metadata) else {}
    return str(texts.get("title") or texts.get("description", ""))
