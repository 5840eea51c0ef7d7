"""The shapes of trees, modelled as heaps of balls."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import get_args

import numpy as np

from levelgen.arrays import Floats
from levelgen.countryside.biome_data import TreeShape
from levelgen.seeds import Rng
from levelgen.view.texels import Bytes

SHAPES = get_args(TreeShape)
VARIANTS = 3  # of each shape; a last, smooth one follows them, for far away
SIDE = 128
TRUNK = 1  # in a lit sprite; 0 is clear, and the rest run from shade to full light

Ball = tuple[float, ...]  # right, up, towards the eye, radius; the sprite spans -1 to 1


def _balls(shape: str, rng: Rng) -> Iterator[Ball]:
    if shape == "conifer":
        yield from ((0, y, 0, 0.025 + 0.09 * (0.96 - y)) for y in np.linspace(-0.5, 0.96, 60).tolist())
        for tier in np.linspace(0, 1, 8).tolist():
            for turn, out in rng.floats(70, 2).tolist():
                reach = (0.9 - 0.82 * tier) * out**0.5
                x, z = reach * np.cos(turn * np.pi), reach * np.sin(turn * np.pi)
                yield x, -0.45 + 1.4 * tier - 0.3 * reach, z, 0.085 - 0.04 * tier
    elif shape == "palm":
        for turn, lift in zip(np.arange(13) * 2.4 + rng.random(), rng.floats(13), strict=True):
            for out in np.linspace(0, 0.9, 24).tolist():
                droop = (0.2 + lift) * out - 1.1 * out * out
                yield out * np.cos(turn), 0.55 + droop, out * np.sin(turn) / 2 + 0.5, 0.12 - 0.09 * out
    elif shape == "cactus":
        left, right = rng.floats(2) * 0.3 - 0.7
        for x, y, dx, dy in (
            (0, -1, 0, 1.3),
            (0, left, -0.3, 0),
            (-0.3, left, 0, 0.5),
            (0, right, 0.3, 0),
            (0.3, right, 0, 0.6),
        ):
            yield from ((x + dx * part, y + dy * part, 0.5, 0.09) for part in np.linspace(0, 1, 30).tolist())
    else:
        for bough in _on_sphere(rng, 16) * (0.6, 0.52, 0.6) + (0, 0.14, 0):
            yield (*bough, 0.28)
            yield from ((*leaf, 0.07) for leaf in _on_sphere(rng, 34) * (0.3, 0.24, 0.3) + bough)


def _on_sphere(rng: Rng, count: int) -> Floats:
    """Spread evenly over the half that faces the eye."""
    up, turn = (np.arange(count) + 0.5) * 2 / count - 1, np.arange(count) * 2.4 + rng.floats(count)
    ring, turn = np.sqrt(1 - up * up), turn + 6 * rng.random()
    return np.stack([ring * np.cos(turn), up, np.abs(ring * np.sin(turn))], -1).astype(np.float32)


def _model(shape: str, variant: int) -> Floats:
    """[column, row, 5]: the normal, how open to the sky it is, and 1 for a trunk or 2 for a crown."""
    axis = (np.arange(SIDE) + 0.5) * 2 / SIDE - 1
    x, y = np.meshgrid(axis, -axis, indexing="ij")
    front, bumps = np.full((SIDE, SIDE), -9.0), np.zeros((SIDE, SIDE, 3))
    for right, up, towards, radius in _balls(shape, Rng(variant % VARIANTS, shape)):
        box = tuple(
            slice(max(int((middle - radius + 1) * SIDE / 2), 0), int((middle + radius + 1) * SIDE / 2) + 1)
            for middle in (right, -up)
        )
        dx, dy = (x[box] - right) / radius, (y[box] - up) / radius
        dz = np.sqrt(np.maximum(1 - dx * dx - dy * dy, 0))
        shown = (dz > 0) & (towards + dz * radius > front[box])
        front[box][shown] = (towards + dz * radius)[shown]
        bumps[box][shown] = np.stack([dx, dy, dz], -1)[shown]
    crown, rough = front > -9, 0.0 if variant == VARIANTS else 1.0
    half = np.maximum(0.55 - 0.45 * y, 0.1) if shape == "conifer" else 1.0
    normal = (
        np.stack([x / half, 0.3 + 0.7 * y * (shape != "conifer"), 0.55 + 0 * x], -1) + 0.6 * rough * bumps
    )
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True) + 1e-9
    depth = np.maximum(front, 0)
    around = sum(np.roll(depth, shift, (0, 1)) for shift in ((0, 7), (6, 4), (-6, 4), (0, 3))) / 4
    open_sky = (0.72 + 0.38 * y + rough * 2.2 * (depth - around).clip(-0.2, 0.08)).clip(0.1, 1)
    trunk = (np.abs(x) < 0.05 - 0.04 * y) & (y < 0.55 * (shape == "palm"))
    return np.dstack([normal, open_sky, np.where(crown, 2, trunk)]).astype(np.float32)


@cache
def _models() -> Floats:
    models = np.stack([_model(shape, variant) for shape in SHAPES for variant in range(VARIANTS + 1)])
    return np.ascontiguousarray(np.moveaxis(models, -1, 0))


@lru_cache(64)
def lit_sprites(right: float, up: float, behind: float) -> Bytes:
    """[sprite, column, row], under a sun in that direction from the eye."""
    x, y, z, open_sky, part = _models()
    light = open_sky * (
        0.24 + 0.76 * (x * right + y * (up + 0.3 - 0.3 * behind) + z * behind * 0.55 + 0.2).clip(0, 1)
    )
    sprites: Bytes = np.where(part == 2, 2 + 253 * light, part).astype(np.uint8)
    return sprites
