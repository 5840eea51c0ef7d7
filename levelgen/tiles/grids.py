"""From text and arrays to tile ids, and from those to masks."""

from collections.abc import Mapping, Sequence
from textwrap import dedent
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Mask
from levelgen.grids import Labels, TileIds
from levelgen.jit import kernel
from levelgen.tiles.registry import TileRegistry

_USUAL = {"#": "wall", ".": "floor", "+": "door"}
_LARGE = 2**17  # cells; a smaller map is not worth compiling a kernel for


def glyph_legend(tiles: TileRegistry) -> dict[str, str]:
    """The tile that each character stands for, when nothing else is said."""
    own = {str(tile.glyph): tile.name for tile in reversed(list(tiles))}
    return own | {glyph: name for glyph, name in _USUAL.items() if name in tiles}


def characters(text: str | Sequence[str]) -> NDArray[np.str_]:
    """The text, or a list of its rows, as a [y, x] array."""
    if isinstance(text, list | tuple) and all(isinstance(row, str) for row in text):
        text = "\n".join(row.rstrip("\r\n") for row in text)
    if not isinstance(text, str):
        raise TypeError(f"text must be a str or a list of rows, not {text!r:.80}")
    rows = "\n".join(text.removeprefix("\ufeff").replace("\xa0", " ").splitlines())
    if len(set(map(len, lines := dedent(rows).strip("\n").split("\n")))) > 1:
        lines = [line.rstrip() for line in lines]  # editors show no spaces at the end of a line
    if not lines[0]:
        raise ValueError("text holds no rows")
    for number, line in enumerate(lines, 1):
        if len(line) != len(lines[0]):
            raise ValueError(f"text is ragged: row {number} has {len(line)} characters, not {len(lines[0])}")
    return np.array(lines).view("U1").reshape(len(lines), -1)


def ids_of(
    values: NDArray[Any], legend: Mapping[Any, str] | Sequence[str] | None, tiles: TileRegistry
) -> NDArray[np.uint16]:
    """The id for each value. Values are looked up, never cast, so 1.5 and -1 are no tile's."""
    if isinstance(legend, str):
        raise TypeError(f"legend must be a dict or a list of tiles' names, not {legend!r:.80}")
    if legend is None:
        by_kind: dict[str, Any] = {"b": ("wall", "floor"), "U": {name: name for name in tiles.names}}
        legend = by_kind.get(values.dtype.kind, tiles.names)
    names = legend if isinstance(legend, Mapping) else dict(enumerate(legend))
    distinct = np.unique(values)
    which = np.searchsorted(distinct, values)
    for index, value in enumerate(distinct.tolist()):
        if value not in names:
            place = ",".join(map(str, np.argwhere(which == index)[0][::-1]))
            raise ValueError(f"there is no tile for {value!r:.80} at {place}; name one in legend")
    ids = [tiles.id_of(names[value], f"legend[{value!r:.80}]") for value in distinct.tolist()]
    return np.array(ids, np.uint16).take(which)


def holding(ids: TileIds | Labels, wanted: Mask) -> Mask:
    """`wanted[ids]`: where a map holds a wanted tile or region. On a large map it is four times as quick."""
    if ids.size < _LARGE or ids.max() >= len(wanted):
        return wanted.take(ids)
    mask = np.empty(ids.shape, np.bool_)
    _look_up(ids.ravel(), wanted.view(np.uint8).copy(), mask.ravel().view(np.uint8))
    return mask


@kernel
def _look_up(ids: TileIds | Labels, table: NDArray[np.uint8], found: NDArray[np.uint8]) -> None:
    for cell in range(len(ids)):
        found[cell] = table[np.uint64(ids[cell])]
