"""Draw the pictures of docs/view.md: `python docs/make_view_pictures.py`."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from levelgen import Countryside, Flight, Viewpoint, render_view
from levelgen.catalog import built_in

IMAGES = Path(__file__).parent / "images"
STILL_SEED, FLIGHT_SEED = 6366, 3149
FRAMES, WIDTH, HEIGHT = 32, 384, 216


def world_of(seed, **options):
    return Countryside(seed, built_in().tiles, varied=True, **options)


world = world_of(STILL_SEED, forest=0.2)
eye = Viewpoint(1890, 1715, 44, heading=330, pitch=-9)
Image.fromarray(render_view(world, eye, 1600, 900)).save(IMAGES / "view.jpg", quality=86, subsampling=0)

hours = [render_view(world, replace(eye, heading=297, hour=hour), 480, 270) for hour in (7, 17.6, 21)]
Image.fromarray(np.hstack(hours)).save(IMAGES / "view-hours.jpg", quality=86, subsampling=0)

frames = []
with Flight(world_of(FLIGHT_SEED)) as flight:
    for frame in range(FRAMES):
        picture = flight.frame(3 * WIDTH, 3 * HEIGHT, seconds=frame / 12, wait=True)
        frames.append(Image.fromarray(picture).reduce(3))
        flight.move(2.4, 0, -0.25)
        flight.turn(0.3)
palette = Image.fromarray(np.vstack(frames[::6])).quantize(128, kmeans=2)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(IMAGES / "view-flight.gif", save_all=True, append_images=rest, duration=90, loop=0)
