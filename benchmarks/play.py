"""From a key press to a finished frame: the real loop, drawn for the terminal or the window."""

import tempfile
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from benchmarks.bots.bot import Bot
from benchmarks.display import PALETTES
from benchmarks.harness import FRAME, Row, best_times, figure, within
from levelgen import Rng
from levelgen.recipes.steps.plot import Cycles, Locks, Machines
from riverdelve.content.keys import MOVES
from riverdelve.display.terminal.encoder import FrameEncoder
from riverdelve.display.terminal.glyphs import GlyphTable
from riverdelve.display.window.frame_buffer import FrameBuffer
from riverdelve.display.window.tiles import FontTiles
from riverdelve.events import Key
from riverdelve.rules.actions import Move
from riverdelve.rules.modes.workshop import Plan
from riverdelve.rules.world.vision import SightRules
from riverdelve.saves.run import Run
from riverdelve.ui.menus.title import TitleScreen
from riverdelve.ui.play.adventure import AdventureScreen
from riverdelve.ui.settings.choices import switch_look
from riverdelve.ui.workshop.screen import WorkshopScreen
from tests.drivers.headless import Headless, MemoryDisplay
from tests.drivers.memory_window import MemoryWindow

SIZE = 120, 40
#: How many are awake, and the share of a frame that the median turn may take.
CROWDS = {200: 0.25, 1000: 1}
SCREENS = {"?": "help", "i": "inventory", "x": "look", "M": "messages", "m": "world map", "D": "designer"}
SCREENS |= {"G": "refinement", "A": "FOV lab", "O": "overlay", "V": "reveal", "T": "theme"}


class Timed(Headless):
    """Each frame goes through a display's own drawing code. Only the last write to the device is left out."""

    def __init__(
        self, open_screen: Callable, display: str = "terminal", size: tuple[int, int] = SIZE
    ) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        kind = MemoryWindow if display == "sprites" else MemoryDisplay
        super().__init__(self._scratch.name, open_screen, size=size, display=kind)
        self.sent: list[int] = []
        if display == "sprites":
            switch_look(self.app)
        elif display == "window":
            self.display.present = FrameBuffer(*size, FontTiles()).draw
        else:
            encoder = FrameEncoder(*size, next(iter(PALETTES.values()))(), GlyphTable("utf-8"))
            self.display.present = lambda console: self.sent.append(len(encoder.encode(console)))
        self.loop.draw()

    def timed(self, key: str) -> float:
        """The time to the frame. As in play, one piece of work ahead follows it, before the next key."""
        start = perf_counter()
        self.loop.respond([Key(key)])
        elapsed = perf_counter() - start
        self.screen.work_ahead()
        return elapsed


def workshop(plan: Plan, display: str = "terminal", size: tuple[int, int] = SIZE) -> Timed:
    return Timed(lambda app: app.push(WorkshopScreen(app, plan)), display, size)


def clear_the_way(ui: Timed) -> None:
    """Pave the next cell east, so that a walk can go dead straight over any land."""
    stage, (x, y) = ui.game.stage, ui.game.player.cell
    stage.set_tile(x + 1, y, "road")
    if blocker := stage.entities.actor_at.get((x + 1, y)):
        stage.entities.remove(blocker)
    ui.game.look_around()


def keep_crowd(ui: Timed, rng: Rng, crowd: int) -> None:
    """Keep so many monsters awake, on the hunt and near enough to act."""
    game = ui.game
    entities, area, health = game.stage.entities, game.view.area.grown(-3), game.player.health
    health.now = health.full = 10_000
    near = [actor for actor in entities.actors_in(area) if actor is not game.player]
    while len(near) < crowd:
        x, y = area.x + rng.below(area.width), area.y + rng.below(area.height)
        if (x, y) not in entities.actor_at and not game.stage.tile(x, y).solid:
            near.append(
                entities.spawn(rng.choice(["kobold", "jackal", "goblin_archer", "bat", "skeleton"]), x, y)
            )
    for actor in near:
        actor.mind.state, actor.mind.patience = "hunting", 8


