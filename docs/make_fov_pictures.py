"""Draw the pictures of docs/fov.md: `python docs/make_fov_pictures.py`."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from levelgen import fov

PLAN = """
#################################
#.......#.......................#
#.......#.......................#
#.......#.....#.......#.........#
#...............................#
#.......#..................#....#
#.......#.......#...............#
####.####.......................#
#.........#.....................#
#...........@..#................#
#.......................#.......#
#.....#.........................#
#.........#.......#.............#
#...............................#
#..#...........#######.######...#
#..............#............#...#
#.......#......#............#...#
#..............#............#...#
#################################
"""
CELLS = np.array([list(row) for row in PLAN.split()])
CLEAR = CELLS != "#"
Y, X = np.argwhere(CELLS == "@")[0].tolist()
SIDE, MARGIN, HEADING = 9, 8, 22
BACKGROUND, FLOOR, WALL, ONE_WAY = (16, 16, 22), (190, 165, 110), (250, 245, 230), (235, 60, 90)
UNLIT = np.where(CLEAR[..., None], (28, 29, 40), (72, 74, 92))
SURFACES = np.where(CLEAR[..., None], FLOOR, WALL)


def shaded(seen: np.ndarray) -> np.ndarray:
    return np.where(seen[..., None], SURFACES, UNLIT)


def algorithm_panel(algorithm: str) -> np.ndarray:
    colours = shaded(fov.visible(CLEAR, X, Y, 20, algorithm=algorithm))
    colours[fov.one_way(CLEAR, X, Y, 20, algorithm=algorithm)] = ONE_WAY
    return colours


def light_panels() -> dict[str, np.ndarray]:
    sources = [(X, Y), (6, 2), (26, 7), (19, 16)]
    colours = [(1, 0.85, 0.55), (1.3, 0.35, 0.1), (0.2, 0.5, 1.3), (0.2, 1.1, 0.4)]
    surfaces = np.where(CLEAR[..., None], 150, 255)
    panels = {}
    for title, viewer in (("every wall takes light", None), ("viewer=(x, y)", (X, Y))):
        light = fov.illuminate(CLEAR, sources, colours, [9, 9, 12, 9], viewer=viewer)
        panels[title] = UNLIT * 0.6 + light * surfaces
    panels["and masked by visible"] = panels["viewer=(x, y)"] * fov.visible(CLEAR, X, Y)[..., None]
    return panels


def save(name: str, panels: dict[str, np.ndarray]) -> None:
    height, width = (SIDE * cells for cells in CLEAR.shape)
    sheet = Image.new("RGB", (MARGIN + len(panels) * (width + MARGIN), HEADING + height + MARGIN), BACKGROUND)
    draw = ImageDraw.Draw(sheet)
    for number, (title, colours) in enumerate(panels.items()):
        left = MARGIN + number * (width + MARGIN)
        pixels = colours.clip(0, 255).astype(np.uint8).repeat(SIDE, axis=0).repeat(SIDE, axis=1)
        sheet.paste(Image.fromarray(pixels), (left, HEADING))
        draw.text((left, 3), title, fill=WALL, font=ImageFont.load_default(14))
        centre = (left + X * SIDE + SIDE // 2, HEADING + Y * SIDE + SIDE // 2)
        draw.circle(centre, SIDE // 2, fill=(30, 90, 220), outline=WALL)
    sheet.save(Path(__file__).parent / "images" / f"fov-{name}.png", optimize=True)


if __name__ == "__main__":
    save("algorithms", {algorithm: algorithm_panel(algorithm) for algorithm in fov.ALGORITHMS})
    outlines = {
        "radius=7.5": fov.visible(CLEAR, X, Y, 7.5),
        'radius=8, shape="diamond"': fov.visible(CLEAR, X, Y, 8, shape="diamond"),
        "facing=(1, 0), arc=90": fov.visible(CLEAR, X, Y, 15.5, facing=(1, 0), arc=90),
    }
    save("shapes", {title: shaded(seen) for title, seen in outlines.items()})
    save("light", light_panels())
