"""`riverdelve replay`."""

from pathlib import Path

from riverdelve.cli.options import report
from riverdelve.content.load import Content
from riverdelve.saves.archive import recording_in
from riverdelve.saves.replay import Playback, Recording, read_recording


def load_recording(file: Path) -> Recording:
    return read_recording(file) if file.suffix.lower() == ".json" else recording_in(file)


def verify_recording(file: Path, recording: Recording, content: Content) -> None:
    try:
        playback = Playback(recording, content.book_for)
        while not playback.finished:
            playback.advance()
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from error
    game = playback.game
    outcome = game.ending.cause if game.ending else f"Still going: {game.stage.info.title}."
    report(f"Verified: seed {game.seed}, {playback.position} actions, turn {game.turn}. {outcome}")
