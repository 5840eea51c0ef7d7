"""`riverdelve map` for other engines: a mesh, a height map or GeoJSON of an endless land."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from levelgen.arguments import number, whole
from levelgen.countryside.world import MAX_LOD, MAX_PLACES_SIDE, Countryside, Progress
from levelgen.geometry import Rect
from levelgen.meshes.geojson import write_geojson
from levelgen.meshes.gltf import write_glb
from levelgen.meshes.heights import write_heights
from levelgen.meshes.land import ERROR, MAX_SIDE
from levelgen.recipes.steps.rivers import CountrysideStep
from levelgen.seeds import Seed
from riverdelve.cli.options import report
from riverdelve.cli.progress import progress_bar
from riverdelve.content.load import Content
from riverdelve.rules.modes.workshop import Plan


def write_land(
    content: Content,
    plan: Plan,
    many: Sequence[int] | None,
    out: Path | None,
    lod: int,
    *,
    heights: bool,
    error: float | None,
    force: bool,
) -> None:
    """One file for each seed. Every mistake is found before any slow work."""
    suffix = out.suffix.lower() if out else ""
    if error is not None and suffix != ".glb":
        raise ValueError("--error is for a mesh; add --out land.glb")
    if out is None or (heights and suffix != ".png"):
        raise ValueError("--heights writes a 16-bit PNG; add --out heights.png")
    if many and "{seed}" not in str(out):
        raise ValueError("with --seeds, put {seed} in --out")
    recipe, error = plan.recipe(content.book), number("--error", ERROR if error is None else error, 0)
    step = next((step for step in recipe.steps if isinstance(step, CountrysideStep)), None)
    if step is None:
        raise ValueError(f"{plan.recipe_name} has no endless land to write; try the recipe rivers")
    lod = whole("--lod", lod, 0, MAX_LOD)
    width, height = plan.size or recipe.size
    if max(width, height) > MAX_SIDE:
        raise ValueError(f"--size: the limit for a {suffix} of the land is {MAX_SIDE} cells a side")
    seeds: Sequence[Seed] = many or [plan.seed]
    paths = {seed: _path_for(out, seed) for seed in seeds}
    if not force and (taken := next((path for path in paths.values() if path.exists()), None)):
        raise ValueError(f"{taken} already exists; add --force to replace it")
    lines = []
    with progress_bar() as progress:

        def advance(index: int, path: Path, share: float) -> None:
            progress(path.name, (index + share) / len(paths))

        for index, (seed, path) in enumerate(paths.items()):
            world = step.world(seed, content.catalog.tiles, content.catalog.biomes)
            x, y = plan.at or step.corner(world, width, height, lod)
            bounds = Rect(x, y, width, height)
            path.parent.mkdir(parents=True, exist_ok=True)
            facts = _write(world, path, bounds, lod, error, force, partial(advance, index, path))
            lines.append(f"{path}: seed {seed}, at {bounds.x},{bounds.y}; {facts}")
    for line in lines:
        report(line)


def _path_for(out: Path, seed: Seed) -> Path:
    return Path(str(out).replace("{seed}", str(seed).replace("/", "_").replace("\\", "_")))


def _write(
    world: Countryside, path: Path, bounds: Rect, lod: int, error: float, force: bool, progress: Progress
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
