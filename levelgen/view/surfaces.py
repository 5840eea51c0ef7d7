"""The colour of earth, roads and water in the light of the hour."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.arrays import Floats
from levelgen.hints import arrays_are_apart
from levelgen.view.daylight import (
    Daylight,
    between,
    haze_towards,
    haziness,
    lit,
    plus,
    sunshine,
    veiled,
)
from levelgen.view.texels import (
    BLUE,
    EAST,
    FAINTEST,
    GREEN,
    LANE,
    RED,
    SKYLINE,
    SOUTH,
    WATER,
    WAY,
    PackedColours,
    WorkLanes,
    channel,
    signed,
    unit,
    word_at,
)
from levelgen.view.vectors import pixel_kernel, single
from levelgen.view.viewpoint import Lens, ray

_ROAD = single((0.54, 0.48, 0.33))
_SHALLOWS, _RIVER, _DEEPS = single(((0.10, 0.36, 0.33), (0.018, 0.13, 0.26), (0.003, 0.03, 0.11)))
_FOAM = single((0.7, 0.75, 0.75))


@pixel_kernel
def shade(
    lens: Lens,
    light: Daylight,
    column: int,
    first: int,
    work: WorkLanes,
    nearness: Floats,
    colours: PackedColours,
    ripples: NDArray[np.int8],
) -> None:
    """A column's pixels from row `first` down. `work` holds their land, and then two noises and a cloud."""
    arrays_are_apart()
    east, south, length = ray(lens, column)
    haze, sun = haze_towards(light, east, south), light.towards
    ebb, flow = 0.1 * math.cos(lens.phase), 0.1 * math.sin(lens.phase)
    pixel = 1.0 / (lens.focal * length)
    for at in range(len(nearness)):
        here, fine = word_at(work, at), work[2 * LANE + at]
        distance = length / max(nearness[at], FAINTEST)
        dip = (np.float32(np.int32(first + at)) - lens.horizon) * pixel
        shine = sunshine(light, channel(here, SKYLINE), channel(fine, 2))
        grain_x, grain_y, way = signed(fine, 0), signed(fine, 1), signed(here, WAY)
        speckle = 0.7 * (grain_x + grain_y)
        crisp = 3.0 + 11.0 * unit(nearness[at] * 130.0)

        red, green, blue = channel(here, RED), channel(here, GREEN), channel(here, BLUE)
        earth = between(
            (red * red, green * green, blue * blue), _ROAD, unit((way - 0.3 + 0.06 * speckle) * crisp + 0.3)
        )
        slope_x, slope_y = signed(here, EAST), signed(here, SOUTH)
        steep = slope_x * slope_x + slope_y * slope_y
        slope_x += grain_x * (0.12 + 0.8 * steep)
        slope_y += grain_y * (0.12 + 0.8 * steep)
        up = 1.0 - 0.62 * (slope_x * slope_x + slope_y * slope_y)
        facing = max(slope_x * sun[0] + slope_y * sun[1] + up * sun[2], 0.0)
        inside = signed(here, WATER)
        damp = 0.4 * unit(1.0 + inside * 5.0)  # on the banks
        mottle = 1.0 + (0.18 + 0.02 * crisp + 0.7 * steep) * speckle - damp
        earth = lit(earth, light, mottle * (0.4 + 0.6 * up), mottle * facing * shine)

        wet, deep = unit(inside * crisp + 0.5), unit(-way)
        wave_x, wave_y = grain_x * ebb + grain_y * flow, grain_y * ebb - grain_x * flow
        tilt = wave_x * east + wave_y * south
        water = between(between(_SHALLOWS, _RIVER, unit(deep * 3.0)), _DEEPS, unit(deep * 1.5 - 0.5))
        water = between(water, _FOAM, unit(0.55 - inside * 3.2 + 3.0 * tilt) * unit(1.0 - deep * 6.0))
        water = lit(water, light, 1.3, (sun[2] + 2.2 * tilt) * (0.25 + 0.6 * shine))
        level = 1.0 - 0.36 * dip * dip  # near enough the cosine of the dip
        off_x = (sun[0] - east * level) - 2.2 * wave_x * (sun[2] + dip)
        off_y = (sun[1] - south * level) - 2.2 * wave_y * (sun[2] + dip)
        glint = unit(1.0 - (off_x * off_x + off_y * off_y) / (0.06 * (sun[2] + dip) * (sun[2] + dip) + 1e-4))
        water = plus(water, light.sun, glint * glint * glint * glint * shine * 0.6)
        grazing = unit(1.0 - 0.85 * dip - tilt * 1.5)
        grazing *= grazing

        hazy = haziness(light, distance, lens.z - dip * distance, lens.z)
        mirror: Any = np.int32(
            wet * (1.0 - hazy) * (1.0 - glint * shine) * (20.0 + 175.0 * grazing * grazing)
        )
        colours[at] = veiled(between(earth, water, wet), light, haze, hazy) | mirror << 24
        ripples[at] = np.int32(tilt * 500.0)
