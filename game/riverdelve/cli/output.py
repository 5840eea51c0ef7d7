"""How subcommands speak to the user."""

import sys

from typer import echo

from levelgen.data.faults import printable


def report(text: str, *, error: bool = False) -> None:
    """Print lines that may hold users' text."""
    echo("\n".join(map(printable, text.split("\n"))), file=sys.stderr if error else sys.stdout)


def complain(text: str) -> None:
    report(f"riverdelve: {text}", error=True)
