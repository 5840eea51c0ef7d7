"""The menu at the end of a run."""

from collections.abc import Callable, Sequence
from functools import partial

from tcod.console import Console

from levelgen.geometry import Rect
from riverdelve import shell
from riverdelve.saves.history import chronicle_of
from riverdelve.saves.run import Run
from riverdelve.ui.app import App
from riverdelve.ui.menus.history import play_words, replay_file, run_options, share_text, summary_of
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.menus.pages import MessagesPage
from riverdelve.ui.play.epitaph import lessons
from riverdelve.ui.widgets import BLACK, FAINT, GOLD, GREEN, RED, TEXT, Line, fill, put_lines


class EndingMenu(Menu):
    """Opening it finishes the run. `leaving` are the options that lead away."""

    def __init__(self, app: App, run: Run, leaving: Sequence[Option]) -> None:
        game, self._command = run.game, list[str]()
        options = [
            Option("Read the last messages", lambda: app.push(MessagesPage(app, game.log)), shortcut="M")
        ]
        trouble: list[Line] = []
        try:
            chronicle = run.finish()
        except OSError as error:
            chronicle = chronicle_of(game, run.recording, {})
            trouble = [(f"The replay could not be written: {error.strerror}.", RED)]
        else:
            self._command = ["replay", str(replay_file(app, chronicle))]
            options += run_options(app, chronicle)
            again = shell.command(*play_words(chronicle), *app.mod_options)
            commands = "Play it:", again, "Watch it again:", shell.command(*self._command)
            app.parting_words = "\n".join([*share_text(chronicle), *commands])
        won, (cause, *facts) = chronicle.outcome == "won", summary_of(chronicle)
        intro: list[Line] = [
            (cause, GREEN if won else RED),
            *trouble,
            *((lesson, GOLD) for lesson in ([] if won else lessons(game))),
            *((fact, TEXT) for fact in facts[:2]),
        ]
        staying = [option._replace(choose=partial(self._stay, option.choose)) for option in options]
        super().__init__(app, "Victory" if won else "You have died", [*leaving, *staying], intro)

    def _stay(self, choose: Callable[[], object]) -> None:
        self.app.push(self)
        choose()

    def draw(self, console: Console) -> None:
        """The command has the top rows to itself, so that no frame is copied with it."""
        rows = shell.command_lines(self._command, console.width) if self._command else []
        lines: list[Line] = [("Watch it again:", FAINT), *((row, TEXT) for row in rows)]
        super().draw(console)
        area = Rect(0, 0, console.width, len(lines))
        if rows and (console.ch[area.cells] != ord("┏")).all():  # or it would cover the menu
            fill(console, area, BLACK)
            put_lines(console, area, lines)
