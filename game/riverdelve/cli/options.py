"""The options that subcommands share, and how they speak to the user."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option, echo

from levelgen.data.faults import printable


def _storable(seed: str | None) -> str | None:
    if seed and any("\ud800" <= char <= "\udfff" for char in seed):
        raise ValueError(f"--seed: {seed!a} is not text in this system's encoding")
    return seed


Seed = Annotated[
    str | None, Option(metavar="S", callback=_storable, help="Any number or text. By default, a fresh one.")
]
Mods = Annotated[
    list[Path] | None, Option("--mod", metavar="PATH", help="A mod's file or folder. Repeatable.")
]
Fov = Annotated[str | None, Option(metavar="NAME", help="symmetric (the default), shadowcast or raycast.")]
ThemeName = Annotated[str | None, Option(metavar="NAME", help="default, colourblind, contrast or ascii.")]
Terminal = Annotated[bool, Option("--terminal", help="Play in this terminal.")]
Window = Annotated[bool, Option("--window", help="Play in a window.")]
DataDir = Annotated[Path | None, Option(metavar="DIR", help="Where saves, mods and settings are kept.")]
Size = Annotated[str | None, Option(metavar="WxH", help="Width and height. By default, the recipe's.")]
At = Annotated[str | None, Option(metavar="X,Y", help="In an endless world, the top-left corner.")]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="STEP.NAME=VALUE", help="Change a step's parameter. Repeatable."),
]


def report(text: str, *, error: bool = False) -> None:
    """Print lines that may hold users' text."""
    echo("\n".join(map(printable, text.split("\n"))), file=sys.stderr if error else sys.stdout)


def complain(text: str) -> None:
    report(f"riverdelve: {text}", error=True)
