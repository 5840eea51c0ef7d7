"""Light round the player at one moment, and what it shows."""

from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from levelgen import fov
from levelgen.geometry import Cell, Mask
from levelgen.tiles import TileRegistry
from riverdelve.rules.components.light import Glow, Lantern, Torch
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.secrets import disguise_secrets
from riverdelve.rules.world.stage import MEMORY, TILES, Stage
from riverdelve.rules.world.vicinity import Vicinity

#: Light levels, 0 to 1: enough to make a cell out, and enough to heal in or to be noticed in.
DIM, LIT = 0.04, 0.15
MAX_RADIUS = 60
_MARGIN = 6  # lights and monsters this far beyond the range of sight still count
_SPOTS_LURKERS_AT = 0.72
_LANTERN_COLOUR = (290, 240, 175)
_MONSTER_LANTERN = 0.7  # of the player's radius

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


@lru_cache(maxsize=2)
def _daylight(ambient: tuple[int, ...], size: tuple[int, ...]) -> NDArray[np.float32]:
    return np.broadcast_to(np.array(ambient, np.float32) / 255, (*size, 3))


Lamp = tuple[float, ...]  # x, y, red, green, blue and radius


@lru_cache(maxsize=2)
def _tile_lights(tiles: TileRegistry, ids: bytes, width: int) -> tuple[Lamp, ...]:
    grid, radii = np.frombuffer(ids, np.uint16).reshape(-1, width), tiles.column("light_radius")
    rows, columns = np.nonzero((radii > 0).take(grid))
    shining = grid[rows, columns]
    return tuple(
        map(tuple, np.column_stack([columns, rows, tiles.column("light")[shining], radii[shining]]).tolist())
    )


@lru_cache(maxsize=2)  # the light is asked for before the monsters move and after, and is mostly the same
def _illuminated(
    transparent: bytes,
    size: tuple[int, ...],
    lamps: tuple[Lamp, ...],
    eye: Cell,
    ambient: tuple[int, ...],
    gaps: bool,
) -> NDArray[np.float32]:
    lights, clear = np.array(lamps).reshape(-1, 6), np.frombuffer(transparent, np.bool_).reshape(size).copy()
    light = fov.illuminate(
        clear, lights[:, :2].astype(np.int64), lights[:, 2:5] / 255, lights[:, 5], viewer=eye, gaps=gaps
    )
    for channel, level in enumerate(ambient):
        if level:
            light[..., channel] += np.float32(level) / 255
    return light


@lru_cache(maxsize=2)  # and so is the player's field of view
def _field(
    transparent: bytes, width: int, eye: Cell, radius: int, algorithm: str, shape: str, gaps: bool
) -> Mask:
    clear = np.frombuffer(transparent, np.bool_).reshape(-1, width).copy()
    return fov.visible(clear, *eye, radius, algorithm=algorithm, shape=shape, gaps=gaps)


