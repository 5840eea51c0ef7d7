"""A small use of every kernel that play can call, in the order in which it is likely to.

Each imports only what it uses, since the first is in a race with the game.
"""

import os
from functools import partial

import numpy as np

_GROUND = np.ones((4, 4), np.bool_)


def hunters() -> None:
    """The hunters' map, which is too slow as plain Python; and regions, which a new adventure waits for."""
    from levelgen import distances, exits, find_regions

    distances(exits(_GROUND), [(0, 0)], limit=9)
    find_regions(_GROUND)


def frames() -> None:
    """The map in glyphs, and each display's own drawing."""
    from tcod.console import Console

    from levelgen import Catalog, Looks
    from riverdelve.display.terminal.encoder import FrameEncoder
    from riverdelve.display.terminal.glyphs import GlyphTable
    from riverdelve.display.terminal.palettes import TrueColour
    from riverdelve.display.window.frame_buffer import FrameBuffer
    from riverdelve.display.window.tiles import FontTiles
    from riverdelve.ui.play.brushes import pack, shine, stamp

    catalog = Catalog.load()
    glyphs, colours = Looks(catalog.tiles, catalog.autotiles).paint(np.zeros((4, 4), np.uint16))
    pack(np.zeros((4, 4, 3), np.uint32), glyphs, colours, (0, 0, 4, 4), (0, 0), 0)
    shine(colours, colours[0].copy(), _GROUND, 0, 0, 0)
    stamp(glyphs, colours, np.zeros(0, np.int64), np.frombuffer(b"", np.uint32), 0, 0)
    FrameEncoder(4, 4, TrueColour(), GlyphTable("utf-8")).encode(Console(4, 4))
    FrameBuffer(4, 4, FontTiles()).draw(Console(4, 4))


def turns() -> None:
    """Sight and light, sound, the hunters' steps, and the cones of those on watch."""
    from levelgen import distances, exits, fov, sound_map
    from riverdelve.rules.ai.leads import leads_to

    ways = exits(_GROUND)
    fov.illuminate(_GROUND, [(0, 0)], (1, 1, 1), 1, viewer=(0, 0), gaps=False)
    sound_map(_GROUND.astype(np.uint8), [(0, 0, 3)])
    leads_to((0, 0), ways, distances(ways, [(0, 0)], limit=9))
    distances(ways, [(0, 0)])
    fov.who_sees(_GROUND, [(0, 0)], (3, 3), [5], facing=[(1, 0)], arc=[90], gaps=False)
    fov.visible_from_any(_GROUND, [(0, 0)], [5], facing=[(1, 0)], arc=[90], gaps=False)
    fov.visible(_GROUND, 0, 0, 3, facing=(1, 0), gaps=False)


def sprites() -> None:
    """Flicker, and the map in sprites."""
    from levelgen.fonts import bundled_font
    from levelgen.geometry import Rect
    from levelgen.looks import Looks
    from riverdelve.content.load import load_content
    from riverdelve.display.window.grid import Grid
    from riverdelve.insets import CELL_WORDS, Atlas
    from riverdelve.ui.play.flicker import flickering
    from riverdelve.ui.play.sprite_brushes import place, settle

    colours, cells = np.zeros((3, 4, 4, 3), np.float32), np.zeros((4, 4, CELL_WORDS), np.uint32)
    flickering(colours[0], Rect(0, 0, 4, 4), 0)
    place(cells, _GROUND, np.zeros(0, np.int64), np.frombuffer(b"", np.uint32), 0, 0)
    settle(cells, np.zeros((4, 4), np.int32), colours, _GROUND, _GROUND, np.zeros((4, 4, 4), np.float32))
    cells[:] = 1
    grid = Grid(np.zeros((80, 80), np.uint32), Rect(0, 0, 80, 80), cells.shape, bundled_font(), Atlas((4, 4)))
    grid.draw(cells, afresh=True)
    catalog = (content := load_content()).catalog
    looks = Looks(catalog.tiles, catalog.autotiles)
    content.sprites.ground(looks, np.zeros((4, 4), np.uint16), Rect(0, 0, 4, 4), None)


def journeys() -> None:
    from levelgen import find_path

    for costs in (_GROUND, np.arange(1, 17).reshape(4, 4)):
        find_path(costs, (0, 0), (3, 3), diagonal=1.01)


def land() -> None:
    """The adventure's river."""
    from riverdelve.content.load import load_content
    from riverdelve.rules.modes.adventure.quest import start_adventure
    from riverdelve.rules.world.vision import SightRules

    start_adventure(load_content().book, 1, SightRules())


def recipe(name: str) -> None:
    from levelgen import generate

    if painting := generate(name, 1).painting:
        painting()


def everything_else() -> None:
    """Every recipe, and every way of seeing."""
    from levelgen import Catalog, distances, exits, fov, generate

    for name in Catalog.load().recipes:
        recipe(name)
    generate("spring", 1, size=(400, 400))  # a large level has a kernel of its own
    distances(exits(_GROUND), [(0, 0)], _GROUND * 1.5)
    for algorithm in fov.ALGORITHMS:
        fov.visible(_GROUND, 0, 0, algorithm=algorithm)


def view() -> None:
    from levelgen import Catalog, Countryside
    from levelgen.view.stills import render_view

    render_view(Countryside(1, Catalog.load().tiles, varied=True), None, 16, 9)


_PARTS = {
    "first": (hunters, frames, turns),
    "land": (land,),
    "sprites": (sprites,),
    "view": (view,),
    "rest": (journeys, land, everything_else, sprites, view, hunters, frames, turns),
}


def rehearse(part: str) -> None:
    """One of `_PARTS`, or "recipe NAME". After the `rest`, all is compiled."""
    if part == "rest" and hasattr(os, "nice"):
        os.nice(15)  # it takes long, and must not slow the game
    for step in _PARTS.get(part) or [partial(recipe, part.removeprefix("recipe "))]:
        step()
