"""Daily seeds, starts, challenges, the history and the journal."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from riverdelve.rules.actions import Wait
from riverdelve.rules.growth import talents_on_offer
from riverdelve.saves.choosing import daily_seed, list_saves
from riverdelve.saves.history import journal_of, read_history
from riverdelve.saves.replay import Playback, read_recording
from riverdelve.saves.run import Run
from riverdelve.ui.menus.title import TitleScreen
from tests.drivers.headless import Headless
from tests.game.saves.test_saves import FIXTURES, crash


@pytest.fixture
def root(tmp_path):
    (mod := tmp_path / "it's my data" / "mods" / "mine").mkdir(parents=True)
    (mod / "starts.toml").write_text('[plain]\n[tinker]\nhealth = 50\ndescription = "Mends pots."')
    (mod / "talents.toml").write_text(
        '[wasting]\nchallenge = true\non_wait = [{ do = "damage", amount = 999 }]\n[spare]\nchallenge = true'
    )
    return mod.parents[1]


def title(root):
    return Headless(root, lambda app: app.push(TitleScreen(app, "7")), size=(80, 24))


def choose(ui, label):
    ui.screen._choose(next(index for index, option in enumerate(ui.screen.options) if label in option.label))
    ui.loop.draw()


def doomed(root):
    ui = title(root)
    for label in ("Begin as", "Tinker", "Challenges", "Wasting"):
        choose(ui, label)
    ui.press("escape", "n")
    return ui


def test_the_daily_seed_is_the_date_and_its_run_is_taken_up_again(root):
    assert daily_seed(date(2030, 3, 4)) == "daily-2030-03-04"
    title(root).press("d", ".", "Q")
    ui = title(root)
    ui.press("d")
    assert (ui.game.seed, ui.game.turn) == (daily_seed(), 1)


def test_a_challenge_is_given_at_the_start_and_never_offered(root):
    game = doomed(root).game
    assert game.player.health.full > 50
    assert "wasting" in game.growth.talents
    game.growth.talents_due, game.growth.level = 1, 99
    assert not any(talent.challenge for talent in talents_on_offer(game))


def test_an_ended_run_is_in_the_history_with_commands_that_work(root, pasted):
    ui = doomed(root)
    ui.press(".")
    *summary, _, play, _, watch = ui.app.parting_words.splitlines()
    assert "Challenges: wasting." in summary
    assert play.endswith("play --new --seed=7 --start tinker --challenge wasting")
    rows = [row.rstrip() for row in ui.text.splitlines()[1:]]
    last = next(index for index, row in enumerate(rows) if not row.endswith(("\\", "^")))
    words = pasted([watch])
    assert pasted(rows[: last + 1]) == words
    playback = Playback(read_recording(Path(words[-1])), ui.app.content.book_for)
    playback.advance()
    assert playback.game.ending == ui.game.ending
    ui.press("T", "h")
    assert all(text in ui.text for text in ("Killed by", "Seed 7", "Tinker", "Gear: "))
    ui.press("enter", "W")
    ui.settle()
    assert "1/1, ended" in ui.text


def test_a_crash_at_the_moment_of_death_neither_undoes_it_nor_counts_it_twice(root):
    run = doomed(root).screen._run
    run.act(Wait())
    crash(run)
    ui = title(root)
    ui.press("c")
    ui.settle()
    assert "You have died" in ui.text
    assert not list_saves(root)
    assert [chronicle.outcome for chronicle in read_history(root)[0]] == ["died"]


def test_the_journal_gathers_every_run_and_a_bad_file_is_named(root):
    run = doomed(root).screen._run
    run.close()
    Run.load(run.file, title(root).app.content.book_for, root).close()
    shutil.copy(FIXTURES / "history-format-1.json", root / "history")
    (root / "history" / "later.json").write_text('{"format": 2}')
    chronicles, faults = read_history(root)
    assert faults == [f"{root / 'history' / 'later.json'} is from a newer version of Riverdelve."]
    journal = journal_of(chronicles)
    assert {"monster", "item"} <= {thing.sort for thing, _ in journal}
    ui = title(root)
    ui.press("o")
    monster = next(thing for thing, _ in journal if thing.sort == "monster")
    assert all(text in ui.text for text in (monster.title, monster.description[:30], "in 1 run"))
