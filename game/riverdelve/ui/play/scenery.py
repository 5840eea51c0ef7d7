"""Painting a game: what the player sees and remembers, or everything."""

import numpy as np

from levelgen.geometry import Rect
from riverdelve.rules.game import Game
from riverdelve.rules.world.stage import MEMORY, TILES, UNKNOWN
from riverdelve.ui.app import App
from riverdelve.ui.play.canvas import Canvas

_CLOUDS = {
    "smoke": ("░", (190, 190, 196), (72, 72, 80)),
    "fire": ("^", (255, 236, 120), (208, 72, 12)),
    "flare": ("*", (255, 255, 255), (168, 120, 140)),
}
_HUNTING = (84, 14, 18)
_MOST_MARKED = 12
_REMEMBERED_SHADE = 0.7


def paint_ground(app: App, game: Game, window: Rect, *, reveal: bool) -> Canvas:
    stage, view = game.stage, game.view
    around = window.grown(1)  # joins look one cell beyond the edge
    area = stage.ready(around) if reveal else around.overlap(stage.bounds)
    ids = stage.window(TILES if reveal else MEMORY, area)
    known = None if reveal else ids != UNKNOWN
    canvas = Canvas(app, stage.tiles, area, ids if known is None else ids * known, known)
    if not stage.info.flat:
        canvas.shade_heights(stage.heights(area), stage.height(*game.player.cell))
    unlit = canvas.colours.copy() if reveal else None
    canvas.light(view.area, view.light, view.visible, by_day=game.in_daylight)
    if unlit is not None:
        np.maximum(canvas.colours, unlit * 0.72, out=canvas.colours)
    return canvas


def paint_figures(canvas: Canvas, game: Game, *, reveal: bool) -> None:
    entities, view = game.stage.entities, game.view
    props = [prop for prop in entities.props_in(canvas.area) if reveal or prop.body.seen]
    shades = [1 if view.sees(*prop.cell) else _REMEMBERED_SHADE for prop in props]
    canvas.figures([(*prop.cell, prop.kind) for prop in props], np.array(shades)[:, None])
    for cell, cloud in game.stage.clouds.items():
        if view.sees(*cell):
            canvas.mark(cell, *_CLOUDS[cloud.kind])
    actors = entities.actors_in(canvas.area) if reveal else [*view.company, game.player]
    canvas.figures([(actor.body.x, actor.body.y, actor.kind) for actor in actors])
    for foe in view.foes[:_MOST_MARKED]:
        if foe.mind.state == "hunting":
            canvas.mark(foe.cell, bg=_HUNTING)
