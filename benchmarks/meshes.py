"""The adaptive mesh beside pymartini, and the files for other engines."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import timeit

import numpy as np
from pymartini import Martini

from benchmarks.harness import Row, faster, figure, summary
from levelgen.catalog import built_in
from levelgen.countryside.climate import RELIEF
from levelgen.countryside.world import Countryside
from levelgen.meshes.adaptive import adaptive_mesh
from levelgen.meshes.geojson import write_geojson
from levelgen.meshes.gltf import write_glb
from levelgen.meshes.heights import write_heights
from levelgen.rivers.landscape import Landscape

SIDE = 1025
ROUNDS = 7


def mesh_rows() -> Iterator[Row]:
    martini = Martini(SIDE)  # its tables serve any heights of this size, so making them is not timed

    def peer(heights: np.ndarray, error: float) -> np.ndarray:
        return martini.create_tile(heights).get_mesh(error)[1]

    cases, shares = [], []
    for (seed, lod), error in product(((1, 0), (2, 0), (3, 2), (4, 4)), (0.05, 0.25, 1, 4)):
        altitude = Landscape(seed, varied=seed > 1).window(-512, -512, SIDE, SIDE, lod).altitude
        heights = (altitude * RELIEF / 2**lod).astype(np.float32)
        calls = partial(adaptive_mesh, heights, error), partial(peer, heights, error)
        shares.append(calls[0]().triangles.size / calls[1]().size)
        turns = [[timeit(call, number=1) for call in calls] for _ in range(ROUNDS)]
        ours, theirs = map(median, zip(*turns, strict=True))
        cases.append(faster(f"seed {seed}, lod {lod}, error {error}", ours, "pymartini", theirs))
    yield from summary(f"adaptive mesh of {SIDE}² heights", cases, 2)
    yield figure("its triangles, as a multiple of pymartini's: median", f"{median(shares):.2f}")


def file_rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        for name, write in {"glb": write_glb, "png": write_heights, "geojson": write_geojson}.items():
            times = []
            for seed in range(3):
                world, path = Countryside(seed, built_in().tiles, varied=True), Path(folder, f"{seed}.{name}")
                times.append(timeit(partial(write, world, path, -512, -512, 1024, 1024), number=1))
            yield figure(f"1024² of land as a .{name}, nothing cached, median", median(times))


def run() -> Iterator[Row]:
    yield from mesh_rows()
    yield from file_rows()
