"""A small use of every kernel that play can call, in the order in which it is likely to.

Each imports only what it uses, since the first few are in a race with the game.
"""

import os
from collections.abc import Sequence

import numpy as np

_GROUND = np.ones((4, 4), np.bool_)


def first_screen(*, by_day: bool = False) -> None:
    """What any first screen needs after its generator, which the game compiles meanwhile.

    The game then wants the last few too, so they are in the opposite order to its own.
    """
    from levelgen import exits, find_regions, fov
    from riverdelve.ui.play.brushes import pack, shine, stamp

    find_regions(_GROUND)
    fov.visible(_GROUND, 0, 0, 1, gaps=False)
    if not by_day:
        lamps()
    glyphs, colours = np.zeros((4, 4), np.int32), np.zeros((2, 4, 4, 3), np.float32)
    pack(np.zeros((4, 4, 3), np.uint32), glyphs, colours, (0, 0, 4, 4), (0, 0), 0)
    exits(_GROUND)
    stamp(glyphs, colours, np.zeros(0, np.int64), np.frombuffer(b"", np.uint32), 0, 0)
    shine(colours, colours[0].copy(), _GROUND, 0, 0, 0)


def lamps() -> None:
    from levelgen import fov

    fov.illuminate(_GROUND, [(0, 0)], (1, 1, 1), 1, viewer=(0, 0), gaps=False)


def first_turns() -> None:
    """Sound, the hunters' maps, and the cones of those on watch."""
    from levelgen import distances, exits, fov, sound_map
    from riverdelve.rules.ai.leads import leads_to

    sound_map(_GROUND.astype(np.uint8), [(0, 0, 3)])
    ways = exits(_GROUND)
    leads_to((0, 0), ways, distances(ways, [(0, 0)], limit=9))
    distances(ways, [(0, 0)])
    fov.who_sees(_GROUND, [(0, 0)], (3, 3), [5], facing=[(1, 0)], arc=[90], gaps=False)
    fov.visible_from_any(_GROUND, [(0, 0)], [5], facing=[(1, 0)], arc=[90], gaps=False)
    fov.visible(_GROUND, 0, 0, 3, facing=(1, 0), gaps=False)


def window() -> None:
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


def everything_else() -> None:
    """The adventure, every recipe, every way of seeing, and the view."""
    from levelgen import distances, exits, fov
    from levelgen.countryside.world import Countryside
    from levelgen.recipes.run import generate
    from levelgen.view.stills import render_view
    from riverdelve.content.load import load_content
    from riverdelve.rules.modes.adventure.quest import start_adventure
    from riverdelve.rules.world.vision import SightRules

    content = load_content()
    game = start_adventure(content.book, 1, SightRules())
    for name in content.catalog.recipes:
        if painting := generate(name, 1, catalog=content.catalog).painting:
            painting()
    generate("spring", 1, size=(400, 400))  # a large level has a kernel of its own
    distances(exits(_GROUND), [(0, 0)], _GROUND * 1.5)
    for algorithm in fov.ALGORITHMS:
        game.view.field_from(*game.player.cell, algorithm)
    render_view(Countryside(1, content.catalog.tiles, varied=True), None, 16, 9)


def rehearse(parts: Sequence[str]) -> bool:
    """Run the `first` part (perhaps `by_day`), the `rest`, or both. True if all is then compiled."""
    if "first" in parts:
        first_screen(by_day="by_day" in parts)
        first_turns()
        lamps()
        window()
    if "rest" not in parts:
        return False
    journeys()
    if hasattr(os, "nice"):
        os.nice(15)  # what is left takes long, and must not slow the game
    for step in (everything_else, first_screen, first_turns, window):
        step()
    return True
