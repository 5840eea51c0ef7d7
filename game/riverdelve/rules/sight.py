"""The player's surroundings at one moment: lines of sight, light, and who can step where."""

from functools import cached_property, lru_cache
from math import hypot
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from levelgen import fov
from levelgen.geometry import DIRECTIONS, Mask, Rect
from levelgen.movement import MAX_CLIMB, Exits
from riverdelve.rules.blueprints import Gait
from riverdelve.rules.components import Actor
from riverdelve.rules.footing import footing, recent_exits
from riverdelve.rules.world.stage import MEMORY, TILES

if TYPE_CHECKING:
    from riverdelve.rules.game import Game

#: Light levels, 0 to 1: enough to make a cell out, and enough to heal in or to be noticed in.
DIM, LIT = 0.04, 0.15
MAX_RADIUS = 60
_MARGIN = 6  # lights and monsters this far beyond the range of sight still count
_SPOTS_LURKERS_AT = 0.72
_LANTERN_COLOUR = (290, 240, 175)
_CLOUD_LIGHTS = {"fire": ((210, 110, 30), 4), "flare": ((330, 330, 360), 8)}

Radius = Annotated[int, Meta(ge=1, le=MAX_RADIUS)]


class SightRules(Struct):
    algorithm: str = fov.ALGORITHMS[0]
    shape: str = fov.SHAPES[0]
    indoor_radius: Radius = 20
    outdoor_radius: Radius = 30
    lantern_radius: Annotated[float, Meta(ge=0, le=2 * MAX_RADIUS)] = 8.0


@lru_cache(maxsize=4)
def _disc(height: int, width: int, x: int, y: int, reach: float) -> Mask:
    return (np.arange(width) - x) ** 2 <= (reach**2 - (np.arange(height) - y) ** 2)[:, None]


