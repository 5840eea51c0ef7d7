"""What monsters that are on watch can tell of the player. The forecast and the overlay ask here too."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from levelgen import fov
from levelgen.geometry import Mask
from riverdelve.rules.aiming import gap
from riverdelve.rules.awareness import HUNTING, UNSEEN_LIMIT
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.vision import LIT, MAX_RADIUS

#: Alarm a turn for a player in plain sight: at the edge of a watcher's range, and beside it.
_IN_LIGHT, _IN_DARK = (30, 100), (35, 70)
_GLOW_BEHIND = 20  # a lantern shows on the walls, whichever way a watcher faces
_GLOW_ON_SLEEPER, _WAKES_WITHIN = 12, 4
_SCENT = 20


def hunter_reach(game: Game) -> tuple[int, int]:
    """How much farther off than a watcher a hunter keeps hold of the player, and the most that it can."""
    mods = game.player.mods
    return 2 + mods.noise if game.rules.awareness == "sudden" else 1, 1 if mods.unseen else MAX_RADIUS


def smells_player(game: Game, monster: Actor, steps: int) -> bool:
    player = game.player
    return (
        steps <= monster.senses.scent
        and not player.mods.scentless
        and not game.stage.tile(*player.cell).water
    )


def is_exposed(game: Game) -> bool:
    """Whether the player is lit, and not in cover."""
    player = game.player
    return player.has_flame or (game.view.player_lit and not game.stage.tile(*player.cell).cover)


def _cones(game: Game, watchers: Sequence[Actor], *, lit: bool) -> NDArray[np.int64]:
    """A row for each: x and y in the view, its range, the x and y of its facing, and its arc."""
    view, most = game.view, 1 if game.player.mods.unseen else MAX_RADIUS
    rows = [
        (
            *view.local(watcher.position.cell),
            1 if watcher.mods.blind else min(max(senses.sight if lit else senses.dark_sight, 0), most),
            *watcher.mind.facing,
            360 if watcher.mind.state == "hunting" or game.rules.awareness == "sudden" else senses.arc,
        )
        for watcher in watchers
        for senses in (watcher.senses,)
    ]
    return np.array(rows, np.int64).reshape(-1, 6)


def alarm_rates(game: Game, watchers: Sequence[Actor]) -> list[tuple[int, int]]:
    """For each: the alarm that a turn of the player's standing here adds, and the most it can reach."""
    in_line = [watcher for watcher in watchers if game.view.has_line_to_player(*watcher.position.cell)]
    rates = dict(zip(in_line, _rates_in_line(game, in_line), strict=True)) if in_line else {}
    return [rates.get(watcher, (0, UNSEEN_LIMIT)) for watcher in watchers]


def _rates_in_line(game: Game, watchers: Sequence[Actor]) -> list[tuple[int, int]]:
    view, player, exposed = game.view, game.player, is_exposed(game)
    cones = _cones(game, watchers, lit=exposed)
    sees = fov.who_sees(
        view.transparent,
        cones[:, :2],
        view.local(player.cell),
        cones[:, 2] + 0.5,
        facing=cones[:, 3:5],
        arc=cones[:, 5],
        algorithm=view.rules.algorithm,
        gaps=view.gaps,
    )
    glow, scale, rates = view.lantern_radius(player) * player.has_flame, max(100 + player.mods.glare, 0), []
    for watcher, in_sight, reach in zip(watchers, sees.tolist(), cones[:, 2].tolist(), strict=True):
        distance, rate, limit = gap(watcher.cell, player.cell), 0, UNSEEN_LIMIT
        near_flame = (
            distance <= glow and not view.daylight and not watcher.mods.blind and watcher.senses.sight
        )
        if watcher.mind.state == "asleep":
            if near_flame:
                rate = _GLOW_ON_SLEEPER * max(_WAKES_WITHIN + 1 - distance, 0)
        elif in_sight:
            far, near = _IN_LIGHT if exposed else _IN_DARK
            rate, limit = near - (near - far) * (distance - 1) // max(reach - 1, 1), HUNTING
        else:
            rate = _GLOW_BEHIND if near_flame else _SCENT * smells_player(game, watcher, distance)
        rates.append((rate * scale // 100, limit))
    return rates


def watched_cells(game: Game, watchers: Sequence[Actor]) -> Mask:
    """Over the view's area: where any of them would see the player, lit as the player would be there."""
    view = game.view

    def covered(*, lit: bool) -> Mask:
        cones = _cones(game, watchers, lit=lit)
        return fov.visible_from_any(
            view.transparent,
            cones[:, :2],
            cones[:, 2] + 0.5,
            facing=cones[:, 3:5],
            arc=cones[:, 5],
            algorithm=view.rules.algorithm,
            gaps=view.gaps,
        )

    if game.player.has_flame:
        return covered(lit=True)
    return np.where((view.brightness >= LIT) & ~view.having("cover"), covered(lit=True), covered(lit=False))
