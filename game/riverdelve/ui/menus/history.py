"""Past runs: their list, and the summary of each."""

from functools import partial
from pathlib import Path

from tcod.console import Console

from levelgen import fov
from levelgen.data.faults import printable
from levelgen.geometry import Rect
from levelgen.seed_text import spell_seed
from riverdelve import shell
from riverdelve.rules.data.values import spoken
from riverdelve.saves.history import Chronicle, read_history
from riverdelve.saves.replay import read_recording
from riverdelve.ui.app import App, Screen
from riverdelve.ui.menus.menu import Menu, Option, tell
from riverdelve.ui.play.replay import ReplayScreen
from riverdelve.ui.widgets import FAINT, GOLD, GREEN, RED, TEXT, Line, put_lines, wrap_lines


def summary_of(run: Chronicle) -> list[str]:
    """A few lines of plain text."""
    listed = {"Challenges": list(map(spoken, run.challenges)), "Gear": run.gear, "Talents": run.talents}
    who = f"{spoken(run.start).capitalize()}, level" if run.start else "Level"
    deeds = f"{run.kills} kill{'s' * (run.kills != 1)} in {run.turn} turn{'s' * (run.turn != 1)}"
    lines = [
        run.cause,
        f"Seed {spell_seed(run.seed)}. {who} {run.level}, with {deeds}.",
        "Delves cleared: {} of {}.".format(*run.delves),
        *(f"{label}: {', '.join(names)}." for label, names in (listed | {"Mods": run.mods}).items() if names),
    ]
    return list(map(printable, lines))


def play_words(run: Chronicle) -> list[str]:
    """The arguments that begin the same run."""
    words = [
        "play",
        "--new",
        f"--seed={shell.seed_word(run.seed)}",
        *["--start", run.start] * bool(run.start),
    ]
    words += [word for name in run.challenges for word in ("--challenge", name)]
    return words + ["--fov", run.fov] * (run.fov not in ("", fov.ALGORITHMS[0]))


def share_text(run: Chronicle) -> list[str]:
    """The summary, with a heading."""
    return [
        f"Riverdelve, {printable(run.date[:10])}: {'victory' if run.outcome == 'won' else 'death'}",
        *summary_of(run),
    ]


def replay_file(app: App, run: Chronicle) -> Path:
    """In full, so that a command with it works from any folder."""
    return (app.folder.root / "replays" / Path(run.replay).name).absolute()


def run_options(app: App, run: Chronicle) -> list[Option]:
    """What can be done with a finished run."""
    return [
        Option("Watch the replay", partial(_watch, app, run), shortcut="W"),
        Option("Summary to copy and share", lambda: app.push(SharePage(app, run)), shortcut="C"),
    ]


def _watch(app: App, run: Chronicle) -> None:
    try:
        app.push(ReplayScreen(app, read_recording(replay_file(app, run))))
    except (OSError, ValueError) as error:
        cause = f"{error.filename}: {error.strerror}." if isinstance(error, OSError) else str(error)
        tell(app, "The replay cannot be opened", cause)


class SharePage(Screen):
    """It has no frame, so that its lines can be selected whole."""

    def __init__(self, app: App, run: Chronicle) -> None:
        super().__init__(app)
        self._run = run

    def draw(self, console: Console) -> None:
        run, width = self._run, console.width
        lines = wrap_lines([(text, TEXT) for text in share_text(run)], width)
        commands = {"Play it": play_words(run), "Watch it": ["replay", str(replay_file(self.app, run))]}
        for label, words in commands.items():
            lines += [
                ("", TEXT),
                (f"{label}:", FAINT),
                *((row, TEXT) for row in shell.command_lines(words, width)),
            ]
        lines += [("", TEXT), (self.app.hint(back="back"), GOLD)]
        put_lines(console, Rect(0, 0, width, console.height), lines)


def open_history(app: App) -> None:
    """List the finished runs."""
    chronicles, faults = read_history(app.folder.root)

    def option(run: Chronicle) -> Option:
        def choose() -> None:
            open_history(app)
            app.push(
                Menu(app, run.date[:10], run_options(app, run), [(text, TEXT) for text in summary_of(run)])
            )

        label = f"{run.date[:10]}  {run.cause}"
        return Option(label, choose, " ".join(summary_of(run)[1:]), GREEN if run.outcome == "won" else TEXT)

    ended = [run for run in chronicles if run.outcome]
    tally = f"Runs ended: {len(ended)}. Won: {sum(run.outcome == 'won' for run in ended)}."
    intro: list[Line] = [(tally, FAINT), *((fault, RED) for fault in faults[:2])]
    app.push(Menu(app, "History", list(map(option, ended)) or [Option("Back", lambda: None)], intro))
