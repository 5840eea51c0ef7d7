"""Font files as players own them, made from our own font."""

import numpy as np
from PIL import Image
from tcod.tileset import CHARMAP_CP437

from levelgen.fonts import bundled_font

BEHIND = {"magenta": (255, 0, 255, 255), "black": (0, 0, 0, 255), "clear": (0, 0, 0, 0)}


def write_cp437(path, behind="magenta", cell=(10, 20)):
    font, (width, height) = bundled_font().fitted(cell), cell
    ink = np.array([font.glyph(code)[..., 3] > 110 for code in CHARMAP_CP437])
    ink = ink.reshape(16, 16, height, width).swapaxes(1, 2).reshape(16 * height, 16 * width, 1)
    image = Image.fromarray(np.where(ink, 255, BEHIND[behind]).astype(np.uint8))
    (image if behind == "clear" else image.convert("RGB")).save(path)
    return path


def write_outlines(path):
    """The small outline font that comes inside Pillow. It has little beyond ASCII."""
    from PIL import ImageFont

    path.write_bytes(ImageFont.load_default(12).font_bytes)
    return path
