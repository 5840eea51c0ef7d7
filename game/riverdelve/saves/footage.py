"""What the player saw, as plain data that needs neither the rules nor any mod. docs/formats.md describes it.

Frames are stored as lists, so a field may only be added at the end, with a default.
"""

import struct
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import msgspec
import zstandard
from msgspec import Meta, Struct

from levelgen.data.faults import printable

#: Light is stored as its square root, in this many steps up to full daylight.
LIGHT_STEPS = 16
_REEL_FRAMES = 400
_LARGEST_REEL = 2**27
_LENGTH = struct.Struct("<I")

_Byte = Annotated[int, Meta(ge=0, le=255)]
_Rgb = tuple[_Byte, _Byte, _Byte]
_Char = Annotated[str, Meta(min_length=1, max_length=1)]
_Far = Annotated[int, Meta(ge=-(2**48), le=2**48)]
_Side = Annotated[int, Meta(ge=0, le=1024)]
_Area = tuple[_Far, _Far, _Side, _Side]


class TileLook(Struct, frozen=True, omit_defaults=True):
    """The fields of a tile that decide how it is drawn."""

    glyph: _Char
    fg: _Rgb
    bg: _Rgb
    variants: str = ""
    vary: Annotated[float, Meta(ge=0, le=1)] = 0.0
    autotile: str = ""
    joins: str = ""
    solid: bool = False
    water: bool = False
    door: bool = False
    stairs_down: bool = False
    stairs_up: bool = False


class Legend(Struct, array_like=True):
    """What the tile numbers of this frame and of later ones stand for."""

    tiles: list[TileLook]
    #: For each autotile table: its bits, its glyphs, and whether it is hollow.
    tables: dict[str, tuple[Literal[4, 8], str, bool]]


class Patch(Struct, array_like=True):
    """Some cells of an area, as one bit for each, and then the same number of bytes for each of those."""

    area: _Area
    cells: bytes
    values: bytes


class Figure(Struct, array_like=True):
    """Something drawn over the ground. With no glyph it only colours the background."""

    x: _Far
    y: _Far
    glyph: Annotated[str, Meta(max_length=1)]
    fg: _Rgb
    role: str = ""
    bg: _Rgb | None = None


class Gauge(Struct, array_like=True):
    """A line of the panel. One with a `share`, in hundredths, is a bar; a foe's bar has its `glyph`."""

    text: str
    role: str = ""
    share: Annotated[int, Meta(ge=0, le=100)] | None = None
    #: In place of its role's colour.
    fg: _Rgb | None = None
    glyph: Annotated[str, Meta(max_length=1)] = ""
    #: A number to go after the text, if there is room.
    figure: str = ""


class Frame(Struct, array_like=True):
    """The screen after one action."""

    turn: _Far
    stage: str
    title: str
    #: None where the land has no end.
    bounds: _Area | None
    eye: tuple[_Far, _Far]
    #: The player's height, where the ground is not flat.
    height: Annotated[int, Meta(ge=-(2**15), lt=2**15)] | None
    daylight: _Rgb | None
    figures: list[Figure]
    panel: list[Gauge]
    #: The new ones, each with its tone and how often it has been repeated.
    messages: list[tuple[str, str, int]]
    #: The cells in view, with red, green and blue light unless it is day.
    seen: Patch
    #: The remembered cells that changed, with a tile number and a height of 16 bits each.
    learnt: Patch | None
    legend: Legend | None
    #: The known ground that foes were watching. Each cell's value is 1 if it is plain enough to be marked.
    watched: Patch | None = None
    #: In sight, though the panel may list fewer.
    foes: Annotated[int, Meta(ge=0, le=2**24)] = 0


class Reels:
    """Encoded frames, compressed a few hundred at a time."""

    def __init__(self, sealed: Iterable[bytes] = ()) -> None:
        self._sealed = list(sealed)
        self._open: list[bytes] = []

    def extended(self, frames: Iterable[bytes]) -> list[bytes]:
        """Add frames, and return every reel so far."""
        for frame in frames:
            self._open.append(frame)
            if len(self._open) == _REEL_FRAMES:
                self._sealed.append(self._compressed(12))
                self._open = []
        return [*self._sealed, *([self._compressed(6)] if self._open else [])]

    def _compressed(self, level: int) -> bytes:
        compressor = zstandard.ZstdCompressor(level, write_checksum=True)
        return compressor.compress(b"".join(with_lengths(self._open)))


def frames_in(reels: Iterable[bytes]) -> Iterator[Frame]:
    """Raises a ValueError on reaching a reel that is damaged."""
    decoder = msgspec.msgpack.Decoder(Frame)
    try:
        for reel in reels:
            if not 0 <= zstandard.frame_content_size(reel) <= _LARGEST_REEL:
                raise ValueError("a reel is too large")
            yield from map(decoder.decode, split_by_lengths(zstandard.decompress(reel)))
    except (zstandard.ZstdError, msgspec.DecodeError, ValueError, RecursionError) as error:
        raise ValueError(f"the footage is damaged: {printable(error)}") from None


def with_lengths(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Each piece, after its length in four bytes."""
    return (_LENGTH.pack(len(piece)) + piece for piece in pieces)


def split_by_lengths(data: bytes) -> Iterator[bytes]:
    """The pieces that `with_lengths` was given."""
    end = 0
    while end < len(data):
        start = end + _LENGTH.size
        end = start + int.from_bytes(data[end:start], "little")
        if end > len(data):
            raise ValueError("it is cut short")
        yield data[start:end]
