"""Neighbour codes, and the tables that turn them into glyphs or sprites."""

from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from levelgen.data.schema import Entry
from levelgen.data.values import Glyphs, default
from levelgen.geometry import Mask, as_mask, neighbours, pack_bits
from levelgen.grids import TileIds, whole_array
from levelgen.jit import portable_kernel
from levelgen.paths.steps import DX, DY

Codes = NDArray[np.uint8]
#: The join of a tile that has none, and the code of its cells.
UNJOINED = -1

#: Each corner's bit, and the bits of the two sides that meet there.
_CORNERS = {16: 1 | 4, 32: 1 | 8, 64: 2 | 4, 128: 2 | 8}
_REDUCED = [
    code & ~sum(bit for bit, sides in _CORNERS.items() if code & sides != sides) for code in range(256)
]

#: The 47 codes left when a corner counts only between two sides, in rising order.
BLOB_CODES = tuple(sorted(set(_REDUCED)))
_BLOB_CASES = np.array([BLOB_CODES.index(code) for code in _REDUCED], np.uint8)


def neighbour_codes(mask: Any, bits: int = 4, *, outside: bool = False) -> Codes:
    """For every cell, which of its neighbours are in `mask`.

    Top 1, bottom 2, left 4, right 8; with 8 bits also top-left 16, top-right 32, bottom-left 64 and
    bottom-right 128. Cells beyond the edge count as `outside`.
    """
    if bits not in (4, 8):
        raise ValueError(f"bits must be 4 or 8, not {bits!r}")
    return pack_bits(neighbours(as_mask("mask", mask), outside)[: int(bits)])


class Joins(NamedTuple):
    """Which tiles join which, for any number of kinds of join."""

    own: NDArray[np.int64]  # by tile: its kind of join, or UNJOINED
    #: [join, tile]: whether it reaches that tile. A last column is for what is unknown or off the map.
    reaches: Mask
    sides: NDArray[np.int64]  # by join: the bits of a code that count

    def codes(self, ids: TileIds, known: Mask) -> NDArray[np.int16]:
        """Each cell's neighbour code, in its own tile's join. Both maps must be writable and in C order."""
        (height, width), codes = ids.shape, np.empty(ids.shape, np.int16)
        _find_codes(ids, known, *self, np.empty((height + 2) * (width + 2), np.uint32), codes)
        return codes


@portable_kernel
def _find_codes(
    ids: TileIds,
    known: Mask,
    own: NDArray[np.int64],
    reaches: Mask,
    sides: NDArray[np.int64],
    around: NDArray[np.uint32],
    codes: NDArray[np.int16],
) -> None:
    """`around` is room for the known tiles, with a border. Unsigned indexes spare the test for negatives."""
    (height, width), unknown = ids.shape, len(own)
    for at in range(len(around)):
        around[at] = unknown
    for y in range(height):
        for x in range(width):
            around[np.uint64((y + 1) * (width + 2) + x + 1)] = ids[y, x] if known[y, x] else unknown
    for y in range(height):
        for x in range(width):
            join, code = own[ids[y, x]], UNJOINED
            if join != UNJOINED:
                code = 0
                for bit in range(8):
                    beside = around[np.uint64((y + 1 + DY[bit]) * (width + 2) + x + 1 + DX[bit])]
                    code |= reaches[np.uint64(join), beside] << bit
                code &= sides[join]
            codes[y, x] = code


def blob_cases(codes: Any) -> Codes:
    """8-bit codes reduced to 0..46: each one's position in BLOB_CODES."""
    cases: Codes = _BLOB_CASES[whole_array("codes", codes, 0, 255)]
    return cases


class AutotileTable(Entry, frozen=True, kw_only=True):
    """What to draw for each of the 16 four-bit codes, or each of the 47 eight-bit cases."""

    bits: Literal[4, 8] = 4
    glyphs: Annotated[Glyphs, Meta(description="one for each case; empty keeps the tile's own")] = default(
        Glyphs, ""
    )
    sprites: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=255)], ...],
        Meta(description="for each case, which of the tile's sprites; by default the case's own number"),
    ] = ()
    hollow: Annotated[bool, Meta(description="darken the cells that are joined on every side")] = False

    def __post_init__(self) -> None:
        for field, values in (("glyphs", self.glyphs), ("sprites", self.sprites)):
            if values and len(values) != self.size:
                raise ValueError(f"{field} has {len(values)} entries, but {self.bits} bits need {self.size}")

    @property
    def size(self) -> int:
        return 16 if self.bits == 4 else len(BLOB_CODES)

    def cases(self, codes: Codes) -> Codes:
        return whole_array("codes", codes, 0, 15) if self.bits == 4 else blob_cases(codes)