def crowded_rows(display: str, seed: int, crowd: int, turns: int = 400) -> Iterator[Row]:
    rng = Rng(seed)
    cave, land = workshop(Plan("caves", seed), display), workshop(Plan("rivers", seed), display)
    cave.game.enter(cave.game.stage, cave.game.stage.bounds.centre)
    times: dict[Timed, list[float]] = {cave: [], land: []}
    if crowd > 200:  # the caves have no room for so many
        del times[cave]
    for _ in range(turns):
        for ui in times:
            keep_crowd(ui, rng, crowd)
        clear_the_way(land)
        for ui, taken in times.items():
            taken.append(ui.timed("l" if ui is land else rng.choice("hjkl.")))
    assert land.game.turn == turns
    for ui, taken in times.items():
        work = f"{display}: {'a step across chunks' if ui is land else 'a turn in caves'}, {crowd:,} awake"
        yield within(f"{work}: median", median(taken), "one frame", FRAME, CROWDS[crowd])
        if crowd == 200:
            yield within(f"{work}: 99th percentile", quantiles(taken, n=100)[-1], "one frame", FRAME, 1)


def regeneration_rows(display: str) -> Iterator[Row]:
    """From a typed seed, so that nothing is made ahead. Gives the middle recipe, and each that is slow."""
    ui, rows = workshop(Plan("buds", 1), display), []
    for name, recipe in sorted(ui.app.content.catalog.recipes.items()):
        seeds = count(100)

        def regenerate(name: str = name, seeds: Iterator[int] = seeds) -> None:
            ui.screen.regenerate(Plan(name, next(seeds)))
            ui.loop.draw()

        frames = 4 if any(isinstance(step, Machines | Cycles | Locks) for step in recipe.steps) else 2
        (took,) = best_times(regenerate, rounds=11)
        rows.append(within(f"{display}: {name} from a typed seed", took, "one frame", FRAME, frames))
    rows.sort(key=lambda row: row.ours)
    yield rows[len(rows) // 2]
    yield from (row for row in rows if not row.met or row is rows[-1])


def screen_rows(display: str) -> Iterator[Row]:
    for size in (SIZE, (380, 126)):
        ui, slowest = workshop(Plan("rivers", 2), display, size), []
        for key, name in SCREENS.items():
            slowest.append((ui.timed(key), name))
            ui.press("escape")
        yield figure(
            f"{display}: slowest screen to open at {size[0]}×{size[1]} ({max(slowest)[1]})", max(slowest)[0]
        )
    yield figure(f"{display}: a step at 380×126", median(ui.timed("hl"[turn % 2]) for turn in range(30)))
    huge = workshop(Plan("caves", 1, (1024, 1024)), display)
    yield figure(f"{display}: a turn in caves of 1024²", median(huge.timed(".") for _ in range(30)))
    yield figure(
        f"{display}: the title menu",
        best_times(Timed(lambda app: app.push(TitleScreen(app)), display).loop.draw)[0],
    )


def adventure_rows(seed: int) -> Iterator[Row]:
    def begin(app):
        app.push(
            AdventureScreen(app, run := Run.start(app.content.book, seed, SightRules(), app.folder.root, []))
        )
        runs.append(run)

    runs: list[Run] = []
    ui, sizes = Timed(begin), []
    keys = {Move(*step): ui.app.content.keys.label(name) for name, step in MOVES.items()}
    for action in islice(Bot(ui.game).actions(), 2000):
        ui.screen.act(action)
        ui.loop.draw()
        sizes += ui.sent[-1:] * (action in keys)
        if ui.game.ending:
            break
    typical = median(sizes)
    yield Row(
        "terminal: bytes for a step of the adventure",
        f"{typical / 1000:.1f} KB",
        target="< 10 KB",
        met=typical < 10_000,
    )
    (run,), root = runs, Path(ui.folder.root)
    save, load = best_times(run.close, lambda: Run.load(run.file, ui.app.content.book_for, root))
    yield figure(f"save, at turn {run.game.turn} ({run.file.stat().st_size / 1000:.0f} KB)", save)
    yield figure("load it", load)


def run() -> Iterator[Row]:
    for display in ("terminal", "window"):
        for crowd in CROWDS:
            yield from crowded_rows(display, 11, crowd)
        yield from regeneration_rows(display)
        yield from screen_rows(display)
    yield from crowded_rows("sprites", 11, 200)
    yield from adventure_rows(1)
