"""Exporting the level from a hotkey, always to a new file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from levelgen.seed_text import seed_in_name
from riverdelve.content.fonts import load_typeface
from riverdelve.content.themes import ThemedLooks
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.waiting import pace_for, unless_compiling
from riverdelve.ui.workshop.bench import Bench

_SHEET = "-sheet.png"
_FORMATS = {
    ".png": "Picture (PNG)",
    ".txt": "Text",
    ".json": "JSON",
    _SHEET: "Contact sheet of 12 seeds (PNG)",
    ".gif": "The generation, step by step (GIF)",
    ".tmx": "Tiled",
    ".xp": "REXPaint",
}
_SHEET_SEEDS = 12


def open_export_menu(workshop: Bench) -> None:
    options = [Option(label, partial(_choose, workshop, ending)) for ending, label in _FORMATS.items()]
    workshop.app.push(Menu(workshop.app, "Export", options))


def _choose(workshop: Bench, ending: str) -> None:
    level, count = workshop.draft.level, _SHEET_SEEDS if ending == _SHEET else 1

    def export() -> None:
        with pace_for(count * level.width, level.height):
            _export(workshop, ending)

    unless_compiling(workshop.app, f"recipe {workshop.plan.recipe_name}", "The export", export)


def _export(workshop: Bench, ending: str) -> None:
    from levelgen import export

    app, plan, draft = workshop.app, workshop.plan, workshop.draft
    app.announce("Exporting…")

    def write(path: Path) -> list[Path]:
        font = load_typeface(app.font_file if app.window else app.font).font
        looks = ThemedLooks(draft.level.tiles, draft.catalog.autotiles, app.theme, font, app.content.sheets)
        figures = app.content.figures_in(app.theme)
        if ending != _SHEET:
            return export.write(draft, path, overwrite=False, figures=figures, looks=looks)
        seeds = [
            plan.seed + n if isinstance(plan.seed, int) else f"{plan.seed}-{n}"
            for n in range(1, _SHEET_SEEDS)
        ]
        drafts = (replace(plan, seed=seed).generate(app.content.book) for seed in (plan.seed, *seeds))
        return export.write_contact_sheet(drafts, path, overwrite=False, figures=figures, looks=looks)

    stem = seed_in_name(f"{plan.recipe_name}-{plan.seed}")
    try:
        workshop.game.say(f"Wrote {write_new(app.folder.root / 'exports', stem, ending, write)}", "good")
    except (OSError, ValueError) as error:
        workshop.game.say(f"Nothing was exported: {error}", "bad")


def write_new(folder: Path, stem: str, ending: str, write: Callable[[Path], object]) -> Path:
    """Call `write` with numbered names until it does not raise FileExistsError."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / f"{stem}{f'-{number}' * (number > 1)}{ending}"
        try:
            write(path)
        except FileExistsError:
            continue
        break
    return path
