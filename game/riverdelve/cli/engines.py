"""`riverdelve map` for other engines: a mesh, a height map or GeoJSON of an endless land."""

from pathlib import Path

from levelgen.arguments import ProgressFunc, number, whole
from levelgen.countryside.world import MAX_LOD, MAX_PLACES_SIDE, Countryside
from levelgen.geometry import Rect
from levelgen.meshes.geojson import write_geojson
from levelgen.meshes.gltf import write_glb
from levelgen.meshes.heights import write_heights
from levelgen.meshes.land import ERROR, MAX_SIDE
from riverdelve.cli.map_job import MapJob
from riverdelve.cli.output import report
from riverdelve.cli.progress import progress_bar


def write_land(job: MapJob, *, heights: bool, error: float | None) -> None:
    """One file for each seed. Every mistake is found before any slow work."""
    content, plan, suffix = job.content, job.plan, job.suffix
    if error is not None and suffix != ".glb":
        raise ValueError("--error is for a mesh; add --out land.glb")
    if heights and suffix != ".png":
        raise ValueError("--heights writes a 16-bit PNG; add --out heights.png")
    error, step = number("--error", ERROR if error is None else error, 0), job.land_step()
    lod = whole("--lod", job.lod, 0, MAX_LOD)
    width, height = plan.size or plan.recipe(content.book).size
    if max(width, height) > MAX_SIDE:
        raise ValueError(f"--size: the limit for a {suffix} of the land is {MAX_SIDE} cells a side")
    lines = []
    with progress_bar() as progress:
        for seed, path, advance in job.files(progress):
            world = step.world(seed, content.catalog.tiles, content.catalog.biomes)
            x, y = plan.at or step.corner(world, width, height, lod)
            facts = _write(world, path, Rect(x, y, width, height), lod, error, job.force, advance)
            lines.append(f"{path}: seed {seed}, at {x},{y}; {facts}")
    report("\n".join(lines))


def _write(
    world: Countryside, path: Path, bounds: Rect, lod: int, error: float, force: bool, progress: ProgressFunc
) -> str:
    """Returns what a user of the file needs to know."""
    if path.suffix.lower() == ".png":
        return str(write_heights(world, path, *bounds, lod, overwrite=force, progress=progress))
    if path.suffix.lower() == ".glb":
        land = write_glb(world, path, *bounds, lod, error=error, overwrite=force, progress=progress)
        return f"{len(land.triangles):,} triangles, within {error * 2**lod:g} tiles of the land"
    wide = max(bounds[2:]) << lod > MAX_PLACES_SIDE
    write_geojson(world, path, *bounds, lod, rivers_only=wide, overwrite=force, progress=progress)
    return (
        f"rivers only, as it is over {MAX_PLACES_SIDE:,} tiles across" if wide else "rivers, roads and places"
    )
