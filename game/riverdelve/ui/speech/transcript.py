"""The words of a screen that has none of its own: whatever it prints as it is drawn."""

from collections.abc import Callable
from typing import Any

from tcod.console import Console

from riverdelve.ui.widgets import GOLD

_SIZE = 160, 80


class _Listener(Console):
    def __init__(self) -> None:
        super().__init__(*_SIZE)
        self.heard: dict[tuple[int, int], str] = {}

    def print(self, x: int, y: int, text: str = "", **style: Any) -> int:  # type: ignore[override]
        self.heard[y, x] = text
        return super().print(x=x, y=y, text=text, **style)


def transcript(draw: Callable[[Console], None]) -> list[str]:
    """Row by row. Pictures are not printed, and so are left out."""
    draw(console := _Listener())
    rows: dict[int, list[str]] = {}
    for (y, x), text in sorted(console.heard.items()):
        if any(map(str.isalnum, text)) and 0 <= y < console.height and 0 <= x < console.width:
            selected = tuple(console.bg[y, x]) == GOLD and "selected" not in rows.get(y, [])
            rows.setdefault(y, []).extend(["selected"] * selected + [text.strip()])
    return [", ".join(pieces) for pieces in rows.values()]
