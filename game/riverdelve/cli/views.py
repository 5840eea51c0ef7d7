"""`riverdelve map --view`: the endless land in perspective."""

from PIL import Image

from levelgen.arguments import number
from levelgen.data.writing import write_all
from levelgen.export.image import png_file
from levelgen.view.frames import checked_size
from levelgen.view.spots import find_viewpoint, viewpoint_over
from levelgen.view.stills import SIZE, render_view
from levelgen.view.viewpoint import HOUR, MAX_PLACE
from riverdelve.cli.map_job import MapJob
from riverdelve.cli.output import report
from riverdelve.cli.progress import progress_bar


def write_views(job: MapJob, view: str | None, hour: float | None) -> None:
    """One still for each seed. Every mistake is found before any slow work."""
    plan = job.plan
    if view is None:
        raise ValueError("--hour is for a view; add --view best")
    if job.suffix != ".png":
        raise ValueError("--view writes a picture; add --out view.png")
    if job.lod:
        raise ValueError("--view chooses its own levels of detail; leave out --lod")
    heading, hour = _heading(view), number("--hour", HOUR if hour is None else hour, 0, 24)
    for part in plan.at or ():
        number("--at", part, -MAX_PLACE, MAX_PLACE)
    try:
        size = checked_size(*plan.size or SIZE)
    except ValueError as error:
        raise ValueError(f"--size: {error}") from None
    step, catalog, lines = job.land_step(), job.content.catalog, []
    with progress_bar() as progress:
        for seed, path, advance in job.files(progress):
            world = step.world(seed, catalog.tiles, catalog.biomes)
            if plan.at:
                eye = viewpoint_over(world, *plan.at, heading=heading, hour=hour)
            else:
                eye = find_viewpoint(world, heading, hour=hour)
            picture = render_view(world, eye, *size, progress=advance)
            write_all({path: png_file(Image.fromarray(picture))}, job.force)
            lines.append(f"{path}: seed {seed}, from {eye.x:.0f},{eye.y:.0f}, facing {eye.heading:g}°")
    report("\n".join(lines))


def _heading(view: str) -> float | None:
    if view.strip().lower() == "best":
        return None
    try:
        return number("--view", float(view.strip().removesuffix("°")))
    except ValueError:
        raise ValueError(f"--view takes degrees from north, such as 90, or best; not {view!r:.80}") from None
