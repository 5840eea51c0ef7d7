"""What saving and recording cost the player, in a whole run and after a very long walk."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep, thread_time

import msgspec

from benchmarks.harness import FRAME, Row, figure
from levelgen.data.values import encode_value
from levelgen.geometry import Rect
from riverdelve.content.load import Content, load_content
from riverdelve.rules.actions import Wait
from riverdelve.rules.game import Game
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.recorder import Recorder
from riverdelve.saves.replay import read_recording
from riverdelve.saves.run import Run

WALK = 40_000
WON = Path(__file__).parents[1] / "tests" / "data" / "format-1" / "replay-otter-won.json"


def walk_east(game: Game, cells: int) -> None:
    """In strides that make and see the same land as single steps would."""
    x, y = game.player.cell
    for stride in range(40, cells + 1, 40):
        game.stage.centre_on(x + stride, y)
        game.stage.ready(Rect(x + stride, y, 1, 1))
        game.stage.set_tile(x + stride, y, "road")
        game.enter(game.stage, (x + stride, y))


def hold_up_row(when: str, adventure: Run) -> Row:
    """The longest that play waits: for the save to begin, or for a turn while it is being written."""
    longest = []
    for _ in range(7):
        adventure.wait()
        begun = perf_counter()
        adventure.autosave()
        times = [perf_counter() - begun]
        while adventure.is_being_written:
            begun = perf_counter()
            adventure.game.look_around()
            times.append(perf_counter() - begun)
            sleep(0.002)
        longest.append(max(times))
    size, time = adventure.file.stat().st_size / 1e6, median(longest)
    return Row(f"autosave holds up play, {when} ({size:.1f} MB)", time, target="≤ a frame", met=time <= FRAME)


def whole_run_rows(content: Content, root: Path) -> Iterator[Row]:
    won, times = read_recording(WON), []
    adventure = Run.start(content.book_for(won.edition, []), won.seed, won.sight, root, [])
    recorder = Recorder(adventure.game)
    for action in won.actions:
        adventure.act(action)
        begun = thread_time()
        msgspec.msgpack.encode(recorder.frame(), enc_hook=encode_value)
        times.append(thread_time() - begun)
    yield Row("recording a turn, on average", mean(times), target="< 0.5 ms", met=mean(times) < 0.0005)
    yield hold_up_row(f"at turn {adventure.game.turn:,}", adventure)
    size = (root / "replays" / adventure.finish().replay).stat().st_size
    yield Row("the replay of that winning run", f"{size / 1000:.0f} KB", target="< 1 MB", met=size < 10**6)


def run() -> Iterator[Row]:
    content = load_content()
    with TemporaryDirectory() as folder:
        yield from whole_run_rows(content, Path(folder))
        adventure = Run.start(content.book, 21, SightRules(), Path(folder), [])
        walk_east(adventure.game, WALK)
        adventure.recording.actions += [Wait()] * WALK
        yield hold_up_row(f"after a walk of {WALK:,} cells", adventure)
        adventure.close()
        begun = perf_counter()
        Run.load(adventure.file, content.book_for, Path(folder))
        yield figure("load that save", perf_counter() - begun)
