"""Lines and circles, point by point, after Jeremy Mates's Perl module Game::RaycastFOV."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from numbers import Real
from typing import Any

from levelgen.arguments import number, whole
from levelgen.geometry import Cell

PointCallback = Callable[[int, int], object]

#: A callback returns this to stop `bypair`, a `line`, or one ray of `raycast`.
ABORT = -1
MOST_SWINGS = 10_000_000


def check_callbacks(**callbacks: object) -> None:
    for name, callback in callbacks.items():
        if not callable(callback):
            raise TypeError(f"{name} must be a function, not {callback!r:.60}")


def bypair(callback: Callable[[Any, Any], object], *values: Any) -> None:
    """Call `callback` with each two values in turn, until it returns ABORT."""
    _until_abort(callback, _pairs("values", values))


def bypairall(callback: Callable[[Any, Any], object], *values: Any) -> None:
    """Call `callback` with each two values in turn, whatever it returns."""
    check_callbacks(callback=callback)
    for first, second in _pairs("values", values):
        callback(first, second)


def line(callback: PointCallback, x0: int, y0: int, x1: int, y1: int) -> None:
    """Call `callback(x, y)` along a Bresenham line, both ends included, until it returns ABORT."""
    _until_abort(callback, line_points(whole("x0", x0), whole("y0", y0), whole("x1", x1), whole("y1", y1)))


def line_points(x: int, y: int, end_x: int, end_y: int) -> Iterator[Cell]:
    across, down = abs(end_x - x), abs(end_y - y)
    step_x, step_y = (1 if end_x > x else -1), (1 if end_y > y else -1)
    error = across // 2 if across > down else -(down // 2)
    for _ in range(max(across, down) + 1):
        yield x, y
        before = error
        if before > -across:
            error -= down
            x += step_x
        if before < down:
            error += across
            y += step_y


def circle(callback: PointCallback, x: int, y: int, radius: int) -> None:
    """Call `callback(x, y)` once for each point of a Bresenham circle, whose radius is rounded down."""
    _emit(callback, x, y, _distinct(_midpoint_circle(int(number("radius", radius, 0)))))


def cached_circle(callback: PointCallback, x: int, y: int, radius: int) -> None:
    """Call `callback(x, y)` for each point in `circle_points[radius]`; for none if there is no such entry."""
    number("radius", radius)
    points = circle_points.get(radius, ())
    if len(points) and isinstance(points[0], Real):  # the Perl module's layout: x, y, x, y, ...
        points = _pairs(f"circle_points[{radius}]", points)
    _emit(callback, x, y, _distinct((dx, dy) for dx, dy in points))


def swing_circle(callback: PointCallback, x: int, y: int, radius: int, swing: float) -> None:
    """`sub_circle`, all the way round."""
    sub_circle(callback, x, y, radius, swing, 0, math.tau)


def sub_circle(
    callback: PointCallback, x: int, y: int, radius: int, swing: float, start_angle: float, max_angle: float
) -> None:
    """Call `callback(x, y)` once for each point of an arc, sampled every `swing` radians."""
    start, stop = number("start_angle", start_angle), number("max_angle", max_angle)
    swing = number("swing", swing)
    if swing <= 0:
        raise ValueError(f"swing must be more than 0, not {swing}")
    if start < stop and (stop - start > swing * MOST_SWINGS or swing < math.ulp(max(-start, stop))):
        raise ValueError(f"swing {swing} is too small to get from {start} to {stop} in {MOST_SWINGS:,} steps")
    _emit(callback, x, y, _distinct(_arc(number("radius", radius, 0), swing, start, stop)))


def _pairs(name: str, values: Sequence[Any]) -> list[tuple[Any, Any]]:
    if len(values) % 2:
        raise ValueError(f"{name} must come in pairs, but there are {len(values)}")
    return list(zip(values[::2], values[1::2], strict=True))


def _until_abort(callback: Callable[[Any, Any], object], pairs: Iterable[tuple[Any, Any]]) -> None:
    check_callbacks(callback=callback)
    for first, second in pairs:
        if callback(first, second) == ABORT:
            return


def _emit(callback: PointCallback, x: int, y: int, offsets: Iterable[Cell]) -> None:
    check_callbacks(callback=callback)
    x, y = whole("x", x), whole("y", y)
    for dx, dy in offsets:
        callback(x + dx, y + dy)


def _distinct(points: Iterable[Cell]) -> Iterator[Cell]:
    met = set()
    for point in points:
        if point not in met:
            met.add(point)
            yield point


def _midpoint_circle(radius: int) -> Iterator[Cell]:
    yield from ((0, radius), (0, -radius), (radius, 0), (-radius, 0))
    near, far, error = 0, radius, 1 - radius
    while near < far:
        if error >= 0:
            far -= 1
            error -= 2 * far
        near += 1
        error += 2 * near + 1
        for dx, dy in ((near, far), (far, near)):
            yield from ((dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy))


def _arc(radius: float, swing: float, angle: float, stop: float) -> Iterator[Cell]:
    while angle < stop:
        yield round(radius * math.cos(angle)), round(radius * math.sin(angle))
        angle += swing


def _ring(radius: int) -> list[Cell]:
    """A ring with no diagonal gaps, in order of angle."""
    limit = (radius + 0.5) ** 2
    quarter = [
        (dx, dy)
        for dx in range(1, radius + 1)
        for dy in range(radius + 1)
        if dx * dx + dy * dy < limit < (dx + 1) ** 2 + (dy + 1) ** 2
    ]
    quarter.sort(key=lambda point: point[1] / point[0])
    half = quarter + [(-dy, dx) for dx, dy in quarter]
    return half + [(-dx, -dy) for dx, dy in half]


#: The (dx, dy) offsets that `cached_circle` uses for each radius. Add to it or change it as you like.
circle_points: dict[int, Sequence[Any]] = {radius: _ring(radius) for radius in range(1, 12)}
