"""Take the screenshots of docs/display.md, in a real window under Xvfb. Give it a TTF file to show."""

import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from tests.drivers.fonts import write_cp437  # noqa: E402
from tests.drivers.window import Desktop  # noqa: E402

COMMAND = sys.executable, "-m", "riverdelve", "workshop", "sewer", "--seed", "1", "--window"


def shoot(desktop, name, settings="", font=None):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "settings.toml").write_text(settings)
        with desktop.run([*COMMAND, "--data-dir", folder, *(["--font", str(font)] if font else [])]) as game:
            game.wait_until_drawn()
            game.resize(960, 500)
            for keys in (["period"], ["o"], ["o"], ["V"]):
                time.sleep(3)
                game.press(*keys)
            time.sleep(2)
            game.screenshot().quantize(128, method=2).save(ROOT / "docs" / "images" / f"display-{name}.png")


if __name__ == "__main__":
    with Desktop() as desktop, tempfile.TemporaryDirectory() as scratch:
        shoot(desktop, "cp437", font=write_cp437(Path(scratch, "sheet.png"), cell=(12, 20)))
        shoot(desktop, "ttf", "square = true", Path(sys.argv[1]))
        shoot(desktop, "sprites", 'look = "sprites"')
