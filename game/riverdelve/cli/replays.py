"""`riverdelve replay`."""

from pathlib import Path

from levelgen.data.faults import DataError
from levelgen.data.writing import check_target, write_all
from levelgen.seed_text import spell_seed
from riverdelve.cli.films import WRITERS
from riverdelve.cli.output import report
from riverdelve.cli.screens import Launch
from riverdelve.content.folders import DataFolder
from riverdelve.content.installed import Loaded, load_installed
from riverdelve.content.load import Content, load_content
from riverdelve.saves.archive import recording_in
from riverdelve.saves.replay import Playback, Recording, read_recording
from riverdelve.ui.app import App
from riverdelve.ui.play.replay import ReplayScreen


def show_replay(file: Path, launch: Launch, out: Path | None, *, verify: bool, force: bool) -> None:
    """Check it, write it out, or failing both open it on a display."""
    if out:
        if out.suffix.lower() not in WRITERS:
            raise ValueError(f"--out: {out} must end in {' or '.join(WRITERS)}")
        check_target(out, force)
    recording = load_recording(file)
    app = launch.app(_usable_content(launch, recording))

    def watch(app: App) -> None:
        app.announce("Finding the river…")
        app.push(ReplayScreen(app, recording))

    try:
        if verify:
            verify_recording(recording, app.content)
        if out:
            write_all({out: WRITERS[out.suffix.lower()](app, recording)}, force)
            report(f"Wrote {out}")
        elif not verify:
            launch.run(app, watch)
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from error


def load_recording(file: Path) -> Recording:
    """From a replay or a save."""
    return read_recording(file) if file.suffix.lower() == ".json" else recording_in(file)


def _usable_content(launch: Launch, recording: Recording) -> Loaded:
    """A fault in a mod must not keep a replay from opening: do with the run's own mods, or with none."""
    folder = DataFolder.at(launch.data_dir)
    try:
        return load_installed(folder, launch.mods)
    except DataError as error:
        report(f"Going on without some mods, for this fault: {error.faults[0]}", error=True)
    try:
        own = [mod for mod in folder.mods(launch.mods) if mod.resolve().name in recording.mods]
        return Loaded(load_content(own), {})
    except DataError:
        return Loaded(load_content(), {})


def verify_recording(recording: Recording, content: Content) -> None:
    """Play its actions again. A ValueError says how the rules differ."""
    watchable = " It can still be watched." * bool(recording.footage)
    try:
        playback = Playback(recording, content.book_for)
    except ValueError as error:
        raise ValueError(f"the rules differ, so that the run cannot begin: {error}.{watchable}") from error
    try:
        while not playback.finished:
            playback.advance()
    except ValueError as error:
        raise ValueError(f"{error}.{watchable}") from error
    game = playback.game
    outcome = game.ending.cause if game.ending else f"Still going: {game.stage.info.title}."
    report(
        f"Verified: seed {spell_seed(game.seed)}, {playback.position} actions, turn {game.turn}. {outcome}"
    )
