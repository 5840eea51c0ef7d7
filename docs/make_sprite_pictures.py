"""Look at the built-in sprites while drawing them.

python docs/make_sprite_pictures.py OUT.png             every drawing with its name; lists what has none
python docs/make_sprite_pictures.py OUT.png RECIPE...   the workshop's map of each recipe, revealed
"""

import sys
import tempfile
from pathlib import Path
from textwrap import fill

import numpy as np
from PIL import Image, ImageDraw

sys.path.insert(0, str(Path(__file__).parent.parent))

from riverdelve.content.drawings import SIDE, built_in_drawings
from riverdelve.content.load import load_content
from riverdelve.rules.modes.workshop import Plan
from riverdelve.ui.workshop.screen import WorkshopScreen
from tests.drivers.headless import Headless
from tests.drivers.memory_window import MemoryWindow

COLUMNS, CARD, GROUND = 16, (88, 76), (33, 31, 41)
SCREEN, MAP = (103, 33), (230, 0, 1030, 540)  # in cells; and the map's box on it, in pixels


def painted(inks, fg, bg):
    rgb = inks[..., :1] * fg + inks[..., 1:2] * bg + inks[..., 2:5] * 255
    pixels = np.dstack([rgb, inks[..., 5] * 255]).clip(0, 255).astype(np.uint8)
    return Image.fromarray(pixels).resize((4 * SIDE, 4 * SIDE), Image.Resampling.NEAREST)


def catalogue():
    content, drawings, cards = load_content(), built_in_drawings(), []
    kinds = [kind for kind in content.book.blueprints.values() if not kind.one_of and kind.glyph != " "]
    for tile in content.catalog.tiles:
        if drawing := drawings.tiles.get(tile.name):
            cards.append(
                (tile.name, painted(drawings.ground(drawing, 0, 0), tile.fg, tile.bg).convert("RGB"))
            )
    for kind in kinds:
        if drawing := drawings.entities.get(kind.name):
            cards.append((kind.name, painted(drawings.figure(drawing), kind.fg, (0, 0, 0))))
    plain = [tile.name for tile in content.catalog.tiles if not tile.secret]
    print("tiles not drawn:", *(name for name in plain if name not in drawings.tiles))
    print("entities not drawn:", *(kind.name for kind in kinds if kind.name not in drawings.entities))
    sheet = Image.new("RGB", (COLUMNS * CARD[0], -(-len(cards) // COLUMNS) * CARD[1]), GROUND)
    for index, (name, sprite) in enumerate(cards):
        x, y = index % COLUMNS * CARD[0] + 4, index // COLUMNS * CARD[1] + 2
        sheet.paste(sprite, (x, y), sprite.convert("RGBA"))
        ImageDraw.Draw(sheet).text((x, y + 4 * SIDE), fill(name.replace("_", " "), 16), spacing=0)
    return sheet


def in_play(recipe):
    with tempfile.TemporaryDirectory() as folder:
        plan = Plan(recipe, 1)
        ui = Headless(
            folder, lambda app: app.push(WorkshopScreen(app, plan)), size=SCREEN, display=MemoryWindow
        )
        ui.press("f3", "V")
        picture = Image.fromarray(ui.display.rgb).crop(MAP)
    ImageDraw.Draw(picture).text((4, 4), recipe, font_size=20, stroke_width=2, stroke_fill="black")
    return picture


def contact_sheet(recipes):
    columns, width, height = min(len(recipes), 2), MAP[2] - MAP[0] + 8, MAP[3] - MAP[1] + 8
    sheet = Image.new("RGB", (columns * width, -(-len(recipes) // columns) * height))
    for index, recipe in enumerate(recipes):
        sheet.paste(in_play(recipe), (index % columns * width, index // columns * height))
    return sheet


if __name__ == "__main__":
    (contact_sheet(sys.argv[2:]) if sys.argv[2:] else catalogue()).save(sys.argv[1])
