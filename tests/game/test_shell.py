"""A printed command works when it is pasted."""

import json
import subprocess
import sys

import pytest

from riverdelve import shell
from riverdelve.events import Paste
from riverdelve.rules.modes.workshop import Plan
from riverdelve.ui.workshop.screen import WorkshopScreen
from tests.drivers.headless import Headless

WORDS = ["plain", "my mod", "it's", "a&b;c|d", "(1,2)", "C:\\my mods\\", 'say "hi"', "x" * 150, "y " * 70]


@pytest.fixture
def pasted(tmp_path, monkeypatch):
    """The arguments that this system's shell finds in some lines, for a program that only tells them."""
    (tmp_path / "tell.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    monkeypatch.setattr(shell, "program", lambda: (sys.executable, "tell.py"))

    def arguments(lines):
        (tmp_path / "paste.bat").write_text("\n".join(lines) + "\n", encoding="utf-8")
        argv = ["cmd", "/q", "/c", "paste.bat"] if shell.WINDOWS else ["sh", "paste.bat"]
        return json.loads(subprocess.check_output(argv, cwd=tmp_path).splitlines()[-1])

    return arguments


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
