"""From the command line's words to a Plan and its Content."""

import re
from collections.abc import Sequence
from pathlib import Path

from levelgen.geometry import Cell
from levelgen.level import check_size
from levelgen.seed_text import as_seed
from levelgen.seeds import resolve_seed
from riverdelve.cli.output import report
from riverdelve.content.folders import DataFolder
from riverdelve.content.installed import load_installed
from riverdelve.content.load import Content
from riverdelve.rules.modes.workshop import DEFAULT_RECIPE, Plan, parse_value

MAX_SEEDS = 100_000
_NUMBER = r"\s*([-+]?\d{1,30})\s*"


def content_for(mods: list[Path], data_dir: Path | None) -> Content:
    loaded = load_installed(DataFolder.at(data_dir), mods)
    for note in loaded.notes():
        report(note, error=True)
    return loaded.content


def check_outside_mods(out: Path, data_dir: Path | None) -> None:
    """Among the installed mods, an export would be taken for a faulty one at every launch."""
    if out.resolve().is_relative_to((DataFolder.at(data_dir).root / "mods").resolve()):
        raise ValueError(f"--out: {out} is among the installed mods; choose another folder")


def make_plan(
    recipe: str | None, seed: str | None, size: str | None, at: str | None, settings: list[str]
) -> Plan:
    sides = None if size is None else _pair(size, "[x×X]", "--size takes WxH, such as 80x50")
    if sides:
        try:
            check_size(*sides)
        except ValueError as error:
            raise ValueError(f"--size: {error}") from None
    if unequal := [setting for setting in settings if "=" not in setting]:
        raise ValueError(f"--set takes STEP.NAME=VALUE, such as 1.openness=0.6, not {unequal[0]!r}")
    values = {
        key.strip(): parse_value(value) for key, value in (setting.split("=", 1) for setting in settings)
    }
    corner = None if at is None else _pair(at, ",", "--at takes X,Y, such as 100,-250")
    return Plan(
        recipe or DEFAULT_RECIPE,
        resolve_seed(None) if seed is None else as_seed(seed),
        sides,
        values,
        corner,
    )


def _pair(text: str, separator: str, usage: str) -> Cell:
    if not (found := re.fullmatch(_NUMBER + separator + _NUMBER, text)):
        raise ValueError(f"{usage}, not {text!r}")
    return int(found[1]), int(found[2])


def parse_seeds(text: str) -> Sequence[int]:
    """Numbers and ranges, such as 1-20,50."""
    seeds: list[int] = []
    for part in text.split(","):
        found = re.fullmatch(f"{_NUMBER}(?:(?:-|–|\\.\\.){_NUMBER})?", part)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise ValueError(f"--seeds takes numbers and rising ranges, such as 1-200, not {part!r}")
        first, last = int(found[1]), int(found[2] or found[1])
        if len(seeds) + last - first >= MAX_SEEDS:
            raise ValueError(f"--seeds takes at most {MAX_SEEDS:,} seeds")
        seeds += range(first, last + 1)
    return list(dict.fromkeys(seeds))
