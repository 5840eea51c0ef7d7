"""Turning each moment of a game into a frame of footage."""

from collections.abc import Callable, Iterator
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from levelgen.geometry import Mask, Rect
from riverdelve.autoplay.perils import marked_cells
from riverdelve.autoplay.sightings import last_seen, watched_ground
from riverdelve.rules.clouds import cloud_of
from riverdelve.rules.game import Game
from riverdelve.rules.log import Message
from riverdelve.rules.modes.adventure.quest import Quest
from riverdelve.rules.world.entity import Entity
from riverdelve.rules.world.stage import HEIGHTS, MEMORY, UNKNOWN
from riverdelve.saves.footage import LIGHT_STEPS, Figure, Frame, Gauge, Legend, Patch, TileLook, frames_in
from riverdelve.saves.gauges import foe_gauges, player_gauges
from riverdelve.saves.replay import Books, Playback, Recording

_WHITE = 255, 255, 255


class Recorder:
    """For one game under one rulebook. Its first frame holds all that later ones build on."""

    def __init__(self, game: Game, *, resumed: bool = False) -> None:
        self._game = game
        self._legend: Legend | None = _legend(game)
        #: For each stage, the player's memory as it was last recorded.
        self._memories: dict[str, tuple[Rect, NDArray[np.uint16]]] = {}
        self._told: list[Message] = game.log[-2:] if resumed else []

    def frame(self) -> Frame:
        """The game as it is now."""
        game, legend, self._legend = self._game, self._legend, None
        stage, view = game.stage, game.view
        news = list(takewhile(lambda new: all(new is not old for old in self._told), reversed(game.log)))
        self._told = game.log[-2:]  # the last may yet be folded into a repeat
        messages = [(message.text, str(message.tone), message.repeats) for message in reversed(news)]
        if game.ending:
            messages.append((game.ending.cause, "story", 1))
        return Frame(
            game.turn,
            stage.info.key,
            stage.info.title,
            None if stage.world else stage.bounds,
            game.player.cell,
            None if stage.info.flat else stage.height(*game.player.cell),
            stage.info.ambient if view.daylight else None,
            list(_figures(game)),
            _panel(game),
            messages,
            _patch(view.area, view.visible, self._light),
            self._learnt(),
            legend,
            _watched(game),
            len(view.foes),
        )

    def _light(self, box: tuple[slice, slice], cells: Mask) -> bytes:
        if self._game.view.daylight:
            return b""
        steps = np.sqrt(self._game.view.light[box][cells].clip(0, 2.25)) * LIGHT_STEPS + 0.5
        return bytes(steps.astype(np.uint8))

    def _learnt(self) -> Patch | None:
        stage = self._game.stage
        bounds, now = stage.bounds, stage.layers[MEMORY]
        old_bounds, before = self._memories.get(stage.info.key, (Rect(0, 0, 0, 0), now))
        if old_bounds != bounds:
            old, before, kept = before, np.full_like(now, UNKNOWN), old_bounds.overlap(bounds)
            if kept.width and kept.height:
                before[kept.within(bounds)] = old[kept.within(old_bounds)]
            self._memories[stage.info.key] = bounds, before
        changed = before != now
        if not changed.any():
            return None
        before[:] = now

        def values(box: tuple[slice, slice], cells: Mask) -> bytes:
            return np.array([now[box][cells], stage.layers[HEIGHTS][box][cells]], "<u2").tobytes()

        return _patch(bounds, changed, values)


def _patch(area: Rect, mask: Mask, values: Callable[[tuple[slice, slice], Mask], bytes]) -> Patch:
    rows = np.flatnonzero(mask.any(axis=1)).tolist() or [0]
    columns = np.flatnonzero(mask.any(axis=0)).tolist() or [0]
    box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
    cells = mask[box]
    corner = area.x + columns[0], area.y + rows[0]
    return Patch(
        (*corner, cells.shape[1], len(cells)), np.packbits(cells, axis=1).tobytes(), values(box, cells)
    )


def _watched(game: Game) -> Patch | None:
    if not (ground := watched_ground(game)):
        return None
    return _patch(game.view.area, ground[0], lambda box, cells: ground[1][box][cells].tobytes())


def _legend(game: Game) -> Legend:
    fields, tables = TileLook.__struct_fields__, game.book.catalog.autotiles
    return Legend(
        [TileLook(*(getattr(tile, field) for field in fields)) for tile in game.stage.tiles],
        {name: (table.bits, table.glyphs, table.hollow) for name, table in tables.items()},
    )


def _figures(game: Game) -> Iterator[Figure]:
    """The last is on top."""
    stage, view = game.stage, game.view

    def figure(entity: Entity, role: str = "", bg: tuple[int, int, int] | None = None) -> Figure:
        return Figure(*entity.cell, entity.kind.glyph, entity.kind.fg, role, bg)

    for prop in stage.entities.props_in(view.area if stage.world else stage.bounds):
        if prop.sighting.seen and prop.kind.glyph != " ":
            yield figure(prop, "" if view.sees(*prop.cell) else "remembered")
    for cell, cloud in stage.entities.cloud_at.items():
        if view.sees(*cell) and cloud.kind.glyph != " ":
            yield figure(cloud, bg=cloud_of(cloud).bg)
    yield from (Figure(*cell, actor.kind.glyph, _WHITE, "last_seen") for cell, actor in last_seen(game))
    yield from (Figure(*cell, "?", _WHITE, "sound") for cell in game.sounds)
    yield from (figure(actor, actor.mind.state if actor.hostile else "") for actor in view.company)
    yield figure(game.player)
    for cell in marked_cells(game):
        taken = cell == game.player.cell or any(foe.cell == cell for foe in view.foes)
        yield Figure(*cell, "" if taken else "x", _WHITE, "peril")


def _panel(game: Game) -> list[Gauge]:
    """The goal has no bearing, which would change with every step."""
    goal = []
    if isinstance(game.mode, Quest) and not game.ending:
        goal = [Gauge(f"{game.mode.objective(game).text}.", "good"), Gauge("")]
    return [*player_gauges(game), Gauge(""), *goal, *foe_gauges(game)]


def frames_of_run(recording: Recording, books: Books) -> Iterator[Frame]:
    """A frame for each action and one before. What was played without footage is played again."""
    count = recording.footage_from if recording.footage else len(recording.actions) + 1
    if count:
        try:
            playback = Playback(recording, books)
            recorder = Recorder(playback.game)
            yield recorder.frame()
            for _ in range(min(count - 1, len(recording.actions))):
                playback.advance()
                yield recorder.frame()
        except ValueError:
            if not recording.footage:
                raise
    yield from frames_in(recording.footage)
