import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_and_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
        packed = set(wheel.namelist())
    for folder, prefix in (
        ("game/riverdelve", "riverdelve"),
        ("levelgen", "levelgen"),
        ("assets", "levelgen/assets"),
    ):
        files = [
            path for path in (ROOT / folder).rglob("*") if path.is_file() and "__pycache__" not in path.parts
        ]
        assert {f"{prefix}/{path.relative_to(ROOT / folder).as_posix()}" for path in files} <= packed
    assert "levelgen/py.typed" in packed
    probe = "from levelgen.assets import ASSETS; print(ASSETS); from riverdelve.cli import main; main()"
    ended = subprocess.run(
        [sys.executable, "-c", probe, "map", "walk", "--seed", "1", "--data-dir", "none"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert ended.stdout.startswith(str(site))
    assert "@" in ended.stdout
