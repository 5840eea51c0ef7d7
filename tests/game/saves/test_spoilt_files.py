"""Faults that fuzzing led to."""

import json
import zipfile

import pytest

from riverdelve.saves.archive import DamagedSave, unpack
from riverdelve.saves.film import Film
from riverdelve.saves.footage import Reels, frames_in
from riverdelve.saves.history import read_history
from riverdelve.saves.replay import read_recording
from riverdelve.saves.slot import SaveSlot
from tests.fuzzing.mutations import FIXTURES, zipped
from tests.game.arena import content

DEEP = b"[" * 50_000


def test_a_history_that_is_nested_without_end_is_left_out(tmp_path):
    (tmp_path / "history").mkdir()
    (tmp_path / "history" / "a.json").write_bytes(b'{"a":' + DEEP)
    chronicles, (fault,) = read_history(tmp_path)
    assert not chronicles and "a.json is damaged" in fault


def test_such_a_line_of_the_action_log_is_passed_over(tmp_path):
    (tmp_path / "a.actions").write_bytes(b'[0,["wait",' + DEEP + b'\n[0,["wait"],7,"1.1",[1,2],9]')
    assert [logged.turn for logged in SaveSlot(tmp_path / "a.zip")._logged()] == [7]


def test_such_footage_is_damaged():
    with pytest.raises(ValueError, match="the footage is damaged"):
        list(frames_in(Reels().extended([b"\x81\xa1?" + b"\x91" * 50_000])))


def good_save():
    with zipfile.ZipFile(FIXTURES / "save-format-2.zip") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return members, json.loads(members["game.json"])


@pytest.mark.parametrize("field", ["shape", "algorithm"])
def test_a_save_with_unknown_rules_of_sight_is_damaged(tmp_path, field):
    members, game = good_save()
    game["sight"][field] = "odd"
    with pytest.raises(DamagedSave, match="a flaw in the rules of sight"):
        unpack(tmp_path, content().book_for, zipped(members | {"game.json": json.dumps(game)}))


def test_a_field_that_is_quoted_in_the_message_holds_no_escape_code(tmp_path):
    members, game = good_save()
    game["progress"]["story"]["\x1b[2J"] = 1
    with pytest.raises(DamagedSave, match=r"unknown field `\\x1b\[2J`"):
        unpack(tmp_path, content().book_for, zipped(members | {"game.json": json.dumps(game)}))


@pytest.mark.parametrize("glyphs", ["#", "\x1b" * 16])
def test_footage_with_joins_that_cannot_be_drawn_is_damaged(glyphs):
    frame = next(frames_in(read_recording(FIXTURES / "replay-format-2.json").footage))
    frame.legend.tables["wall"] = 4, glyphs, False
    with pytest.raises(ValueError, match="the footage is damaged at turn 0"):
        Film(iter([frame]), 1)
