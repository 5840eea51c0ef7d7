"""A camera that moves over the land while the land loads."""

import math
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Self

import numpy as np

from levelgen.arguments import number, whole
from levelgen.countryside.world import Countryside
from levelgen.view.frames import Easel, checked_size
from levelgen.view.patches import Parcel, Surveyor
from levelgen.view.rings import MAX_DETAIL, Outlook, PatchKey, Rings, nested
from levelgen.view.spots import find_viewpoint
from levelgen.view.texels import LEVELS, Bytes
from levelgen.view.viewpoint import MAX_HEIGHT, MAX_PITCH, MAX_PLACE, Viewpoint, check_scene, lens_for

CLEARANCE = 2.0  # tiles that the eye keeps above the ground

_QUEUED = 12  # patches asked for at once: enough to fill the time between frames
_UNFOLDING = 1.2  # the share of its full reach by which a level may grow in a second


class Flight:
    """Frames of the countryside from a `viewpoint` that you move or replace. A frame never waits for land.

    A thread makes the land, and detail spreads outwards as it arrives. `detail` is how many cells of each
    level lie between the eye and the next level; a fifth of the picture's width suits.
    """

    def __init__(self, world: Countryside, viewpoint: Viewpoint | None = None, *, detail: int = 192) -> None:
        check_scene(world, viewpoint)
        self._detail = whole("detail", detail, 32, MAX_DETAIL)
        self.world, self.viewpoint = world, viewpoint or find_viewpoint(world)
        self._rings, self._surveyor = Rings(), Surveyor(world)
        self._easel = Easel(self._rings, self._detail)
        self._worker = ThreadPoolExecutor(1, "view")
        self._asked: deque[tuple[PatchKey, Future[Parcel]]] = deque()
        self._full = (self._detail << np.arange(LEVELS)).astype(np.float64)
        self._reaches = nested(0 * self._full)
        self._began, self._seconds, self._closed = time.monotonic(), 0.0, False

    @property
    def loaded(self) -> float:
        """From 0 to 1: how much of its full detail the last frame had."""
        return float((self._reaches / self._full).mean())

    def move(self, forward: float = 0, right: float = 0, up: float = 0) -> None:
        """By so many tiles. Forward is level, whatever the pitch."""
        forward, right, up = number("forward", forward), number("right", right), number("up", up)
        eye, (east, south) = self.viewpoint, self.viewpoint.forward
        x = _within(eye.x + east * forward - south * right, -MAX_PLACE, MAX_PLACE)
        y = _within(eye.y + south * forward + east * right, -MAX_PLACE, MAX_PLACE)
        self.viewpoint = replace(eye, x=x, y=y, z=_within(eye.z + up, 0, MAX_HEIGHT))

    def turn(self, right: float = 0, up: float = 0) -> None:
        """By so many degrees."""
        eye = self.viewpoint
        pitch = _within(eye.pitch + number("up", up), -MAX_PITCH, MAX_PITCH)
        self.viewpoint = replace(eye, heading=(eye.heading + number("right", right)) % 360, pitch=pitch)

    def frame(self, width: int, height: int, *, seconds: float | None = None, wait: bool = False) -> Bytes:
        """RGB [y, x, 3]. An eye that has sunk into the ground is lifted out.

        `seconds` is the time for clouds and waves; by default, since the flight began. With `wait`, all
        the land in sight is loaded first, as a film needs.
        """
        if self._closed:
            raise ValueError("the flight is closed")
        check_scene(self.world, self.viewpoint)
        width, height = checked_size(width, height)
        seconds = time.monotonic() - self._began if seconds is None else number("seconds", seconds, -1e9, 1e9)
        lens = lens_for(self.viewpoint, width, height, seconds)
        while True:
            while self._asked and (wait or self._asked[0][1].done()):
                key, parcel = self._asked.popleft()
                self._rings.put(key, parcel.result())
            outlook = self._rings.outlook(self.viewpoint, lens)
            if not self._ask(outlook, all_round=not wait) or not wait:
                break
        growth = math.inf if wait else _UNFOLDING * _within(seconds - self._seconds, 0.002, 0.25)
        self._reaches = nested(np.minimum(outlook.reaches(self._detail), self._reaches + growth * self._full))
        self._seconds = seconds
        if (level := int(np.searchsorted(self._reaches, 1.0))) < LEVELS:
            lens = lens._replace(z=max(lens.z, min(self._rings.height(lens, level) + CLEARANCE, MAX_HEIGHT)))
            self.viewpoint = replace(self.viewpoint, z=lens.z)
        return self._easel.draw(lens, self.viewpoint.hour, outlook, self._reaches, width, height)

    def _ask(self, outlook: Outlook, *, all_round: bool) -> bool:
        """True if any patch is on its way."""
        asked = {key for key, _ in self._asked}
        for key in outlook.missing(self._detail, all_round=all_round)[:_QUEUED]:
            if key not in asked and len(self._asked) < _QUEUED:
                self._asked.append((key, self._worker.submit(self._surveyor.parcel, *key)))
        return bool(self._asked)

    def close(self) -> None:
        """Stop loading land, and free it. Leaving a `with` block does this."""
        if not self._closed:
            del self._rings, self._easel
        self._closed = True
        self._worker.shutdown(wait=False, cancel_futures=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
