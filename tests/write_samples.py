"""Write the sample save, replay and chronicle of the present formats: python -m tests.write_samples

The samples of a released format are never written again.
"""

import shutil
import tempfile
from itertools import islice
from pathlib import Path

from benchmarks.bots.bot import Bot
from riverdelve.content.load import load_content
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.archive import SAVE_FORMAT
from riverdelve.saves.history import HISTORY_FORMAT
from riverdelve.saves.replay import REPLAY_FORMAT
from riverdelve.saves.run import Run

DATA = Path(__file__).parent / "data"


def run_into_a_fight(root):
    """The first seed on which the bot lives to meet a foe on the second floor."""
    book = load_content().book
    for seed in range(1, 20):
        run = Run.start(book, seed, SightRules(), root, [])
        for action in islice(Bot(run.game).actions(), 3000):
            run.act(action)
            if run.game.ending:
                break
            if len(run.game.stages) == 3 and run.game.view.foes:
                return run
    raise RuntimeError("the bot never reached the second floor")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        run = run_into_a_fight(Path(folder))
        run.close()
        name = f"{run.file.stem}.json"
        shutil.copy(run.file, DATA / f"save-format-{SAVE_FORMAT}.zip")
        shutil.copy(Path(folder, "replays", name), DATA / f"replay-format-{REPLAY_FORMAT}.json")
        shutil.copy(Path(folder, "history", name), DATA / f"history-format-{HISTORY_FORMAT}.json")
