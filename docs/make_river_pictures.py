"""Draw the pictures of docs/rivers.md: `python docs/make_river_pictures.py`."""

from pathlib import Path

import numpy as np
from PIL import Image

from levelgen.catalog import built_in
from levelgen.countryside.stages import paint_stages
from levelgen.countryside.world import Countryside

IMAGES = Path(__file__).parent / "images"
SEED, LEFT, TOP = 12, -800, -450

world = Countryside(SEED, built_in().tiles)
Image.fromarray(world.overview(LEFT, TOP, 1600, 900)).save(
    IMAGES / "rivers-map.jpg", quality=80, subsampling=0
)

varied = Countryside(8, built_in().tiles, varied=True)
looks = [np.pad(varied.overview(-260, -260, 520, 520, lod), ((0, 0), (2, 2), (0, 0))) for lod in (8, 5, 2)]
Image.fromarray(np.hstack(looks)).save(IMAGES / "rivers-varied.jpg", quality=80, subsampling=0)

stages = {stage.level: stage.picture for stage in paint_stages(world.landscape, -512, -512, 220)}
framed = [np.pad(stages[level], ((0, 0), (2, 2), (0, 0))) for level in (14, 13, 12, 9, 0)]
Image.fromarray(np.hstack(framed)).quantize(128).save(IMAGES / "rivers-stages.png", optimize=True)
