"""Where the built-in data is."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

#: Inside the package once installed, and beside it in a checkout.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"
FONT = ASSETS / "fonts" / "10x20.bdf"
FONT_CELL = 10, 20


def is_modded(path: Path) -> bool:
    """Whether a data file comes from a mod, and is not built in."""
    return not path.is_relative_to(ASSETS)
