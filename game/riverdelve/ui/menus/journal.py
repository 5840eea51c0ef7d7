"""The journal: every keeper, monster and item that has been met in any run."""

from typing import get_args

from riverdelve.saves.history import JournalSection, journal_of, read_history
from riverdelve.ui.app import App
from riverdelve.ui.menus.pages import Page, PageRow
from riverdelve.ui.widgets import FAINT, GOLD, RED, TEXT, wrap_lines


class JournalPage(Page):
    title = "Journal"
    widest = 80

    def __init__(self, app: App) -> None:
        super().__init__(app)
        chronicles, self._faults = read_history(app.folder.root)
        self._journal = journal_of(chronicles)

    def rows(self, width: int) -> list[PageRow]:
        rows: list[PageRow] = [
            [(0, line)] for line in wrap_lines([(fault, RED) for fault in self._faults], width)
        ]
        for sort in get_args(JournalSection):
            things = [(thing, runs) for thing, runs in self._journal if thing.sort == sort]
            rows.append([(0, (f"{sort.capitalize()}s met: {len(things)}", GOLD))])
            for thing, runs in things:
                red, green, blue = (channel % 256 for channel in thing.fg)
                count = f"in {runs} run{'s' * (runs > 1)}"
                name = f"{thing.glyph} {thing.title}", (red, green, blue)
                rows.append([(0, name), (width - len(count), (count, FAINT))])
                words = wrap_lines([(thing.description, TEXT)] * bool(thing.description), width - 2)
                rows += [[(2, line)] for line in words]
            rows.append([])
        return rows[:-1]
