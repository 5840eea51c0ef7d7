"""Run the benchmark modules, all or those named, and print their tables. Exits 1 if a target is missed."""

import argparse
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table

from benchmarks.harness import Row
from levelgen.arguments import unknown

VERDICTS = {True: "yes", False: "NO", None: ""}
#: One takes half an hour, and the other needs a desktop.
OWN_COMMANDS = "bots", "alternatives"


def module_names() -> list[str]:
    found = pkgutil.iter_modules([str(Path(__file__).parent)])
    return [
        module.name
        for module in found
        if module.name not in ("harness", *OWN_COMMANDS) and not module.name.startswith("_")
    ]


def duration(value: float | str | None) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    unit, size = ("s", 1) if value >= 1 else ("ms", 1e-3) if value >= 1e-3 else ("µs", 1e-6)
    return f"{value / size:.3g} {unit}" if value / size < 999 else f"{value / size:.0f} {unit}"


def cells(row: Row) -> tuple[str, ...]:
    ratio = "" if row.ratio is None else f"{row.ratio:.2f}×"
    return row.work, duration(row.ours), row.peer, duration(row.theirs), ratio, row.target, VERDICTS[row.met]


def print_table(rows: list[Row]) -> None:
    ours, theirs, ratio = (Column(name, justify="right") for name in ("Ours", "Peer's", "Ratio"))
    table = Table("Work", ours, "Peer", theirs, ratio, "Target", "Met", box=box.MARKDOWN)
    for row in rows:
        table.add_row(*cells(row))
    Console(markup=False, width=None if sys.stdout.isatty() else 400).print(table)


def main() -> int:
    known = module_names()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    for name in names:
        if name not in known:
            parser.error(unknown("benchmark", name, known))
    if len(names) > 1:  # each in a process of its own, so that none inherits another's memory
        return max(subprocess.call([sys.executable, "-m", "benchmarks", name]) != 0 for name in names)
    print(f"## {names[0]}", flush=True)
    rows = list(import_module(f"benchmarks.{names[0]}").run())
    print_table(rows)
    return int(any(row.met is False for row in rows))


if __name__ == "__main__":
    sys.exit(main())
