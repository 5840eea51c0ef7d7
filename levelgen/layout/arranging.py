"""Where each room goes: near those that it is linked to, and clear of all the others."""

import numpy as np
from numpy.typing import NDArray

from levelgen.jit import bare_kernel, portable_kernel
from levelgen.seeds import Rng

RoomCentres = NDArray[np.float64]  # [room, 2]
Boxes = NDArray[np.int64]  # [room, 4]: x, y, width and height, in lanes
LinkEnds = NDArray[np.int64]  # [link, 2]

_ROUNDS = 40


def relax(pairs: LinkEnds, count: int, rng: Rng) -> RoomCentres:
    """Points whose distances follow the number of links between them: stress, eased pair by pair."""
    points, orders = rng.floats(count, 2), rng.floats(_ROUNDS, count).argsort(axis=1, kind="stable")
    _relax(pairs, np.full((count, count), count, np.int32), orders, points)
    return points


@portable_kernel
def _relax(pairs: LinkEnds, hops: NDArray[np.int32], orders: NDArray[np.int64], points: RoomCentres) -> None:
    count = len(points)
    for room in range(count):
        hops[room, room] = 0
    for link in range(len(pairs)):
        hops[pairs[link, 0], pairs[link, 1]] = hops[pairs[link, 1], pairs[link, 0]] = 1
    for via in range(count):
        for one in range(count):
            first = hops[one, via]
            for other in range(count):
                hops[one, other] = min(hops[one, other], first + hops[via, other])
    heat = count * count / 4
    for order in orders:
        for shift in range(1, count // 2 + 1):
            for index in range(count):
                one, other = order[index], order[index + shift - count]
                dx, dy = points[one, 0] - points[other, 0], points[one, 1] - points[other, 1]
                length, wanted = np.sqrt(dx * dx + dy * dy) + 1e-9, hops[one, other]
                pull = min(heat / (wanted * wanted), 1.0) * (length - wanted) / (2 * length)
                points[one, 0] -= pull * dx
                points[one, 1] -= pull * dy
                points[other, 0] += pull * dx
                points[other, 1] += pull * dy
        heat = max(heat * 0.72, 0.02)


def spread_over(points: RoomCentres, width: int, height: int, attempt: int) -> RoomCentres:
    """The points turned to suit a rectangle, and stretched to fill it. Each attempt does so differently."""
    turns = [np.array([1 - t * t, 2 * t]) / (1 + t * t) for t in np.arange(24) / 24]  # no trigonometry
    options = [
        np.stack([points[:, 0] * cos + points[:, 1] * sin, points[:, 1] * cos - points[:, 0] * sin], axis=1)
        for cos, sin in turns
    ]
    points = min(options, key=lambda turned: float((np.ptp(turned, axis=0) + 1).prod()))
    spans = np.ptp(points, axis=0) + 1e-9
    if spans[0] < spans[1]:
        points, spans = points[:, ::-1], spans[::-1]
    length, breadth = max(width, height), min(width, height)
    # With a room to each square of this side, the longest walk would need this many lengths of the rectangle.
    side = np.sqrt(width * height / len(points))
    bands = min(round(spans[0] * side / length), int(breadth / side))
    shares = (points - points.min(axis=0)) / spans
    ranks = _ranks(shares)
    if bands > 1 and (spans[0] > 3 * spans[1] or bands > 3 or attempt % 4 == 3):
        shares = _folded(ranks[:, 0], points[:, 1], bands, breadth / length)
    else:
        shares += (0.5, 0.2, 0.8)[attempt % 3] * (ranks - shares)  # ranks leave no empty band
    result: RoomCentres = (shares if width >= height else shares[:, ::-1]) * (width, height)
    return result


def _ranks(values: RoomCentres) -> RoomCentres:
    ranks: RoomCentres = values.argsort(axis=0, kind="stable").argsort(axis=0) / max(len(values) - 1, 1)
    return ranks


def _folded(along: RoomCentres, aside: RoomCentres, bands: int, shape: float) -> RoomCentres:
    """A long, thin graph laid to and fro like a ribbon, in the unit square."""
    near = np.abs(along[:, None] - along) * len(along) <= 4
    middle = (near * aside).sum(axis=1) / near.sum(axis=1)
    widest = np.maximum((near * np.abs(aside - middle)).max(axis=1), 0.5)
    offset = 0.5 + 0.28 * (aside - middle) / widest
    band = np.minimum((along * bands).astype(np.int64), bands - 1)
    share, is_back = along * bands - band, band % 2 == 1
    offset = np.where(is_back, 1 - offset, offset)
    # The inside of each bend is shorter than its outside.
    first, last = (1 - offset) * shape / bands, 1 - offset * shape / bands
    share = first + share * (last - first)
    return np.stack([np.where(is_back, 1 - share, share), (band + offset) / bands], axis=1)


@portable_kernel
def settle(
    boxes: Boxes, wishes: RoomCentres, order: NDArray[np.int64], gap: int, taken: NDArray[np.bool_]
) -> bool:
    """Move each box to the free place nearest its wish, `gap` lanes from the rest. False if none is."""
    height, width = taken.shape
    for room in order:
        across, down = boxes[room, 2], boxes[room, 3]
        wish_x = max(min(int(wishes[room, 0] - across / 2 + 0.5), width - across), 0)
        wish_y = max(min(int(wishes[room, 1] - down / 2 + 0.5), height - down), 0)
        best, ring = 1 << 30, 0
        while ring * ring < best and ring < max(width, height):
            for y in range(max(wish_y - ring, 0), min(wish_y + ring, height - down) + 1):
                stride = 1 if abs(y - wish_y) == ring else 2 * ring
                for x in range(wish_x - ring, min(wish_x + ring, width - across) + 1, stride):
                    away = (x - wish_x) ** 2 + (y - wish_y) ** 2
                    if x >= 0 and away < best and _is_free(taken, x, y, across, down):
                        best, boxes[room, 0], boxes[room, 1] = away, x, y
            ring += 1
        if best == 1 << 30:
            return False
        left, top = boxes[room, 0], boxes[room, 1]
        for y in range(max(top - gap, 0), min(top + down + gap, height)):
            for x in range(max(left - gap, 0), min(left + across + gap, width)):
                taken[y, x] = True
    return True


@bare_kernel
def _is_free(taken: NDArray[np.bool_], left: int, top: int, across: int, down: int) -> bool:
    for y in range(top, top + down):
        for x in range(left, left + across):
            if taken[y, x]:
                return False
    return True
