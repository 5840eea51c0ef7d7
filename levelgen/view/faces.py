"""Drawing buildings and boats, as triangles."""

import math

import numpy as np

from levelgen.arrays import Floats
from levelgen.hints import prefetch
from levelgen.view.daylight import Daylight, cloud_over, haze_towards, haziness, lit, sunshine, veiled
from levelgen.view.texels import (
    LEVELS,
    SKYLINE,
    PackedColours,
    Texels,
    channel,
    fading,
    fixed,
    height_at,
    land_at,
)
from levelgen.view.vectors import pixel_kernel, single
from levelgen.view.viewpoint import Lens, from_eye

#: A triangle. Its corners count from the ground at x, y; it sinks away as its level fades.
FACE = np.dtype(
    [
        *((name, "f4") for name in ("x", "y", "lamp")),  # a window lights up when the sun is below its lamp
        *((name, "f4", 3) for name in ("normal", "colour")),
        ("corners", "f4", (3, 3)),
        ("level", "i4"),
    ]
)

_LAMP = single((1.6, 0.85, 0.22))


@pixel_kernel
def draw_faces(
    lens: Lens,
    light: Daylight,
    faces: Floats,
    heights: Texels,
    texels: Texels,
    texture: Texels,
    reaches: Floats,
    nearness: Floats,
    colours: PackedColours,
) -> None:
    width, height = nearness.shape
    points = np.zeros((3, 3), np.float32)  # column, row, nearness
    spot, sun = (-1.0, -1.0), light.towards
    east = south = distance = z = shine = hazy = 0.0
    haze, hidden = light.horizon, True
    for index in range(len(faces)):
        prefetch(faces, index + 16)
        face = faces[index]
        if (face["x"], face["y"]) != spot:  # a building's faces follow each other, and share all this
            spot = face["x"], face["y"]
            east, south = from_eye(lens, face["x"], face["y"])
            distance = math.sqrt(east * east + south * south) + 1e-6
            depth = east * lens.ahead_x + south * lens.ahead_y
            aside = abs(south * lens.ahead_x - east * lens.ahead_y)
            hidden = (aside - 9.0) * lens.focal > (depth + 9.0) * lens.middle
            if hidden:
                continue
            level, x, y = 0, fixed(face["x"]), fixed(face["y"])
            while level < LEVELS - 2 and distance >= reaches[level]:
                level += 1
            z = height_at(heights, level, x, y)
            z += (height_at(heights, level + 1, x, y) - z) * fading(distance, reaches[level])
            cloud = cloud_over(texture, lens, face["x"], face["y"])
            shine = sunshine(light, channel(land_at(texels, max(level, 3), x, y), SKYLINE), cloud)
            haze = haze_towards(light, east / distance, south / distance)
            hazy = haziness(light, distance, z, lens.z)
        if hidden:
            continue
        normal, corners = face["normal"], face["corners"]
        away = normal[0] * (east + corners[0, 0]) + normal[1] * (south + corners[0, 1])
        if distance >= reaches[face["level"]] or away + normal[2] * (z + corners[0, 2] - lens.z) > 0:
            continue
        size = min(3.0 - 3.0 * fading(distance, reaches[face["level"]]), 1.0)
        for corner in range(3):
            dx, dy = east + corners[corner, 0] * size, south + corners[corner, 1] * size
            near = 1.0 / max(dx * lens.ahead_x + dy * lens.ahead_y, 0.05)
            points[corner, 0] = lens.middle + (dy * lens.ahead_x - dx * lens.ahead_y) * near * lens.focal
            points[corner, 1] = lens.horizon + (lens.z - z - corners[corner, 2] * size) * near * lens.focal
            points[corner, 2] = near
        ax, bx, cx = points[0, 0], points[1, 0], points[2, 0]
        ay, by, cy = points[0, 1], points[1, 1], points[2, 1]
        left, right = max(math.ceil(min(ax, bx, cx)), 0), min(math.ceil(max(ax, bx, cx)), width)
        top, bottom = max(math.ceil(min(ay, by, cy)), 0), min(math.ceil(max(ay, by, cy)), height)
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if left >= right or top >= bottom or area >= 0 or min(points[0, 2], points[1, 2], points[2, 2]) > 1:
            continue
        facing = max(normal[0] * sun[0] + normal[1] * sun[1] + normal[2] * sun[2], 0.0)
        paint = face["colour"][0], face["colour"][1], face["colour"][2]
        colour = lit(paint, light, 0.9, (0.17 + 0.83 * facing) * (0.12 + 0.88 * shine))
        if face["lamp"] and light.rise * (1 - light.night) < face["lamp"] * 0.06:
            colour = _LAMP
        pixel, inverse = veiled(colour, light, haze, hazy), 1.0 / area
        for column in range(np.uint32(left), np.uint32(right)):
            for row in range(np.uint32(top), np.uint32(bottom)):
                across, down = np.float32(column) - ax, np.float32(row) - ay
                second = (across * (cy - ay) - down * (cx - ax)) * inverse
                third = ((bx - ax) * down - (by - ay) * across) * inverse
                if second >= 0.0 and third >= 0.0 and second + third <= 1.0:
                    near = (
                        points[0, 2] * (1.0 - second - third) + points[1, 2] * second + points[2, 2] * third
                    )
                    if near > nearness[column, row]:
                        nearness[column, row], colours[column, row] = near, pixel
