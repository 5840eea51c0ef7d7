"""Each export, at the usual size and a large one; JSON and REXPaint beside the obvious way to write them."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import tcod.console

from benchmarks.harness import Row, best_times, faster, figure
from levelgen.export import SUFFIXES, write, write_contact_sheet
from levelgen.recipes.run import generate


def run() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        for size in ((80, 50), (1024, 1024)):
            yield from export_rows(size, Path(folder))
        drafts = [generate("island", seed) for seed in range(20)]
        (time,) = best_times(
            lambda: write_contact_sheet(drafts, Path(folder, "sheet.png"), overwrite=True), rounds=3
        )
        yield figure("contact sheet, 20 levels", time)


def export_rows(size: tuple[int, int], folder: Path) -> Iterator[Row]:
    draft = generate("overworld", 1, size=size)
    layers = tcod.console.load_xp(write(draft, folder / "layers.xp", overwrite=True)[0])
    peers = {
        ".json": (
            "json.dumps",
            lambda: (folder / "peer.json").write_text(json.dumps(draft.level.ids.tolist())),
        ),
        ".xp": ("tcod's save_xp, already drawn", lambda: tcod.console.save_xp(folder / "peer.xp", layers)),
    }
    for suffix in SUFFIXES:
        work, ours = (
            f"export {suffix}, {size[0]}×{size[1]}×7",
            partial(write, draft, folder / f"level{suffix}", overwrite=True),
        )
        if suffix in peers:
            name, theirs = peers[suffix]
            our_time, their_time = best_times(ours, theirs, rounds=2)
            yield faster(work, our_time, name, their_time)
        else:
            yield figure(work, *best_times(ours, rounds=2))
