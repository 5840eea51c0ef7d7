"""Pasting a printed command into this system's own shell."""

import json
import subprocess
import sys

import pytest

from riverdelve import shell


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
