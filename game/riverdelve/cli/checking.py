"""The modder's commands: `check`, `recipes` and `mod new`."""

from pathlib import Path

from levelgen.data.faults import DataError, Fault
from levelgen.data.strays import stray_mod
from riverdelve.cli.output import report
from riverdelve.cli.progress import progress_bar
from riverdelve.cli.trial_pool import failures_in
from riverdelve.content.dead_ends import dead_ends, doubts
from riverdelve.content.folders import DataFolder
from riverdelve.content.installed import load_installed
from riverdelve.content.load import Content
from riverdelve.content.mod_text import ModText
from riverdelve.content.oversights import oversights
from riverdelve.content.starter import write_starter
from riverdelve.content.trial import trials
from riverdelve.shell import command


def check_mods(named: list[Path], data_dir: Path | None, seeds: int | None) -> bool:
    folder = DataFolder.at(data_dir)
    mods = folder.mods(named)
    text = ModText(mods) if mods or seeds else None
    content, faults = _review(folder, named, text)
    if faults or not content:
        rest = "" if content else "\nSome checks need data that loads, so check again when these are mended."
        report(f"{DataError(faults)}{rest}\n{len(faults)} fault{'s' * (len(faults) > 1)}.", error=True)
        return False
    for doubt in doubts(content, text) if text else ():
        report(f"Note: {doubt}.")
    pending = list(trials(content.book, text)) if text else []
    if seeds is not None:
        pending = [trial._replace(seeds=seeds) for trial in pending]
    with progress_bar() as progress:
        failures = failures_in(pending, content.mods, progress)
    if failures:
        report("\n".join(f"not playable: {failure}" for failure in failures), error=True)
        return False
    report(f"No faults in {', '.join(['the built-in data', *map(str, mods)])}.")
    if levels := sum(trial.seeds for trial in pending):
        report(f"All {levels} trial levels are playable.")
    return True


def _review(
    folder: DataFolder, named: list[Path], text: ModText | None
) -> tuple[Content | None, list[Fault]]:
    """The faults that stop play, and then those that would only spoil it."""
    mods = folder.mods(named)
    content, faults = None, []
    try:
        content, left_out = load_installed(folder, named, check_font=True)
        for file, own in left_out.items():
            if file.parent == folder.designs:  # it may be sound, with the mod that it was made with
                report(f"left out, for want of a mod: {own[0]}", error=True)
            else:
                faults += own
    except DataError as error:
        faults += error.faults
    faults += filter(None, (stray_mod(path) for path in folder.in_mods() if path not in mods))
    if text:
        faulty = {fault.place for fault in faults}
        found = [*oversights(text), *(dead_ends(content, text) if content else ())]
        for fault in found:
            if fault.place not in faulty:
                faults.append(fault)
                faulty.add(fault.place)
    return content, faults


def list_recipes(content: Content) -> None:
    recipes = content.catalog.recipes
    width = max(map(len, recipes))
    for name in sorted(recipes):
        report(f"{name:<{width}}  {' '.join(recipes[name].description.split())}")


def start_mod(folder: Path) -> None:
    for path in write_starter(folder):
        report(f"Wrote {path}")
    report(f"Try it: {command('workshop', 'garden', '--mod', folder)}")
