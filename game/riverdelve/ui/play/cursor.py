"""A cursor on the map, for looking and for aiming."""

from typing import TYPE_CHECKING

from tcod.console import Console

from levelgen.geometry import Cell
from riverdelve.content.keys import MOVES, RUNS
from riverdelve.rules.actions import Throw
from riverdelve.rules.effects import blast, flight
from riverdelve.ui.app import Screen
from riverdelve.ui.play.canvas import Canvas
from riverdelve.ui.widgets import GOLD, Line

if TYPE_CHECKING:
    from riverdelve.ui.play.screen import PlayScreen

_LEAP = 8
_PATH, _BLAST = (110, 96, 40), (130, 60, 30)


class Look(Screen):
    """The screen beneath does the drawing."""

    covers = False

    def __init__(self, play: "PlayScreen") -> None:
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
        props = [prop for prop in game.stage.entities.props_in(game.view.area) if game.view.sees(*prop.cell)]
        return list(dict.fromkeys(thing.cell for thing in (*game.view.foes, *game.view.company, *props)))

    def on_command(self, command: str) -> None:
        if step := MOVES.get(command) or RUNS.get(command):
            leap = _LEAP if command in RUNS else 1
            self._move_to((self.cell[0] + leap * step[0], self.cell[1] + leap * step[1]))
        elif command == "fight" and (targets := self.targets()):
            self.cell = targets[(targets.index(self.cell) + 1) % len(targets) if self.cell in targets else 0]
        elif command in ("confirm", "throw"):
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
    def __init__(self, play: "PlayScreen", item: str) -> None:
        super().__init__(play)
        self._kind = play.game.book.blueprints[item]
        self.cell = next(iter(self.targets()), self.cell)

    def targets(self) -> list[Cell]:
        return [foe.cell for foe in self.play.game.view.foes]

    def hint(self) -> list[Line]:
        return [(self.app.hint(fight="next", confirm=f"throw the {self._kind.title}", back="back"), GOLD)]

    def paint(self, canvas: Canvas) -> None:
        game, effect = self.play.game, self._kind.thrown
        path = flight(game, game.player.cell, self.cell, as_seen=True)
        hit = blast(game, path[-1], effect.radius) if path and effect else []
        for cells, colour in ((path, _PATH), ([cell for cell in hit if game.view.sees(*cell)], _BLAST)):
            for cell in cells:
                canvas.mark(cell, bg=colour)

    def choose(self) -> None:
        self.play.act(Throw(self._kind.name, *self.cell))
