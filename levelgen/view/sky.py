"""Painting the sky: its colours, the sun and the clouds."""

import math
from typing import Any

import numpy as np

from levelgen.hints import arrays_are_apart
from levelgen.view.daylight import CLOUD_LINE, Daylight, between, haze_towards, lit, packed, plus
from levelgen.view.texels import PackedColours, Texels, cloud_at, fixed, unit
from levelgen.view.vectors import pixel_kernel, single
from levelgen.view.viewpoint import Lens, ray

_CLOUD_HEIGHT = single(420.0)  # above the eye, so that no flight goes through them


@pixel_kernel
def paint_sky(
    lens: Lens, light: Daylight, texture: Texels, base: int, shift: int, sky: PackedColours
) -> None:
    """`sky` is [column, row], upwards from `base` pixels above the horizon, at every 2**shift pixels."""
    arrays_are_apart()
    sun = light.towards
    for column in range(sky.shape[0]):
        east, south, length = ray(lens, column << shift)
        haze = haze_towards(light, east, south)
        for row in range(sky.shape[1]):
            rise: Any = np.float32(np.int32(base + (row << shift))) / (lens.focal * length)
            away = 1.0 - (east * sun[0] + south * sun[1] + rise * sun[2]) / math.sqrt(1.0 + rise * rise)
            low, clear = 1.0 / (1.0 + rise * (5.0 + 22.0 * rise)), unit(rise * 25.0)
            colour = between(light.zenith, haze, low)
            halo = clear * 0.012 / (away + 0.012)
            colour = plus(plus(colour, light.glow, halo), light.sun, halo * halo * 0.2)
            colour = plus(colour, (3.0, 2.6, 2.0), unit((0.00022 - away) * 12000.0) * clear)
            distance = _CLOUD_HEIGHT / (rise + 0.035)
            u = fixed((lens.x + east * distance) / 16.0 + lens.drift)
            v = fixed((lens.y + south * distance) / 16.0)
            broad = cloud_at(texture, u, v)
            thick = broad + 0.22 * (cloud_at(texture, 4 * v, 4 * u) - 0.5) - CLOUD_LINE
            # A cloud is bright where there is less of it towards the sun and the eye.
            beside = cloud_at(texture, u + int(600.0 * (sun[0] - east)), v + int(600.0 * (sun[1] - south)))
            bright = unit(0.62 + 3.0 * (broad - beside) - 1.7 * thick) + halo
            cloud = plus(lit((0.8, 0.8, 0.8), light, 0.9, 0.5 * bright), haze, 0.3)
            cover = unit(thick * 8.0)
            sky[column, row] = packed(
                between(colour, cloud, cover * cover * (3.0 - 2.0 * cover) * unit(rise * 9.0 - 0.15) * 0.94)
            )