class Surroundings:
    """Arrays cover `area`. Each is worked out when first asked for, so make a new one after any change."""

    def __init__(self, game: "Game") -> None:
        self._game = game
        stage, self.rules = game.stage, game.sight
        self.x, self.y = game.player.cell
        self.radius = self.rules.outdoor_radius if stage.info.outdoors else self.rules.indoor_radius
        self.area = stage.ready(Rect(self.x, self.y, 1, 1).grown(max(self.radius, 12) + _MARGIN))
        self._left, self._top = self.area.x, self.area.y
        self.ids = stage.window(TILES, self.area).astype(np.intp)
        self.heights = None if stage.info.flat else stage.heights(self.area)
        self.eye = self.x - self.area.x, self.y - self.area.y
        self._ways: dict[Gait | None, Exits] = {}

    def _having(self, flag: str) -> Mask:
        mask: Mask = self._game.stage.tiles.column(flag).take(self.ids)
        return mask

    def _index(self, x: int, y: int) -> tuple[int, int]:
        return y - self.area.y, x - self.area.x

    def _clouds(self, kind: str) -> list[tuple[int, int]]:
        clouds = self._game.stage.clouds.items()
        return [cell for cell, cloud in clouds if cloud.kind == kind and self.area.contains(*cell)]

    @cached_property
    def transparent(self) -> Mask:
        opaque = self._having("opaque")
        if self.heights is not None:
            rise = self.heights - self.heights[self.eye[::-1]]
            opaque = opaque & (rise >= -MAX_CLIMB) | (rise > MAX_CLIMB)
        for cell in self._clouds("smoke"):
            opaque[self._index(*cell)] = True
        return ~opaque

    def field_from(self, x: int, y: int, algorithm: str | None = None) -> Mask:
        """The one field of view, for the player and monsters alike."""
        row, column = self._index(x, y)
        algorithm = algorithm or self.rules.algorithm
        return fov.visible(
            self.transparent, column, row, self.radius, algorithm=algorithm, shape=self.rules.shape
        )

    @cached_property
    def in_line(self) -> Mask:
        """What the player would see if everything were lit."""
        return self.field_from(self.x, self.y)

    def has_line_to_player(self, x: int, y: int) -> bool:
        if self.rules.algorithm == "symmetric":  # the player's own field answers for everyone
            return self.in_line.item(y - self._top, x - self._left)
        return bool(self.field_from(x, y)[self.eye[::-1]])

    @cached_property
    def light(self) -> NDArray[np.float32]:
        """[y, x, 3], where 1 is full daylight."""
        stage = self._game.stage
        ambient = np.array(stage.info.ambient, np.float32) / 255
        if self._game.in_daylight:  # no lamp shows beside it
            return np.broadcast_to(ambient, (*self.ids.shape, 3))
        radii = stage.tiles.column("light_radius")
        rows, columns = np.nonzero((radii > 0).take(self.ids))
        ids = self.ids[rows, columns]
        lights: NDArray[Any] = np.column_stack([columns, rows, stage.tiles.column("light")[ids], radii[ids]])
        if moving := self._moving_lights():
            lights = np.vstack([lights, moving])
        places, colours = lights[:, :2].astype(np.int64), lights[:, 2:5] / 255
        light = fov.illuminate(self.transparent, places, colours, lights[:, 5], viewer=self.eye)
        for channel in np.flatnonzero(ambient):
            light[..., channel] += ambient[channel]
        return light

    def _moving_lights(self) -> list[tuple[float, ...]]:
        game, (left, top) = self._game, self.area[:2]
        things = *game.stage.entities.props_in(self.area), *self.actors
        glowing = [thing for thing in things if thing.kind.light_radius]
        lights = [(thing.cell, thing.kind.light, thing.kind.light_radius) for thing in glowing]
        for kind, (colour, radius) in _CLOUD_LIGHTS.items():
            lights += [(cell, colour, radius) for cell in self._clouds(kind)]  # type: ignore[misc]
        if game.hero.lantern:
            lights.append(((self.x, self.y), _LANTERN_COLOUR, game.lantern_radius))  # type: ignore[arg-type]
        return [(x - left, y - top, *colour, radius) for (x, y), colour, radius in lights]

    @cached_property
    def brightness(self) -> NDArray[np.float32]:
        brightest: NDArray[np.float32] = np.maximum(self.light[..., 0], self.light[..., 1])
        return np.maximum(brightest, self.light[..., 2], out=brightest)

    def is_lit(self, x: int, y: int) -> bool:
        return self.area.contains(x, y) and bool(self.brightness[self._index(x, y)] >= LIT)

    @cached_property
    def player_lit(self) -> bool:
        return self._game.hero.lantern or self.is_lit(self.x, self.y)

    @cached_property
    def visible(self) -> Mask:
        """In line of sight, and either lit or near enough to make out in the dark."""
        if self._game.in_daylight:
            return self.in_line
        reach = max(self._game.player.kind.dark_sight + self._game.bonus("dark_sight"), 1) + 0.5
        return self.in_line & (self._within(reach) | (self.brightness >= DIM))

    def _within(self, reach: float) -> Mask:
        return _disc(*self.ids.shape, *self.eye, reach)

    def sees(self, x: int, y: int) -> bool:
        left, top, width, height = self.area
        return 0 <= x - left < width and 0 <= y - top < height and self.visible.item(y - top, x - left)

    def sees_actor(self, actor: Actor) -> bool:
        x, y = actor.body.x, actor.body.y
        if actor.mind.state == "lurking":
            return self.sees(x, y) and bool(self.brightness[self._index(x, y)] >= _SPOTS_LURKERS_AT)
        return self.sees(x, y)

    @cached_property
    def actors(self) -> list[Actor]:
        """All who are in the area, in the order of their turns."""
        return self._game.stage.entities.actors_in(self.area)

    @cached_property
    def company(self) -> list[Actor]:
        """The other creatures in view."""
        player, (left, top, width, _) = self._game.player, self.area
        visible = self.visible.tobytes()
        seen = [actor for actor in self.actors if visible[(actor.body.y - top) * width + actor.body.x - left]]
        seen = [actor for actor in seen if actor.mind.state != "lurking" or self.sees_actor(actor)]
        seen.remove(player)
        return seen

    @cached_property
    def foes(self) -> list[Actor]:
        """The hostile ones, nearest first."""
        x, y, foes = self.x, self.y, [actor for actor in self.company if actor.kind.behaviour != "peaceful"]
        return sorted(foes, key=lambda foe: hypot(foe.body.x - x, foe.body.y - y))

    def remember(self) -> None:
        """Under an open, daylit sky the lie of the land is plain, even where it hides what is on it."""
        stage = self._game.stage
        learnt = self.visible
        if stage.info.outdoors and self._game.in_daylight:
            learnt = learnt | self._within(self.radius)
        np.copyto(stage.window(MEMORY, self.area), stage.window(TILES, self.area), where=learnt)

    def ways(self, gait: Gait | None = None) -> Exits:
        """The steps that a gait can safely take. With none: every step that nothing blocks, safe or not."""
        if gait not in self._ways:
            mask = footing(self._game.stage.tiles, gait).take(self.ids)
            for cell in self._clouds("fire") if gait else ():
                mask[self._index(*cell)] = False
            mask[self.eye[::-1]] = True
            self._ways[gait] = recent_exits(mask, self.heights)
        return self._ways[gait]

    def can_step(self, x: int, y: int, dx: int, dy: int) -> bool:
        """Whether a step, or a blow, can go this way from (x, y)."""
        return bool(self.ways().item(y - self.area.y, x - self.area.x) >> DIRECTIONS.index((dx, dy)) & 1)
