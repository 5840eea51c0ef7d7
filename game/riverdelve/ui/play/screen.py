"""The map, the panel and the log, and the keys that the workshop and the adventure share."""

from collections.abc import Callable

from tcod.console import Console

from levelgen.geometry import DIRECTIONS, Cell, Rect
from riverdelve.content.folders import Settings
from riverdelve.content.keys import MOVES, RUNS
from riverdelve.events import Key
from riverdelve.rules import autopilot
from riverdelve.rules.actions import Action, Lantern, Move, PickUp, Stairs, Wait
from riverdelve.rules.autopilot import Errand
from riverdelve.rules.game import Game
from riverdelve.rules.turns import play
from riverdelve.ui.app import App, Screen
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.menus.pages import HelpPage, MessagesPage
from riverdelve.ui.play.camera import Camera
from riverdelve.ui.play.canvas import Canvas
from riverdelve.ui.play.cursor import Look
from riverdelve.ui.play.describe import describe
from riverdelve.ui.play.errands import RunningErrand
from riverdelve.ui.play.intent import door_to_shut, level_change, peril_of
from riverdelve.ui.play.inventory import open_inventory, open_throw_menu
from riverdelve.ui.play.panel import draw_log, draw_panel
from riverdelve.ui.play.scenery import paint_figures, paint_ground
from riverdelve.ui.play.world_map import Landmark, WorldMap
from riverdelve.ui.widgets import RED, Line, fill, highlight, put_lines, wrap_lines

_PANEL_WIDTH = 23
_FRAME = 0.012
_SIMPLE: dict[str, Action] = {"wait": Wait(), "lantern": Lantern(), "pick_up": PickUp()}


