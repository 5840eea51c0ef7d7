"""The `riverdelve` command, run in this process and in a folder of its own."""

import sys

import platformdirs
import pytest

from riverdelve.cli import main


@pytest.fixture
def riverdelve(tmp_path, monkeypatch, capfd):
    """Runs the command, and returns its exit code, output and errors. Its data folder is data/riverdelve."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, **_: tmp_path / "data" / name)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["riverdelve", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capfd.readouterr()

    return run
