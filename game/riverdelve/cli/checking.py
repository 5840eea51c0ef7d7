"""The modder's commands: `check`, `recipes` and `mod new`."""

import shlex
from pathlib import Path

from levelgen.data.faults import DataError
from riverdelve.cli.options import report
from riverdelve.cli.progress import progress_bar
from riverdelve.content.folders import DataFolder
from riverdelve.content.load import Content, load_content
from riverdelve.content.starter import write_starter
from riverdelve.content.trial import first_failure, trials

_SEEDS_FOR_MODS = 20


def check_mods(named: list[Path], data_dir: Path | None, seeds: int | None) -> bool:
    mods = DataFolder.at(data_dir).mods(named)
    try:
        content = load_content(mods, check_font=True)
    except DataError as error:
        report(f"{error}\n{len(error.faults)} fault{'s' * (len(error.faults) > 1)}.", error=True)
        return False
    seeds = seeds if seeds is not None else _SEEDS_FOR_MODS if mods else 0
    pending = list(trials(content.book))
    failures: list[str] = []
    with progress_bar() as progress:
        for index, trial in enumerate(pending):
            progress("generating levels", index / len(pending))
            failures += filter(None, [first_failure(trial, seeds)])
    if failures:
        report("\n".join(f"not playable: {failure}" for failure in failures), error=True)
        return False
    report(f"No faults in {', '.join(['the built-in data', *map(str, mods)])}.")
    if seeds:
        report(f"All {seeds * len(pending)} trial levels are playable.")
    return True


def list_recipes(content: Content) -> None:
    recipes = content.catalog.recipes
    width = max(map(len, recipes))
    for name in sorted(recipes):
        report(f"{name:<{width}}  {' '.join(recipes[name].description.split())}")


def start_mod(folder: Path) -> None:
    for path in write_starter(folder):
        report(f"Wrote {path}")
    report(f"Try it: riverdelve workshop garden --mod {shlex.quote(str(folder))}")
