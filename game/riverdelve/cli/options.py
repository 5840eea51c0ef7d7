"""The options that subcommands share."""

from pathlib import Path
from typing import Annotated

from typer import Option


def _read_seed(text: str | None) -> str | None:
    if text is None:
        return None
    from levelgen.seed_text import parse_seed

    try:
        return str(parse_seed(text))
    except ValueError as error:
        raise ValueError(f"--seed: {error}") from None


SeedOption = Annotated[
    str | None, Option(metavar="S", callback=_read_seed, help="Any number or text. By default, a fresh one.")
]
Mods = Annotated[
    list[Path] | None, Option("--mod", metavar="PATH", help="A mod's folder, zip or file. Repeatable.")
]
Fov = Annotated[str | None, Option(metavar="NAME", help="symmetric (the default), shadowcast or raycast.")]
ThemeName = Annotated[str | None, Option(metavar="NAME", help="default, colourblind, contrast or ascii.")]
DisplayName = Annotated[
    str | None,
    Option("--display", metavar="KIND", help="terminal, window, or text for screen readers and pipes."),
]
TerminalFlag = Annotated[bool, Option("--terminal", help="Play in this terminal.")]
WindowFlag = Annotated[bool, Option("--window", help="Play in a window.")]
FontFile = Annotated[
    Path | None, Option(metavar="FILE", help="For the window and pictures: a CP437 sheet, BDF, TTF or OTF.")
]
Force = Annotated[bool, Option("--force", help="Replace files that are in the way.")]
DataDir = Annotated[Path | None, Option(metavar="DIR", help="Where saves, mods and settings are kept.")]
Size = Annotated[str | None, Option(metavar="WxH", help="Width and height. By default, the recipe's.")]
At = Annotated[str | None, Option(metavar="X,Y", help="In an endless world, the top-left corner.")]
SetOption = Annotated[
    list[str] | None,
    Option("--set", metavar="STEP.NAME=VALUE", help="Change a step's parameter. Repeatable."),
]
