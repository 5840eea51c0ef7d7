"""A printed command works when it is pasted."""

import subprocess

from riverdelve import shell
from riverdelve.events import Paste
from riverdelve.rules.modes.workshop import Plan
from riverdelve.ui.workshop.screen import WorkshopScreen
from tests.drivers.headless import Headless

WORDS = ["plain", "my mod", "it's", "a&b;c|d", "(1,2)", "C:\\my mods\\", 'say "hi"', "x" * 150, "y " * 70]


def test_the_shell_finds_the_words_that_were_meant(pasted):
    assert pasted([shell.command(*WORDS)]) == WORDS
    lines = shell.command_lines(WORDS, 80)
    assert (max(map(len, lines)), pasted(lines)) == (80, WORDS)


def test_quoting_for_windows(monkeypatch):
    monkeypatch.setattr(shell, "WINDOWS", True)
    words = ["C:\\mods\\a", "my mod\\", "1,2", 'a"b', shell.seed_word("5%")]
    assert list(map(shell.quoted, words)) == ["C:\\mods\\a", '"my mod\\\\"', '"1,2"', '"a""b"', "5\\u0025"]


def test_the_program_is_found_outside_its_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    argv = [*shell.program.__wrapped__(), "--help"]
    assert b"workshop" in subprocess.check_output(argv)


def test_the_workshop_shows_the_command_for_a_pasted_seed_and_the_algorithm_in_use(pasted, tmp_path):
    ui = Headless(tmp_path, lambda app: app.push(WorkshopScreen(app, Plan("walk", 1))))
    ui.send(Paste("RRQ"))
    assert (ui.running, ui.game.seed) == (True, 1)
    ui.press("F", "S")
    ui.send(Paste("Q's\xa0種\r\n"))
    ui.press("enter")
    assert ui.game.seed == "Q's 種"
    lines = ui.text.splitlines()
    first = next(row for row, line in enumerate(lines) if "tell.py" in line)
    assert pasted(lines[first:]) == ["workshop", "walk", "--seed", "Q's \\u7a2e", "--fov", "shadowcast"]