class Vision(Vicinity):
    """`peephole` is a door that the player is looking through."""

    def __init__(self, stage: Stage, player: Actor, rules: SightRules, peephole: Cell | None = None) -> None:
        self.player, self.rules, self._peephole = player, rules, peephole
        self.radius = rules.outdoor_radius if stage.info.outdoors else rules.indoor_radius
        super().__init__(stage, player.cell, max(self.radius, 12) + _MARGIN)
        self.daylight = max(stage.info.ambient) > 3 * LIT * 255
        #: Whether sight passes between two corners that touch.
        self.gaps = stage.entities.book.rules.corners == "loose"

    def field_from(self, x: int, y: int, algorithm: str | None = None) -> Mask:
        """The one field of view, for the player and monsters alike."""
        return _field(
            self.transparent.tobytes(),
            self.width,
            self.local((x, y)),
            self.radius,
            algorithm or self.rules.algorithm,
            self.rules.shape,
            self.gaps,
        ).copy()

    @cached_property
    def in_line(self) -> Mask:
        """What the player would see if everything were lit."""
        return self.field_from(self.x, self.y)

    def has_line_to_player(self, x: int, y: int) -> bool:
        if self.rules.algorithm == "symmetric":  # the player's own field answers for everyone
            return self.in_line.item(y - self.top, x - self.left)
        return bool(self.field_from(x, y)[self.eye[::-1]])

    @cached_property
    def light(self) -> NDArray[np.float32]:
        """[y, x, 3], where 1 is full daylight."""
        stage = self.stage
        if self.daylight:  # no lamp shows beside it
            return _daylight(tuple(stage.info.ambient), self.ids.shape)
        ids, size = self.ids.astype(np.uint16).tobytes(), self.ids.shape
        lights = *_tile_lights(stage.tiles, ids, self.width), *self._entity_lights()
        return _illuminated(
            self.transparent.tobytes(), size, lights, self.eye, tuple(stage.info.ambient), self.gaps
        )

    def _entity_lights(self) -> list[Lamp]:
        entities, lights = self.stage.entities, []
        for entity in entities.within(self.area, Glow):
            glow, torch = entity.kind[Glow], entity.get(Torch)
            if glow.light_radius and (not torch or torch.lit):
                colour = [channel * glow.light_power for channel in glow.light]
                lights.append((*self.local(entity.cell), *colour, glow.light_radius))
        for bearer in entities.within(self.area, Lantern):
            if isinstance(bearer, Actor) and bearer.has_flame:
                cell = self.eye if bearer is self.player else self.local(bearer.cell)
                lights.append((*cell, *_LANTERN_COLOUR, self.lantern_radius(bearer)))
        return lights

    def lantern_radius(self, bearer: Actor) -> float:
        share = 1 if bearer is self.player else _MONSTER_LANTERN
        return max(self.rules.lantern_radius * share + bearer.mods.lantern, 1.0)

    @cached_property
    def brightness(self) -> NDArray[np.float32]:
        brightest: NDArray[np.float32] = np.maximum(self.light[..., 0], self.light[..., 1])
        return np.maximum(brightest, self.light[..., 2], out=brightest)

    def is_lit(self, x: int, y: int) -> bool:
        return self.area.contains(x, y) and bool(self.brightness[self.index(x, y)] >= LIT)

    @cached_property
    def player_lit(self) -> bool:
        return self.player.has_flame or self.is_lit(self.x, self.y)

    @cached_property
    def visible(self) -> Mask:
        """In line of sight, and either lit or near enough to make out in the dark."""
        player, in_line = self.player, self.in_line
        if player.mods.blind:
            return in_line & self._within(1.5)
        if self._peephole and self.area.contains(*self._peephole):  # the player may have been swept away
            in_line = in_line | self.field_from(*self._peephole)
        if self.daylight:
            return in_line
        reach = max(player.senses.dark_sight + player.mods.dark_sight, 1) + 0.5 + bool(self._peephole)
        return in_line & (self._within(reach) | (self.brightness >= DIM))

    def _within(self, reach: float) -> Mask:
        return _disc(*self.ids.shape, *self.eye, reach)

    def sees(self, x: int, y: int) -> bool:
        x -= self.left
        y -= self.top
        return 0 <= x < self.width and 0 <= y < self.height and self.visible.item(y, x)

    def sees_actor(self, actor: Actor) -> bool:
        x, y = actor.position.cell
        if actor.mind.state == "lurking":
            return self.sees(x, y) and bool(self.brightness[self.index(x, y)] >= _SPOTS_LURKERS_AT)
        return self.sees(x, y) and (not actor.mods.unseen or max(abs(x - self.x), abs(y - self.y)) <= 1)

    @cached_property
    def actors(self) -> list[Actor]:
        """All who are in the area, in the order of their turns."""
        return self.stage.entities.actors_in(self.area)

    @cached_property
    def poised(self) -> list[Actor]:
        """Those who have given warning of their next move."""
        return [actor for actor in self.actors if actor.readiness.warned]

    @cached_property
    def company(self) -> list[Actor]:
        """The other creatures in view."""
        visible, width, corner = self.visible.tobytes(), self.width, self.top * self.width + self.left
        return [
            actor
            for actor in self.actors
            for x, y in (actor.position.cell,)
            if visible[y * width + x - corner]
            and actor is not self.player
            and ((actor.mind.state != "lurking" and not actor.mods.unseen) or self.sees_actor(actor))
        ]

    @cached_property
    def out_of_sight(self) -> list[Actor]:
        """The rest of those in the area."""
        return list(filterfalse({self.player, *self.company}.__contains__, self.actors))

    @cached_property
    def foes(self) -> list[Actor]:
        """The hostile ones, nearest first."""
        to_x, to_y, foes = self.x, self.y, [actor for actor in self.company if actor.hostile]
        gaps = [
            (x - to_x) * (x - to_x) + (y - to_y) * (y - to_y) for foe in foes for x, y in (foe.position.cell,)
        ]
        return [foes[index] for index in sorted(range(len(foes)), key=gaps.__getitem__)]

    def remember(self) -> None:
        """Under an open, daylit sky the lie of the land is plain, even where it hides what is on it."""
        stage, learnt = self.stage, self.visible
        if stage.info.outdoors and self.daylight:
            learnt = learnt | self._within(self.radius)
        np.copyto(stage.window(MEMORY, self.area), stage.window(TILES, self.area), where=learnt)
        disguise_secrets(stage)
