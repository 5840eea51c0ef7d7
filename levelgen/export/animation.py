"""A level's generation as a GIF: a frame for each step."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from math import ceil, sqrt
from typing import TYPE_CHECKING

from levelgen.export.image import dot_image, dot_size, enlarged, fits_glyphs, glyph_image
from levelgen.export.scene import Scene
from levelgen.export.sheet import captioned
from levelgen.looks import Looks
from levelgen.recipes.run import grow

if TYPE_CHECKING:
    from PIL.Image import Image

_FRAME_PIXELS = 2**21
_TOTAL_PIXELS = 2**27  # Pillow holds every frame until the last is written
_NARROWEST = 400
_STEP_MILLISECONDS, _LAST_MILLISECONDS = 800, 3000


def gif_file(scene: Scene) -> bytes:
    first, *later = _frames(scene)
    durations = [_STEP_MILLISECONDS] * len(later) + [_LAST_MILLISECONDS]
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=later, duration=durations, loop=0, optimize=False)
    return file.getvalue()


def _frames(final: Scene) -> Iterator["Image"]:
    from PIL.Image import Quantize

    done, level = final.draft, final.level
    pixels = min(_FRAME_PIXELS, _TOTAL_PIXELS // (done.steps_done + 1))
    in_glyphs = fits_glyphs(final, pixels) and not done.painting
    size = level.width, level.height
    stages = iter([done])  # a level that no steps made has only its present state to show
    if done.recipe.steps:
        stages = grow(done.recipe, done.seed, size=size, catalog=done.catalog, at=done.at, lod=done.lod)
    for draft in islice(stages, done.steps_done + 1):
        # A step may add tiles, and the final looks then fit only the later frames.
        fits = draft.level.tiles.names == level.tiles.names
        looks = (
            final.looks if fits else Looks(draft.level.tiles, draft.catalog.autotiles, font=final.looks.font)
        )
        scene = Scene(draft, final.figures, looks)
        if in_glyphs:
            image = glyph_image(scene)
        else:
            image = enlarged(dot_image(scene), dot_size(level, pixels))
            image = image.reduce(ceil(sqrt(image.width * image.height / pixels)))
        yield captioned(image, _caption(scene), _NARROWEST).quantize(method=Quantize.FASTOCTREE)


def _caption(scene: Scene) -> str:
    steps, count = scene.draft.recipe.steps, scene.draft.steps_done
    action = steps[count - 1].action if count else "fill"
    return f"{count}/{len(steps)} {action} · {scene.title}" if steps else scene.title
