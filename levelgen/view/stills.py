"""A single picture, at the best quality."""

from itertools import product

import numpy as np

from levelgen.arguments import ProgressFunc
from levelgen.countryside.world import Countryside
from levelgen.view.daylight import CLOUD_LINE, cloud_over
from levelgen.view.frames import MAX_PIXELS, MAX_SIDE, Easel, checked_size
from levelgen.view.patches import Surveyor
from levelgen.view.rings import MAX_DETAIL, Rings
from levelgen.view.spots import find_viewpoint
from levelgen.view.texels import Bytes, noise
from levelgen.view.vectors import single
from levelgen.view.viewpoint import Lens, Viewpoint, check_scene, lens_for

SIZE = 960, 540


def render_view(
    world: Countryside,
    viewpoint: Viewpoint | None = None,
    width: int = SIZE[0],
    height: int = SIZE[1],
    *,
    progress: ProgressFunc | None = None,
) -> Bytes:
    """The countryside in perspective, as RGB [y, x, 3]; by default, from `find_viewpoint(world)`.

    It waits for all the land in sight, and smooths edges by drawing several samples for each pixel.
    """
    from PIL import Image

    width, height = checked_size(width, height)
    check_scene(world, viewpoint)
    eye = viewpoint or find_viewpoint(world)
    scale = max(min(int((MAX_PIXELS / (width * height)) ** 0.5), MAX_SIDE // height, 3), 1)
    detail = min(max(width, height, 128) * 3 // 4, MAX_DETAIL)
    lenses = (lens_for(eye, width * scale, height * scale, seconds) for seconds in range(0, 850, 17))
    lens, rings, surveyor = min(lenses, key=_gloom), Rings(), Surveyor(world)
    keys = rings.outlook(eye, lens).missing(detail, all_round=False)
    for done, key in enumerate(keys, 1):
        rings.put(key, surveyor.parcel(*key))
        if progress:
            progress(done / len(keys))
    lens = lens._replace(z=max(lens.z, rings.height(lens, 0) + 1))
    outlook = rings.outlook(eye, lens)
    picture = Easel(rings, detail).draw(
        lens, eye.hour, outlook, outlook.reaches(detail), width * scale, height * scale
    )
    return np.array(Image.fromarray(picture).resize((width, height), Image.Resampling.LANCZOS))


def _gloom(lens: Lens) -> float:
    """How much of the foreground lies under cloud. A still waits for the sun, as a photographer would."""
    gloom = 0.0
    for ahead, aside in product((80, 130, 190, 300, 450), (-0.4, 0, 0.4)):
        x = lens.x + ahead * (lens.ahead_x - aside * lens.ahead_y)
        y = lens.y + ahead * (lens.ahead_y + aside * lens.ahead_x)
        gloom += max(cloud_over(noise(), single(lens), single(x), single(y)), CLOUD_LINE) / ahead
    return gloom
