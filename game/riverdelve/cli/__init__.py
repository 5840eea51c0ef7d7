"""The `riverdelve` command. Each subcommand imports what it needs when it runs, so that `--help` is quick."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from riverdelve.cli.options import (
    At,
    DataDir,
    DisplayName,
    FontFile,
    Force,
    Fov,
    Mods,
    SeedOption,
    SetOption,
    Size,
    TerminalFlag,
    ThemeName,
    WindowFlag,
)
from riverdelve.cli.output import complain, report
from riverdelve.warmup import collect_seldom, warm_up

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
mod_app = typer.Typer(
    help="Start a mod, or refresh its schemas.", rich_markup_mode=None, no_args_is_help=True
)
app.add_typer(mod_app, name="mod")


def _warm_up() -> None:
    """Before the game is imported, so that a first launch compiles on both cores from the start."""
    warm_up.start("first")


@app.callback(invoke_without_command=True)
def title(
    context: typer.Context,
    seed: SeedOption = None,
    mod: Mods = None,
    fov: Fov = None,
    theme: ThemeName = None,
    font: FontFile = None,
    terminal: TerminalFlag = False,
    window: WindowFlag = False,
    display: DisplayName = None,
    data_dir: DataDir = None,
) -> None:
    """A roguelike for terminal and window. With no command, it opens the title menu."""
    if context.invoked_subcommand is None:
        _warm_up()
        from riverdelve.cli.screens import Launch

        Launch(mod or [], data_dir, fov, theme, terminal, window, display, font).title(seed)
    elif any(context.params.values()):
        raise ValueError(
            f"put the options after the command: riverdelve {context.invoked_subcommand} --option"
        )


@app.command()
def play(
    new: Annotated[
        bool, typer.Option("--new", help="Start afresh. Older saves stay in the title menu.")
    ] = False,
    daily: Annotated[bool, typer.Option("--daily", help="Today's seed, the same for everyone.")] = False,
    start: Annotated[str, typer.Option(metavar="NAME", help="Start afresh, as this character.")] = "",
    challenge: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Start afresh, with this challenge. Repeatable.")
    ] = None,
    seed: SeedOption = None,
    mod: Mods = None,
    fov: Fov = None,
    theme: ThemeName = None,
    font: FontFile = None,
    terminal: TerminalFlag = False,
    window: WindowFlag = False,
    display: DisplayName = None,
    data_dir: DataDir = None,
) -> None:
    """Continue the saved adventure, or start one."""
    _warm_up()
    from riverdelve.cli.screens import Launch

    launch = Launch(mod or [], data_dir, fov, theme, terminal, window, display, font)
    launch.play(seed, new=new, daily=daily, start=start, challenges=challenge or [])


@app.command()
def workshop(
    recipe: Annotated[str | None, typer.Argument(help="The recipe to start with.")] = None,
    seed: SeedOption = None,
    size: Size = None,
    at: At = None,
    settings: SetOption = None,
    mod: Mods = None,
    fov: Fov = None,
    theme: ThemeName = None,
    font: FontFile = None,
    terminal: TerminalFlag = False,
    window: WindowFlag = False,
    display: DisplayName = None,
    data_dir: DataDir = None,
) -> None:
    """Walk and fight in any generated level. Hotkeys regenerate it."""
    _warm_up()
    from riverdelve.cli.plans import make_plan
    from riverdelve.cli.screens import Launch

    plan = make_plan(recipe, seed, size, at, settings or [])
    Launch(mod or [], data_dir, fov, theme, terminal, window, display, font).workshop(plan)


@app.command("map")
def map_(
    recipe: Annotated[str, typer.Argument(help="The recipe; `riverdelve recipes` lists them.")],
    out: Annotated[
        Path | None, typer.Option(help="A .txt, .json, .png, .gif, .tmx, .xp, .glb or .geojson file.")
    ] = None,
    force: Force = False,
    seed: SeedOption = None,
    seeds: Annotated[
        str | None,
        typer.Option(
            metavar="1-200", help="Many seeds: a file each with {seed} in --out, or one PNG contact sheet."
        ),
    ] = None,
    size: Size = None,
    at: At = None,
    lod: Annotated[int, typer.Option(help="In an endless world, each lod doubles a cell's side.")] = 0,
    heights: Annotated[
        bool, typer.Option("--heights", help="Write the land's heights, as a 16-bit PNG.")
    ] = False,
    error: Annotated[
        float | None, typer.Option(help="How many cells a .glb may stray from the land: 0.25.")
    ] = None,
    view: Annotated[
        str | None,
        typer.Option(metavar="DEGREES", help="Draw endless land in perspective: 0 is north; or best."),
    ] = None,
    hour: Annotated[float | None, typer.Option(help="The view's time of day, from 0 to 24.")] = None,
    palette: Annotated[str | None, typer.Option(metavar="NAME", help="Mini-World's colours.")] = None,
    settings: SetOption = None,
    mod: Mods = None,
    theme: ThemeName = None,
    font: FontFile = None,
    data_dir: DataDir = None,
) -> None:
    """Print a level, or write it to a file."""
    from riverdelve.cli.map_job import MapJob
    from riverdelve.cli.plans import check_outside_mods, content_for, make_plan, parse_seeds

    if seed is not None and seeds is not None:
        raise ValueError("give --seed or --seeds, not both")
    plan = make_plan(
        recipe, seed, size, at, [*(settings or []), *([f"palette={palette}"] if palette else [])]
    )
    many = None if seeds is None else parse_seeds(seeds)
    if out:
        check_outside_mods(out, data_dir)
    job = MapJob(content_for(mod or [], data_dir), plan, many, out, lod, force)
    if view is not None or hour is not None:
        from riverdelve.cli.views import write_views

        if heights or error is not None:
            raise ValueError("--view writes a picture; leave out --heights and --error")
        write_views(job, view, hour)
    elif heights or error is not None or job.suffix in (".glb", ".geojson"):
        from riverdelve.cli.engines import write_land

        write_land(job, heights=heights, error=error)
    else:
        from riverdelve.cli.maps import write_maps

        write_maps(job, theme, font)
        if seed is None and seeds is None:
            report(f"seed {plan.seed}", error=True)


@app.command()
def recipes(mod: Mods = None, data_dir: DataDir = None) -> None:
    """List the recipes."""
    from riverdelve.cli.checking import list_recipes
    from riverdelve.cli.plans import content_for

    list_recipes(content_for(mod or [], data_dir))


@app.command()
def check(
    paths: Annotated[list[Path] | None, typer.Argument(help="Mods to check; the same as --mod.")] = None,
    mod: Mods = None,
    seeds: Annotated[
        int | None,
        typer.Option(min=0, help="Seeds of every level. By default, 20 of each that a mod can change."),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """List every fault in the data and the mods. Then try many seeds of their levels."""
    from riverdelve.cli.checking import check_mods

    if not check_mods([*(mod or []), *(paths or [])], data_dir, seeds):
        raise typer.Exit(1)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A replay from the data folder's replays/, or a save.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Run it with no display, and check the outcome.")
    ] = False,
    out: Annotated[Path | None, typer.Option(help="Write it to a .cast (asciinema) or .gif file.")] = None,
    force: Force = False,
    mod: Mods = None,
    theme: ThemeName = None,
    font: FontFile = None,
    terminal: TerminalFlag = False,
    window: WindowFlag = False,
    display: DisplayName = None,
    data_dir: DataDir = None,
) -> None:
    """Watch a recorded run."""
    from riverdelve.cli.replays import show_replay
    from riverdelve.cli.screens import Launch

    launch = Launch(mod or [], data_dir, None, theme, terminal, window, display, font)
    show_replay(file, launch, out, verify=verify, force=force)


@mod_app.command("new")
def new_mod(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write a small, working, commented mod."""
    from riverdelve.cli.checking import start_mod

    start_mod(folder)


@mod_app.command("schemas")
def mod_schemas(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The mod's folder.")], force: Force = False
) -> None:
    """Write this version's JSON Schemas into a mod, for editors."""
    from riverdelve.content.starter import write_schemas

    report(f"Wrote {write_schemas(folder, force=force)}")


def main() -> None:
    collect_seldom()
    try:
        app(prog_name="riverdelve")
    except ValueError as error:
        complain(str(error))
    except FileExistsError as error:
        is_file = error.filename and not Path(error.filename).is_dir()
        complain(f"{error.filename} already exists" + "; add --force to replace it" * bool(is_file))
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        complain("there is not enough memory; try a smaller size")
    finally:
        warm_up.stop()
    sys.exit(1)
