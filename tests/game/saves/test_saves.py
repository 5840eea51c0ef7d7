import errno
import io
import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from itertools import islice
from pathlib import Path
from textwrap import dedent

import pytest

from benchmarks.bots import Careful
from levelgen import Rng
from riverdelve.content.load import load_content
from riverdelve.rules.actions import Wait
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.archive import DamagedSave, SaveError, pack
from riverdelve.saves.replay import Playback, read_recording
from riverdelve.saves.run import Run, list_saves, previous_of
from tests.game.arena import content

FIXTURES = Path(__file__).parents[2] / "data"


def start(root, book=None, mods=()):
    return Run.start(book or content().book, 4, SightRules(), root, list(mods))


def load(path, root, book=None):
    return Run.load(path, book or content().book, root)


def members(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def rewrite(path, **changes):
    parts = members(path) | changes
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


def state(run):
    return members(io.BytesIO(pack(run.game, run.recording)))


@pytest.fixture
def run(tmp_path):
    run = start(tmp_path)
    for _ in range(2):
        run.act(Wait())
        run.save()
    return run


@pytest.mark.parametrize("pause", [20, 500])
def test_saving_and_loading_changes_nothing_that_follows(tmp_path, pause):
    straight = start(tmp_path)
    for action in islice(Careful(straight.game).actions(), 1000):
        straight.act(action)
    actions = straight.recording.actions
    assert len(actions) > 950
    broken = start(tmp_path)
    assert all(map(broken.act, actions[:pause]))
    broken.save()
    resumed = load(broken.file, tmp_path)
    assert all(map(resumed.act, actions[pause:]))
    resumed.game.log = straight.game.log  # refusals and warnings are not actions
    resumed.recording.last_check = ""
    assert state(resumed) == state(straight)


def test_a_save_is_due_every_hundred_turns(run):
    due = [turn for turn in range(3, 250) if run.act(Wait()) and run.save_is_due and not run.save()]
    assert due == [100, 200]


def test_only_the_last_two_saves_and_one_replay_are_kept(run, tmp_path):
    run.save()
    assert sorted((tmp_path / "saves").iterdir()) == [previous_of(run.file), run.file]
    assert len(list((tmp_path / "replays").iterdir())) == 1


def test_two_games_from_one_save_keep_their_own_files(run, tmp_path):
    other = load(run.file, tmp_path)
    for _ in range(3):
        run.act(Wait())
        run.save()
        other.save()
    assert sorted(load(path, tmp_path).game.turn for path in list_saves(tmp_path)) == [2, 5]


def test_a_damaged_save_is_named_and_kept_and_the_previous_one_opens(run, tmp_path):
    run.file.write_bytes(damage := run.file.read_bytes()[:500])
    with pytest.raises(DamagedSave, match=run.file.name):
        load(run.file, tmp_path)
    assert Run.recover(run.file, content().book, tmp_path).game.turn == 1
    assert run.file.with_suffix(".damaged").read_bytes() == damage


def test_a_newer_save_says_so_and_is_left_alone(run, tmp_path):
    rewrite(run.file, **{"heading.json": b'{"format": 2, "summary": {"new": "shape"}}'})
    before = run.file.read_bytes()
    with pytest.raises(SaveError, match="newer version"):
        load(run.file, tmp_path)
    assert run.file.read_bytes() == before


def test_a_missing_mod_is_named_and_a_new_one_does_no_harm(tmp_path):
    (tmp_path / "a.toml").write_text("[jelly]")
    (tmp_path / "b.toml").write_text("[custard]")
    run = start(tmp_path, load_content([tmp_path / "a.toml"]).book, ["a.toml"])
    run.game.stage.set_tile(*run.game.player.cell, "jelly")
    run.save()
    with pytest.raises(SaveError, match=r"'jelly'.*a\.toml"):
        load(run.file, tmp_path)
    game = load(run.file, tmp_path, load_content([tmp_path / "b.toml", tmp_path / "a.toml"]).book).game
    assert game.stage.tile(*game.player.cell).name == "jelly"


def test_a_save_that_unpacks_too_large_is_refused(run, tmp_path):
    with zipfile.ZipFile(run.file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding", bytes(257 * 2**20))
    with pytest.raises(SaveError, match="256 MB"):
        load(run.file, tmp_path)


def test_a_full_disk_loses_nothing(run, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = {path: path.read_bytes() for path in (tmp_path / "saves").iterdir()}
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        run.save()
    assert {path: path.read_bytes() for path in (tmp_path / "saves").iterdir()} == before


def test_the_last_save_opens_after_a_kill_at_any_moment(run, tmp_path):
    saver = dedent("""
        import sys
        from pathlib import Path
        from riverdelve.saves.run import Run, list_saves
        from tests.game.arena import content
        root = Path(sys.argv[1])
        run = Run.load(list_saves(root)[0], content().book, root)
        print(flush=True)
        while True:
            run.save()
    """)
    for delay in (0.011, 0.043, 0.097):
        with subprocess.Popen([sys.executable, "-c", saver, tmp_path], stdout=subprocess.PIPE) as process:
            assert process.stdout.readline()
            time.sleep(delay)
            process.kill()
        assert {load(path, tmp_path).game.turn for path in list_saves(tmp_path)} == {2}


def test_flipped_bytes_never_give_a_different_game(run, tmp_path):
    good, rng, expected = run.file.read_bytes(), Rng("flips"), state(run)
    refused = 0
    for _ in range(150):
        damaged = bytearray(good)
        damaged[rng.below(len(good))] ^= 1 << rng.below(8)
        run.file.write_bytes(damaged)
        try:
            assert state(load(run.file, tmp_path)) == expected
        except SaveError:
            refused += 1
    assert refused > 100


def test_a_replay_ends_as_the_run_did_and_an_altered_one_is_caught(tmp_path):
    run = start(tmp_path)
    for action in islice(Careful(run.game).actions(), 250):
        run.act(action)
    run.save()
    (file,) = (tmp_path / "replays").iterdir()

    def watch():
        playback = Playback(read_recording(file), content().book)
        while not playback.finished:
            playback.advance()
        return playback.game

    assert watch().player.body == run.game.player.body
    altered = json.loads(file.read_text())
    altered["actions"][150] = ["wait"] if altered["actions"][150] != ["wait"] else ["lantern"]
    file.write_text(json.dumps(altered))
    with pytest.raises(ValueError, match="goes differently"):
        watch()


def keeps(new, old):
    """Whether all that was stored is still there. Later versions may add fields."""
    if isinstance(old, dict):
        return all(keeps(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(keeps, new, old))
    return new == old


def test_the_released_save_format_opens_whole(tmp_path):
    (tmp_path / "saves").mkdir()
    file = Path(shutil.copy(FIXTURES / "save-format-1.zip", tmp_path / "saves"))
    stored, run = json.loads(members(file)["game.json"]), load(file, tmp_path)
    again = json.loads(state(run)["game.json"])
    assert len(run.game.stages) == 3
    assert keeps(again, stored | {"tiles": again["tiles"]})
    assert run.act(Wait())


def test_the_released_replay_format_is_read():
    recording = read_recording(FIXTURES / "replay-format-1.json")
    playback = Playback(recording, content().book)
    while not playback.finished:
        playback.advance()
    assert len(playback.game.stages) == 3