class PlayScreen(Screen):
    reveal = False

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.game = game
        self.camera = Camera()
        #: The cell that the mouse or a cursor is on, and what a cursor has to say of it.
        self.pointer: Cell | None = None
        self.cursor: Look | None = None
        self._errand: RunningErrand | None = None
        self._facing = DIRECTIONS[0]

    def notes(self) -> list[Line]:
        """For the side panel."""
        return []

    def landmarks(self) -> list[Landmark]:
        return []

    def describe(self, cell: Cell) -> list[Line]:
        return describe(self.game, cell, reveal=self.reveal)

    def paint_overlay(self, canvas: Canvas) -> None: ...

    def draw(self, console: Console) -> None:
        self.draw_in(console, Rect(0, 0, console.width, console.height))

    def draw_in(self, console: Console, area: Rect) -> None:
        game, log_rows = self.game, 3 if area.height < 32 else 5
        map_area = Rect(_PANEL_WIDTH, 0, area.width - _PANEL_WIDTH, area.height - log_rows)
        focus = self.cursor.cell if self.cursor else game.player.cell
        self.camera.follow(map_area, focus, None if game.stage.world else game.stage.bounds)
        canvas = paint_ground(self.app, game, self.camera.world, reveal=self.reveal)
        self.paint_overlay(canvas)
        paint_figures(canvas, game, reveal=self.reveal)
        if self.cursor:
            self.cursor.paint(canvas)
        canvas.show(console, self.camera)
        draw_panel(
            console, Rect(0, 0, _PANEL_WIDTH, area.height), game, self.notes(), self.app.hint(help="help")
        )
        below = Rect(_PANEL_WIDTH + 1, map_area.height, map_area.width - 1, log_rows)
        draw_log(console, below, game.log, game.turn)
        if self.cursor:
            self._draw_description(console, below, self.cursor.cell, self.cursor.hint())
        elif self.pointer:  # above the log, since a mouse that was left lying must not hide messages
            self._draw_description(console, below._replace(height=0), self.pointer, [])

    def _draw_description(self, console: Console, below: Rect, cell: Cell, hint: list[Line]) -> None:
        """It grows upward from the bottom of `below`, unless that would cover the cell."""
        lines = wrap_lines([*self.describe(cell), *hint], below.width)
        rows = min(max(len(lines), below.height), below.y // 2 + below.height)
        area = Rect(below.x, below.y + below.height - rows, below.width, rows)
        x, y = self.camera.to_screen(*cell)
        if y >= area.y:
            area = area._replace(y=0)
        fill(console, Rect(area.x - 1, area.y, area.width + 1, area.height))
        put_lines(console, area, lines)
        if self.camera.screen.contains(x, y):
            highlight(console, Rect(x, y, 1, 1))

    def act(self, action: Action) -> bool:
        return play(self.game, action)

    def on_key(self, key: Key) -> None:
        command, interrupted = self.app.content.keys.command(key), self._errand and not self._errand.finished
        self.pointer = self._errand = None
        if not (interrupted and command in (*MOVES, "wait")):  # a step pressed in alarm only stops the errand
            self.on_command(command)

    def on_command(self, command: str) -> None:
        if command in MOVES:
            self._step(MOVES[command])
        elif command in RUNS:
            self.begin(autopilot.run(self.game, *RUNS[command]))
        elif command in _SIMPLE:
            self.act(_SIMPLE[command])
        elif handler := self._handlers().get(command):
            handler()

    def _handlers(self) -> dict[str, Callable[[], object]]:
        app, game = self.app, self.game
        return {
            "descend": lambda: self._change_level(down=True),
            "ascend": lambda: self._change_level(down=False),
            "explore": self.explore,
            "rest": lambda: self.begin(autopilot.rest(game)),
            "fight": lambda: self.begin(autopilot.close_with_foe(game, game.view.foes)),
            "close": self._close_door,
            "theme": self._next_theme,
            "look": lambda: app.push(Look(self)),
            "inventory": lambda: open_inventory(self),
            "throw": lambda: open_throw_menu(self),
            "map": lambda: app.push(WorldMap(app, game, self.landmarks(), reveal=self.reveal)),
            "messages": lambda: app.push(MessagesPage(app, game.log)),
            "help": lambda: app.push(HelpPage(app)),
        }

    def _step(self, step: Cell) -> None:
        """A menu asks before a perilous one, so that a key held down never walks into lava."""
        self._facing = step
        if peril := peril_of(self.game, step):
            go = Option(f"Step into the {peril}", lambda: self.act(Move(*step)), colour=RED, shortcut="s")
            self.app.push(Menu(self.app, "Are you sure?", [Option("Stay here", lambda: None), go]))
        else:
            self.act(Move(*step))

    def _change_level(self, *, down: bool) -> None:
        if action := level_change(self.game, self._facing, down=down):
            self.act(action)
        else:
            self.travel_onward(down=down)

    def travel_onward(self, *, down: bool) -> None:
        self.begin(autopilot.travel_to_stairs(self.game, down=down))

    def explore(self) -> None:
        self.begin(autopilot.explore_then_leave(self.game))

    def _close_door(self) -> None:
        if action := door_to_shut(self.game):
            self.act(action)
        else:
            self.game.say("There is no open door beside you.")

    def _next_theme(self) -> None:
        app = self.app
        app.theme_name = following(list(app.content.themes), app.theme_name)
        self.game.say(f"Theme: {app.theme_name}. {app.theme.description}")
        try:
            app.folder.save_settings(Settings(theme=app.theme_name))
        except OSError as error:
            self.game.say(f"The setting could not be saved: {error.strerror}.", "bad")

    def on_hover(self, x: int, y: int) -> None:
        cell = self.camera.to_world(x, y)
        self.pointer = cell if cell and (self.reveal or self.game.stage.remembered(*cell)) else None

    def on_click(self, x: int, y: int) -> None:
        if cell := self.camera.to_world(x, y):
            self.go_to(cell)

    def go_to(self, cell: Cell) -> None:
        self.pointer, self._errand, step = None, None, autopilot.step_to(self.game, cell)
        tile = self.game.stage.tile(*self.game.player.cell)
        if (step.dx, step.dy) in DIRECTIONS:
            self._step((step.dx, step.dy))
        elif cell == self.game.player.cell and (tile.stairs_down or tile.stairs_up):
            self.act(Stairs(tile.stairs_down))
        else:
            self.begin(autopilot.travel(self.game, cell))

    def begin(self, errand: Errand) -> None:
        self._errand = RunningErrand(self.game, errand, self.act)

    def tick(self) -> float | None:
        if not self._errand or self._errand.finished:
            return None
        self._errand.advance()
        return _FRAME

    def work_ahead(self) -> bool:
        return self.game.stage.prepare_ahead()

    def change_game(self, game: Game) -> None:
        self.game, self._errand, self.pointer = game, None, None


def following(options: list[str], current: str, step: int = 1) -> str:
    """The next of `options`, going round."""
    return options[(options.index(current) + step) % len(options) if current in options else 0]
