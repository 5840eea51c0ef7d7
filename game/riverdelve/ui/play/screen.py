"""The keys that the workshop and the adventure share."""

from collections.abc import Callable

from levelgen.geometry import DIRECTIONS, Cell
from riverdelve.autoplay import errands
from riverdelve.autoplay.errands import Errand
from riverdelve.autoplay.interrupts import is_danger, why_not_dawdle
from riverdelve.autoplay.runner import Runner
from riverdelve.content.keys import MOVES, RUNS
from riverdelve.events import Key
from riverdelve.rules.actions import Action, Invoke, Move, PickUp, Shutter, Stairs, Wait
from riverdelve.rules.game import Game
from riverdelve.rules.turns import play
from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import Menu, Option
from riverdelve.ui.menus.pages import HelpPage, MessagesPage
from riverdelve.ui.play.animation import SECONDS_A_FRAME, frames_of
from riverdelve.ui.play.board import Board
from riverdelve.ui.play.cursor import Look
from riverdelve.ui.play.intent import BESIDE, action_beside, level_change, peril_of
from riverdelve.ui.play.inventory import open_inventory, open_throw_menu
from riverdelve.ui.play.skills import duck_past, open_abilities, open_talents
from riverdelve.ui.play.trade import open_offers
from riverdelve.ui.play.world_map import Landmark, WorldMap
from riverdelve.ui.settings.choices import switch_look
from riverdelve.ui.settings.menu import SettingsMenu
from riverdelve.ui.widgets import RED

_FRAME = 0.012
_SIMPLE: dict[str, Action] = {
    "wait": Wait(),
    "lantern": Shutter(),
    "pick_up": PickUp(),
    "creep": Invoke("creep"),
    "hide": Invoke("hide"),
    "sprint": Invoke("sprint"),
}


class PlayScreen(Board):
    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app, game)
        self._runner: Runner | None = None
        self._facing = DIRECTIONS[0]
        #: Danger has appeared since a key was last pressed afresh.
        self._alarmed = False

    def landmarks(self) -> list[Landmark]:
        return []

    def fly_from(self, cell: Cell) -> None:
        """Show the land in perspective, from above a cell of the world map."""

    def perform(self, action: Action) -> bool:
        return play(self.game, action)

    def act(self, action: Action) -> bool:
        game = self.game
        in_view = set(game.view.company)
        if not self.perform(action):
            return False
        self.frames = frames_of(game) if self.app.animated else []
        if not in_view.issuperset(game.view.foes) or any(is_danger(game, event) for event in game.events):
            self._alarmed = self.app.drop_typeahead = True
        return True

    def on_key(self, key: Key) -> None:
        command, interrupted = self.app.content.keys.command(key), self._runner and not self._runner.finished
        if key.repeat and (
            interrupted or self._alarmed or any(not foe.unaware for foe in self.game.view.foes)
        ):
            return  # a key that is held down never walks into danger, or fights
        self._forget()
        if not (interrupted and command in (*MOVES, "wait")):  # a step pressed in alarm only stops the errand
            self.on_command(command)

    def _forget(self) -> None:
        """The player has seen the screen, and wants something new."""
        self.pointer = self._runner = None
        self.frames, self._alarmed, self.unread_from = [], False, self.game.turn + 1

    def on_command(self, command: str) -> None:
        if command in MOVES:
            self._step(MOVES[command])
        elif command in RUNS:
            self.begin(errands.run(self.game, *RUNS[command]))
        elif command in ("explore", "rest") and (reason := why_not_dawdle(self.game)):
            self.game.say(reason)
        elif command in _SIMPLE:
            self.act(_SIMPLE[command])
        elif command in BESIDE:
            self._work_beside(command)
        elif handler := self.handlers().get(command):
            handler()

    def handlers(self) -> dict[str, Callable[[], object]]:
        app, game = self.app, self.game
        return {
            "descend": lambda: self.change_level(down=True),
            "ascend": lambda: self.change_level(down=False),
            "explore": self.explore,
            "rest": lambda: self.begin(errands.rest(game)),
            "fight": lambda: self.begin(errands.close_with_foe(game, game.view.foes), once=True),
            "theme": self._next_theme,
            "sprites": lambda: switch_look(app),
            "settings": lambda: app.push(SettingsMenu(app)),
            "look": lambda: app.push(Look(self)),
            "inventory": lambda: open_inventory(self),
            "throw": lambda: open_throw_menu(self),
            "duck": lambda: duck_past(self),
            "abilities": lambda: open_abilities(self),
            "talents": lambda: open_talents(self),
            "map": lambda: app.push(WorldMap(app, game, self.landmarks(), self.fly_from, reveal=self.reveal)),
            "messages": lambda: app.push(MessagesPage(app, game.log)),
            "help": lambda: app.push(HelpPage(app)),
        }

    def _step(self, step: Cell) -> None:
        """A menu asks before a perilous one. No key for moving answers it."""
        self._facing = step
        if peril := peril_of(self.game, step):
            go = Option(f"Step into the {peril}", lambda: self.act(Move(*step)), colour=RED, shortcut="s")
            self.app.push(Menu(self.app, "Are you sure?", [Option("Stay here", lambda: None), go]))
            self.app.drop_typeahead = True
        elif not open_offers(self, step):
            self.act(Move(*step))

    def _work_beside(self, command: str) -> None:
        if action := action_beside(self.game, command, self._facing):
            self.act(action)
        else:
            self.game.say(f"There is no {BESIDE[command].noun} beside you.")

    def change_level(self, *, down: bool) -> None:
        if action := level_change(self.game, self._facing, down=down):
            self.act(action)
        else:
            self.travel_onward(down=down)

    def travel_onward(self, *, down: bool) -> None:
        self.begin(errands.travel_to_stairs(self.game, down=down))

    def explore(self) -> None:
        self.begin(errands.explore_then_leave(self.game))

    def _next_theme(self) -> None:
        app = self.app
        app.theme_name = following(list(app.content.themes), app.theme_name)
        self.game.say(f"Theme: {app.theme_name}. {app.theme.description}")
        try:
            app.folder.change_settings(theme=app.theme_name)
        except (OSError, ValueError) as error:
            self.game.say(f"The setting could not be saved: {error}", "bad")

    def on_click(self, x: int, y: int) -> None:
        if cell := self.camera.to_world(x, y):
            self.go_to(cell)

    def go_to(self, cell: Cell) -> None:
        self._forget()
        step, tile = errands.step_to(self.game, cell), self.game.stage.tile(*self.game.player.cell)
        if (step.dx, step.dy) in DIRECTIONS:
            self._step((step.dx, step.dy))
        elif cell == self.game.player.cell and (tile.stairs_down or tile.stairs_up):
            self.act(Stairs(tile.stairs_down))
        else:
            self.begin(errands.travel(self.game, cell))

    def begin(self, errand: Errand, *, once: bool = False) -> None:
        self._runner = Runner(self.game, errand, self.act, once=once)

    def tick(self) -> float | None:
        if self.frames:
            del self.frames[0]
            return SECONDS_A_FRAME
        if not self._runner or self._runner.finished:
            return None
        self._runner.advance()
        return _FRAME

    def work_ahead(self) -> bool:
        return self.game.stage.prepare_ahead()

    def change_game(self, game: Game) -> None:
        self.game = game
        self._forget()


def following(options: list[str], current: str, step: int = 1) -> str:
    """The next of `options`, going round."""
    return options[(options.index(current) + step) % len(options) if current in options else 0]
