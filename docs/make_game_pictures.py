"""The gallery of recipes, and a screenshot of the window under Xvfb: `python -m docs.make_game_pictures`."""

import shutil
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from benchmarks.bots.bot import Bot
from levelgen import export, generate
from riverdelve.content.load import load_content
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.run import Run
from tests.drivers.window import Desktop

IMAGES = Path(__file__).parent / "images"
content = load_content()

drafts = (generate(name, 2, size=(80, 50)) for name in sorted(content.catalog.recipes))
export.contact_sheet(drafts, figures=content.figures).quantize(255).save(
    IMAGES / "gallery.png", optimize=True
)

with tempfile.TemporaryDirectory() as folder, Desktop() as desktop:
    run, best = Run.start(content.book, 3, SightRules(), Path(folder, "played"), []), 0
    Path(folder, "saves").mkdir()
    for action in islice(Bot(run.game).actions(), 4000):
        run.act(action)
        view = run.game.view
        watchers = sum(foe.mind.state in ("unaware", "suspicious") for foe in view.foes)
        interest = int(view.visible.sum()) * min(watchers, 3)
        if run.game.ending:
            break
        if interest > best and not run.game.stage.info.outdoors:
            best = interest
            run.save()
            run.wait()
            shutil.copy(run.file, Path(folder, "saves"))
    with desktop.run(
        [sys.executable, "-m", "riverdelve", "play", "--window", "--data-dir", folder]
    ) as window:
        window.wait_until_drawn()
        window.resize(1000, 640)
        window.hover(5, 5)
        time.sleep(8)
        window.screenshot().save(IMAGES / "screenshot.png", optimize=True)
