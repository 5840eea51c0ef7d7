"""A PNG of sprites in rows and columns, laid out as Tiled lays out a tileset."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from levelgen.data.schema import Entry
from levelgen.data.values import Colour
from levelgen.fonts import Rgba

_LARGEST = 8192  # pixels a side

SpriteSide = Annotated[int, Meta(ge=4, le=128, description="of one sprite, in pixels")]


class SpriteSheet(Entry, frozen=True, kw_only=True):
    """One image, and how it is cut up."""

    image: Annotated[str, Meta(description="a PNG file, named from the folder of sprites.toml")] = ""
    width: SpriteSide = 16
    height: SpriteSide = 16
    margin: Annotated[int, Meta(ge=0, le=128, description="pixels round the edge of the image")] = 0
    spacing: Annotated[int, Meta(ge=0, le=128, description="pixels between sprites")] = 0
    transparent: Annotated[Colour | None, Meta(description="a colour that is not drawn")] = None

    def pixels(self) -> Rgba:
        """The whole image, with the `transparent` colour made clear. A ValueError says why there is none."""
        from PIL import Image

        try:
            with Image.open(self.image, formats=["PNG"]) as image:
                if max(image.size) > _LARGEST:
                    raise ValueError(f"it is over {_LARGEST} pixels a side")
                pixels = np.array(image.convert("RGBA"))
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            raise ValueError(f"{self.image!r} is not a readable PNG: {error}") from None
        except MemoryError:  # a damaged length can ask for gigabytes
            raise ValueError(f"{self.image!r} is not a readable PNG: it is damaged, or too large") from None
        if self.transparent is not None:
            pixels[(pixels[..., :3] == self.transparent).all(axis=-1)] = 0
        return pixels

    def grid(self, width: int, height: int) -> tuple[int, int]:
        """The columns and rows of whole sprites in an image of this size."""
        columns, rows = (
            max(room - self.margin + self.spacing, 0) // (side + self.spacing)
            for room, side in ((width, self.width), (height, self.height))
        )
        return columns, rows

    def misfit(self, width: int, height: int) -> str:
        """Why an image of this size does not suit the settings, or "". The far margin may be left off."""
        sides = zip((width, height), (self.width, self.height), self.grid(width, height), strict=True)
        for way, (room, side, count) in zip(("wide", "high"), sides, strict=True):
            used = self.margin + max(count, 1) * (side + self.spacing) - self.spacing
            if room - used not in (0, self.margin, self.spacing):
                return (
                    f"the image is {room} pixels {way}, but {max(count, 1)} sprites of {side} with "
                    f"margin {self.margin} and spacing {self.spacing} take {used + self.margin}"
                )
        return ""

    def cut(self) -> NDArray[np.uint8]:
        """The sprites, as [row, column, y, x, RGBA]."""
        pixels = self.pixels()
        columns, rows = self.grid(pixels.shape[1], pixels.shape[0])
        y, x = (
            self.margin + np.arange(count)[:, None] * (side + self.spacing) + np.arange(side)
            for count, side in ((rows, self.height), (columns, self.width))
        )
        sprites: NDArray[np.uint8] = pixels[y[:, None, :, None], x[None, :, None, :]]
        return sprites
