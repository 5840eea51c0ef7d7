"""A level as plain text."""

import numpy as np

from levelgen.export.scene import Figures, Scene
from levelgen.level import Level
from levelgen.looks import Looks
from levelgen.recipes.draft import Draft


def as_text(draft: Draft | Level, *, figures: Figures | None = None, looks: Looks | None = None) -> str:
    """The surface, one line a row, with its entities and `@` at the start. No newline follows the last."""
    return lines(Scene(draft, figures, looks))[:-1]


def lines(scene: Scene) -> str:
    # With no colour to tell them apart, a blank variant of water or snow would read as nothing at all.
    for_blanks = np.array([ord(" " if tile.autotile else tile.glyph) for tile in scene.looks.tiles])
    strips = []
    for window in scene.rows():
        glyphs, marks = scene.ground(window).glyphs, scene.marks.within(window)
        codes = np.full((window.height, window.width + 1), ord("\n"), "<u4")
        codes[:, :-1] = np.where(glyphs == ord(" "), for_blanks.take(scene.surface.ids[window.cells]), glyphs)
        codes[marks.y, marks.x] = marks.glyphs
        strips.append(codes.tobytes().decode("utf-32-le"))
    return "".join(strips)
