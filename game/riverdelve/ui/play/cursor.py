"""A cursor on the map, for looking and for aiming."""

from tcod.console import Console

from levelgen.geometry import Cell
from riverdelve.autoplay.risks import risk_of
from riverdelve.content.keys import MOVES, RUNS
from riverdelve.rules.actions import Invoke, Throw
from riverdelve.rules.actions.abilities import path_of
from riverdelve.rules.aiming import area_of, flight, throw_range
from riverdelve.rules.components.items import Item
from riverdelve.rules.data.ability import Ability
from riverdelve.rules.data.effect import Effect
from riverdelve.ui.app import Screen
from riverdelve.ui.play.asking import ask_first
from riverdelve.ui.play.board import Board
from riverdelve.ui.play.canvas import Canvas
from riverdelve.ui.play.describe import is_drawn
from riverdelve.ui.widgets import GOLD, RED, Line

_LEAP = 8
_PATH, _BLAST = (110, 96, 40), (130, 60, 30)


class Look(Screen):
    """The screen beneath does the drawing."""

    covers = False

    def __init__(self, play: Board) -> None:
        super().__init__(play.app)
        self.play = play
        self.cell = play.game.player.cell
        play.cursor = self

    def draw(self, console: Console) -> None: ...

    def paint(self, canvas: Canvas) -> None: ...

    def hint(self) -> list[Line]:
        return [(self.app.hint(fight="next", confirm="travel", back="back"), GOLD)]

    def targets(self) -> list[Cell]:
        game = self.play.game
        props = [prop for prop in game.stage.entities.props_in(game.view.area) if prop.sighting.seen]
        props = [prop for prop in props if is_drawn(prop) and game.view.sees(*prop.cell)]
        return list(dict.fromkeys(thing.cell for thing in (*game.view.foes, *game.view.company, *props)))

    def on_command(self, command: str) -> None:
        if step := MOVES.get(command) or RUNS.get(command):
            leap = _LEAP if command in RUNS else 1
            self._move_to((self.cell[0] + leap * step[0], self.cell[1] + leap * step[1]))
        elif command == "fight" and (targets := self.targets()):
            self.cell = targets[(targets.index(self.cell) + 1) % len(targets) if self.cell in targets else 0]
        elif command in ("confirm", "throw", "abilities"):
            self.dismiss()
            self.choose()
        elif command in ("back", "look"):
            self.dismiss()

    def _move_to(self, cell: Cell | None) -> None:
        if cell and self.play.game.stage.bounds.contains(*cell):
            self.cell = cell

    def on_hover(self, x: int, y: int) -> None:
        self._move_to(self.play.camera.to_world(x, y))

    def on_click(self, x: int, y: int) -> None:
        self.on_hover(x, y)
        self.on_command("confirm")

    def choose(self) -> None:
        if self.cell != self.play.game.player.cell:
            self.play.go_to(self.cell)

    def content_changed(self) -> None:
        self.cell = self.play.game.player.cell

    def dismiss(self) -> None:
        self.play.cursor = None
        super().dismiss()


class Aim(Look):
    """Shows the path and the area before anything is spent."""

    def __init__(self, play: Board, verb: str, effects: list[Effect]) -> None:
        super().__init__(play)
        self._verb, self._effects = verb, effects
        self.cell = next(iter(self.targets()), self.cell)

    def path(self) -> list[Cell]:
        raise NotImplementedError

    def targets(self) -> list[Cell]:
        return [foe.cell for foe in self.play.game.view.foes]

    def hint(self) -> list[Line]:
        short = self.cell != self.play.game.player.cell and self.path()[-1:] != [self.cell]
        keys = self.app.hint(fight="next", confirm=self._verb, back="back")
        warnings = filter(None, ["It would fall short." * short, self.risk()])
        return [*((warning, RED) for warning in warnings), (keys, GOLD)]

    def risk(self) -> str:
        """What it would do to the player, if anything."""
        return risk_of(self.play.game, self._effects, path[-1]) if (path := self.path()) else ""

    def blast(self) -> list[Cell]:
        """The cells that its effects would cover."""
        game, path = self.play.game, self.path()
        aimed = [effect for effect in self._effects if effect.target != "self"] if path else []
        return [cell for effect in aimed for cell in area_of(game, effect, game.player.cell, path[-1])]

    def paint(self, canvas: Canvas) -> None:
        game = self.play.game
        for cell in self.path():
            canvas.mark(
                cell,
                "" if cell in game.stage.entities.actor_at and game.view.sees(*cell) else "*",
                GOLD,
                _PATH,
            )
        for cell in self.blast():
            if game.view.sees(*cell):
                canvas.mark(cell, bg=_BLAST)


class AimThrow(Aim):
    def __init__(self, play: Board, item: str) -> None:
        self._kind = play.game.book.blueprints[item]
        super().__init__(play, f"throw the {self._kind.title}", self._kind[Item].thrown)

    def path(self) -> list[Cell]:
        game = self.play.game
        return flight(game, game.player.cell, self.cell, throw_range(game.player), as_seen=True)

    def choose(self) -> None:
        ask_first(self.play, Throw(self._kind.name, *self.cell), self.risk())


class AimAbility(Aim):
    def __init__(self, play: Board, ability: Ability) -> None:
        self._ability = ability
        super().__init__(play, ability.title, ability.effects)

    def path(self) -> list[Cell]:
        return path_of(self.play.game, self.play.game.player, self._ability, self.cell, as_seen=True)

    def choose(self) -> None:
        ask_first(self.play, Invoke(self._ability.name, *self.cell), self.risk())
