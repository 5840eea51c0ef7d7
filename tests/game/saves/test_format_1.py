"""Runs that were stored by the first release. index.json has the facts of each."""

import json
import shutil
from pathlib import Path

import pytest

from riverdelve.rules.actions import Wait
from riverdelve.saves.replay import Playback, read_recording
from riverdelve.saves.run import Run
from tests.game.arena import content

FOLDER = Path(__file__).parents[2] / "data" / "format-1"
INDEX = json.loads((FOLDER / "index.json").read_text(encoding="utf-8"))


def facts(game, actions):
    return {
        "seed": game.seed,
        "turn": game.turn,
        "place": game.stage.info.title,
        "health": game.player.health.now,
        "max_health": game.player.health.full,
        "level": game.growth.level,
        "oil": game.lantern.oil,
        "items": game.player.pack.items,
        "ending": game.ending and game.ending.outcome,
        "actions": len(actions),
    }


@pytest.mark.parametrize("name", [name for name in INDEX if name.startswith("save")])
def test_a_save_opens_whole_and_goes_on(name, tmp_path):
    run = Run.load(Path(shutil.copy(FOLDER / name, tmp_path)), content().book_for, tmp_path)
    assert facts(run.game, run.recording.actions) == INDEX[name]
    assert run.act(Wait())


@pytest.mark.parametrize("name", [name for name in INDEX if name.startswith("replay")])
def test_a_replay_reaches_its_outcome(name):
    playback = Playback(read_recording(FOLDER / name), content().book_for)
    while not playback.finished:
        playback.advance()
    assert facts(playback.game, playback.recording.actions) == INDEX[name]
