"""What the player knows of monsters, besides where they stand."""

from levelgen.geometry import Cell, Mask
from riverdelve.rules.game import Game
from riverdelve.rules.watching import watched_cells
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.stage import MEMORY, UNKNOWN

_MARK_LASTS = 25
_COMPASS = {
    (0, -1): "N",
    (1, -1): "NE",
    (1, 0): "E",
    (1, 1): "SE",
    (0, 1): "S",
    (-1, 1): "SW",
    (-1, 0): "W",
    (-1, -1): "NW",
}


def last_seen(game: Game) -> list[tuple[Cell, Actor]]:
    """Foes that have lately gone out of sight, and where. A mark goes once its cell is seen to be empty."""
    view, since, lately = game.view, game.turn - _MARK_LASTS, game.turn - 2
    return [
        (cell, actor)
        for actor in view.out_of_sight
        if actor.sighting.last_turn >= since and (cell := actor.sighting.last_at) and actor.hostile
        if actor.sighting.last_turn >= lately or not view.sees(*cell)
    ]


def has_cone(game: Game, foe: Actor) -> bool:
    return game.rules.awareness == "gradual" and foe.mind.state in ("unaware", "suspicious", "searching")


def facing(game: Game, foe: Actor) -> str:
    """Such as "NE"; empty if it makes no difference."""
    return _COMPASS.get(foe.mind.facing, "") if has_cone(game, foe) and foe.senses.arc < 360 else ""


def watched(game: Game) -> Mask | None:
    """Over the view's area: the cells where a foe in sight, not yet hunting, would see the player."""
    calm = [foe for foe in game.view.foes if foe.mind.state != "hunting"]
    watchers = [foe for foe in calm if has_cone(game, foe) and not foe.mods.helpless]
    return watched_cells(game, watchers) if watchers else None


def watched_ground(game: Game) -> tuple[Mask, Mask] | None:
    """Over the view's area: the watched ground that is known, and the part whose glyph a mark may replace."""
    if (cells := watched(game)) is None:
        return None
    view = game.view
    cells &= (game.stage.window(MEMORY, view.area) != UNKNOWN) & ~view.having("solid")
    plain = cells & view.having("walkable")
    for feature in ("door", "stairs_down", "stairs_up", "cover", "water"):
        plain &= ~view.having(feature)
    return cells, plain
