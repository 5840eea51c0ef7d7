"""A small use of every kernel that play can call, in the order in which it is likely to.

Each imports only what it uses, since the first is in a race with the game.
"""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

_GROUND = np.ones((4, 4), np.bool_)


def regions() -> None:
    """A new adventure waits for these."""
    from levelgen import exits, find_regions

    exits(_GROUND)
    find_regions(_GROUND)


def examples() -> None:
    """The first delve may be a few keys away, and may have a floor that is made from an example."""
    from levelgen import wave_collapse

    wave_collapse(np.eye(4, dtype=np.uint8), 5, 5, pinned={(0, 0): 1}, seed=1)


def ground() -> tuple[Any, Any]:
    from levelgen import Catalog, Looks

    catalog = Catalog.load()
    return Looks(catalog.tiles, catalog.autotiles).paint(np.zeros((4, 4), np.uint16))


def frames() -> None:
    """The map in glyphs, and each display's own drawing."""
    from tcod.console import Console

    from riverdelve.display.terminal.encoder import FrameEncoder
    from riverdelve.display.terminal.glyphs import GlyphTable
    from riverdelve.display.terminal.palettes import TrueColour
    from riverdelve.display.window.frame_buffer import FrameBuffer
    from riverdelve.display.window.tiles import FontTiles
    from riverdelve.ui.play.brushes import pack, shine, stamp

    glyphs, colours = ground()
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
    leads_to((0, 0), ways, distances(ways, [(0, 0)]))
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
    """A mod's is not known here, and is left to the `rest`."""
    from levelgen import Catalog, generate

    if name in Catalog.load().recipes and (painting := generate(name, 1).painting):
        painting()


def large_levels() -> None:
    """What a turn, the stairs or an export does to a whole level, which may be too much for plain Python."""
    from levelgen import distances, exits
    from levelgen.jit import pace
    from levelgen.tiles.grids import holding

    with pace(hurried=False):
        journeys()
        for costs in None, _GROUND * 1.5:
            distances(exits(_GROUND, _GROUND.astype(np.int16)), [(0, 0)], costs)
        for dtype in np.uint16, np.int32:
            holding(np.zeros((400, 400), dtype), _GROUND[0])
        for step in regions, ground, partial(recipe, "caves"), partial(recipe, "buds"):
            step()


def floors(*names: str) -> None:
    """Just the kernels that plain Python cannot run, since a door may be waiting for them."""
    from levelgen.jit import pace

    with pace(hurried=True):
        for name in names:
            recipe(name)


def outdoors() -> None:
    floors("rivers", "island")


def seldom() -> None:
    """The other ways of seeing; and the hunters' map in vector instructions, which a hurry does without."""
    from levelgen import distances, exits, fov

    distances(exits(_GROUND), [(0, 0)], limit=9)
    for algorithm in fov.ALGORITHMS:
        fov.visible(_GROUND, 0, 0, algorithm=algorithm)


def every_recipe() -> None:
    from levelgen import Catalog
    from levelgen.layout.lanes import PlanarDrawing
    from levelgen.layout.squeezing import squeeze

    for name in Catalog.load().recipes:
        recipe(name)
    rooms = PlanarDrawing([(1, 1)] * 2, np.array([[0, 1]]), np.array([[0, 0, 1, 1], [4, 0, 1, 1]]), [])
    rooms.route(5, 1)
    squeeze(rooms)  # which a graph needs only for some seeds


def view() -> None:
    from levelgen import Catalog, Countryside
    from levelgen.view.stills import render_view

    render_view(Countryside(1, Catalog.load().tiles, varied=True), None, 16, 9)


_PARTS: dict[str, tuple[Callable[[], object], ...]] = {
    "first": (regions, examples, frames, turns),
    "land": (land,),
    "large": (large_levels,),
    "recipes": (every_recipe,),
    "sprites": (sprites,),
    "view": (view,),
    "rest": (outdoors, land, large_levels, every_recipe, seldom, sprites, view, frames, turns),
}


def rehearse(part: str) -> None:
    """One of `_PARTS`, "recipe NAME" or "floors NAME/NAME". After the `rest`, all is compiled."""
    if part == "rest" and hasattr(os, "nice"):
        os.nice(15)  # it takes long, and must not slow the game
    kind, _, names = part.partition(" ")
    named = partial(floors, *names.split("/")) if kind == "floors" else partial(recipe, names)
    for step in _PARTS.get(part, [named]):
        step()
