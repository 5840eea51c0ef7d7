"""A single picture, at the best quality."""

from collections.abc import Callable

import numpy as np

from levelgen.countryside.world import Countryside
from levelgen.view.frames import MAX_PIXELS, Easel, checked_size
from levelgen.view.patches import Surveyor
from levelgen.view.rings import MAX_DETAIL, Rings
from levelgen.view.spots import find_viewpoint
from levelgen.view.texels import Bytes
from levelgen.view.viewpoint import Viewpoint, check_scene, lens_for


def render_view(
    world: Countryside,
    viewpoint: Viewpoint | None = None,
    width: int = 960,
    height: int = 540,
    *,
    progress: Callable[[float], object] | None = None,
) -> Bytes:
    """The countryside in perspective, as RGB [y, x, 3]; by default, from `find_viewpoint(world)`.

    It waits for all the land in sight, and smooths edges by drawing several samples for each pixel.
    """
    from PIL import Image

    width, height = checked_size(width, height)
    check_scene(world, viewpoint)
    eye = viewpoint or find_viewpoint(world)
    scale = max(min(int((MAX_PIXELS / (width * height)) ** 0.5), 3), 1)
    detail = min(max(width, height, 128) * 3 // 4, MAX_DETAIL)
    lens, rings, surveyor = lens_for(eye, width * scale, height * scale, 0), Rings(), Surveyor(world)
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
