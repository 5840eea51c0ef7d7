"""`riverdelve map`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from levelgen import export
from levelgen.data.writing import check_target
from levelgen.recipes.draft import Draft
from levelgen.seed_text import seed_in_name
from levelgen.seeds import Seed
from riverdelve.cli.options import report
from riverdelve.cli.progress import progress_bar
from riverdelve.content.fonts import load_typeface
from riverdelve.content.load import Content
from riverdelve.content.themes import DEFAULT_THEME, ThemedLooks
from riverdelve.rules.modes.workshop import Plan

_PLACEHOLDER = "{seed}"


def write_maps(
    content: Content,
    plan: Plan,
    many: Sequence[int] | None,
    out: Path | None,
    lod: int,
    theme_name: str | None,
    *,
    font: Path | None = None,
    fresh: bool,
    force: bool,
) -> None:
    theme, figures = content.theme(theme_name or DEFAULT_THEME), content.figures
    figures = {name: (theme.glyph_for(glyph), colour) for name, (glyph, colour) in figures.items()}
    seeds: Sequence[Seed] = many or [plan.seed]
    sheet = out is not None and many is not None and _PLACEHOLDER not in str(out)
    if out:
        _check_out(out, len(seeds) if sheet else None)
        for path in dict.fromkeys(_path_for(out, seed) for seed in seeds):
            if path.parent.is_dir():
                check_target(path, overwrite=force)
    texts, typeface = [], load_typeface(font)

    def looks(draft: Draft) -> ThemedLooks:
        return ThemedLooks(draft.level.tiles, draft.catalog.autotiles, theme, typeface.font, content.sheets)

    with progress_bar() as progress:
        drafts = _drafts(content, plan, seeds, lod, progress)
        if out and sheet:
            first = next(drafts)
            _make_folder_for(out)
            export.write_contact_sheet(
                chain([first], drafts), out, overwrite=force, figures=figures, looks=looks(first)
            )
        for draft in drafts:
            if out:
                _make_folder_for(path := _path_for(out, draft.seed))
                export.write(draft, path, overwrite=force, figures=figures, looks=looks(draft))
            else:
                texts.append(export.as_text(draft, figures=figures, looks=looks(draft)))
    sys.stdout.buffer.write("\n".join(f"{text}\n" for text in texts).encode())
    sys.stdout.flush()
    if fresh and many is None:
        report(f"seed {plan.seed}", error=True)


def _path_for(out: Path, seed: Seed) -> Path:
    return Path(str(out).replace(_PLACEHOLDER, seed_in_name(seed)))


def _make_folder_for(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise ValueError(f"--out: {path.parent} is not a folder") from None


def _check_out(out: Path, on_one_sheet: int | None) -> None:
    """Before any slow work."""
    if out.suffix.lower() not in export.SUFFIXES:
        raise ValueError(
            f"--out must end in {', '.join(export.SUFFIXES)}, .glb or .geojson, but is {str(out)!r}"
        )
    if on_one_sheet and out.suffix.lower() != ".png":
        raise ValueError(f"with --seeds, put {_PLACEHOLDER} in --out, or name a .png for a contact sheet")
    if on_one_sheet and on_one_sheet > export.MAX_SHEET_LEVELS:
        raise ValueError(f"--seeds: a contact sheet holds at most {export.MAX_SHEET_LEVELS} levels")


def _drafts(
    content: Content, plan: Plan, seeds: Sequence[Seed], lod: int, progress: Callable[[str, float], None]
) -> Iterator[Draft]:
    for index, seed in enumerate(seeds):

        def on_step(step: str, share: float, index: int = index, seed: Seed = seed) -> None:
            progress(f"seed {seed}: {step}", (index + share) / len(seeds))

        yield replace(plan, seed=seed).generate(content.book, on_step, lod)
