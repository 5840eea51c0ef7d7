"""The land as a 16-bit greyscale PNG."""

import io
from os import PathLike
from typing import NamedTuple

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from levelgen.arguments import ProgressFunc
from levelgen.countryside.climate import RELIEF
from levelgen.countryside.world import Countryside
from levelgen.data.writing import write_all
from levelgen.meshes.land import checked_area, checked_path
from levelgen.rivers.refinement import blocks

_WHITE = 2**16 - 1
_SEA_LEVEL = 2**14  # the first value that is dry
_STEPS = 2**14  # to a unit of altitude, which leaves room for -1 to 3


class HeightScale(NamedTuple):
    """In tiles. A pixel's height above the sea is `black + (white - black) * value / 65535`."""

    black: float
    white: float
    pixel: int  # a pixel's side

    def __str__(self) -> str:
        return (
            f"black is {self.black:.3f} and white is {self.white:.3f} tiles above the sea, "
            f"and a pixel's side is {self.pixel}"
        )


def write_heights(
    world: Countryside,
    path: str | PathLike[str],
    x: int,
    y: int,
    width: int,
    height: int,
    lod: int = 0,
    *,
    overwrite: bool = False,
    progress: ProgressFunc | None = None,
) -> HeightScale:
    """A pixel for each cell. Returns the scale, which the file's text holds too.

    All windows have one scale, so that they tile, unless very rough land needs a wider one.
    """
    (bounds, lod), target = checked_area(world, x, y, width, height, lod), checked_path(path, overwrite)
    report, parts = progress or (lambda share: None), list(blocks(bounds))
    values = np.empty((bounds.height, bounds.width), np.int32)
    for done, block in enumerate(parts, 1):
        values[block.within(bounds)] = np.floor(world.landscape.window(*block, lod).altitude * _STEPS)
        report(0.5 * done / len(parts))
    step = RELIEF / _STEPS
    while values.min() < -_SEA_LEVEL or values.max() > _WHITE - _SEA_LEVEL:
        values >>= 1
        step *= 2
    black = (0.5 - _SEA_LEVEL) * step  # a value stands for the middle of its step
    scale, text = HeightScale(black, black + _WHITE * step, 1 << lod), PngInfo()
    for key, value in {"Description": f"Heights: {scale}.", **scale._asdict()}.items():
        text.add_text(key, str(value))
    values += _SEA_LEVEL
    Image.fromarray(values.astype(np.uint16)).save(png := io.BytesIO(), "png", pnginfo=text, compress_level=3)
    write_all({target: png.getvalue()}, overwrite)
    report(1)
    return scale
