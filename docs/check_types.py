"""Runs mypy on the manual's code and the examples, as a user would: `python docs/check_types.py`."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]


def code_of(page: Path) -> str:
    """The page with all but its Python blanked, so that mypy's line numbers are the page's."""
    parts = re.split(r"(?ms)(?<=^```python\n)(.*?)(?=^```)", page.read_text(encoding="utf-8"))
    return "".join(part if index % 2 else "\n" * part.count("\n") for index, part in enumerate(parts))


def main() -> int:
    with TemporaryDirectory() as folder:
        for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
            Path(folder, f"{page.stem}_md.py").write_text(code_of(page), encoding="utf-8")
        options = ["--config-file=", "--check-untyped-defs", "--cache-dir", ROOT / ".mypy_cache" / "docs"]
        command = [sys.executable, "-m", "mypy", *options, ".", *ROOT.glob("examples/*.py")]
        return subprocess.run(command, cwd=folder, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
