"""Scrubbing through a level's steps, and changing them live."""

import re
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import msgspec
from tcod.console import Console

from levelgen.data.schema import fields_of
from levelgen.data.values import as_plain
from levelgen.data.writing import write_all
from levelgen.geometry import Rect
from levelgen.recipes.ordering import rearranged
from levelgen.recipes.recipe import Instruction, toml_value
from levelgen.recipes.run import grow
from riverdelve.content.keys import RUNS
from riverdelve.rules.data.blueprint import PLAYER
from riverdelve.rules.modes.workshop import parse_value
from riverdelve.ui.app import Screen
from riverdelve.ui.menus.prompt import Prompt
from riverdelve.ui.play.camera import Camera
from riverdelve.ui.play.canvas import Canvas
from riverdelve.ui.waiting import unless_compiling
from riverdelve.ui.widgets import (
    FAINT,
    GOLD,
    GREEN,
    RED,
    TEXT,
    Line,
    fill,
    highlight,
    put,
    put_lines,
    wrap_lines,
)
from riverdelve.ui.workshop.bench import Bench
from riverdelve.ui.workshop.parameters import explanation, nudged

_PANEL_WIDTH = 32
_PAN = 8
#: The designer has no keys of its own. It borrows those of commands that mean nothing here.
_ADD, _REMOVE, _UNDO, _SAVE = "lab", "look", "previous_seed", "type_seed"
_MOVE_UP, _MOVE_DOWN = "previous_recipe", "next_recipe"


class Designer(Screen):
    """Each change regenerates the workshop beneath it, so one that makes no playable level is refused."""

    def __init__(self, workshop: Bench) -> None:
        super().__init__(workshop.app)
        self._workshop = workshop
        self._camera = Camera()
        self._focus = workshop.draft.level.bounds.centre
        self._row = 0
        #: The settings before each change, and the step that was shown.
        self._history: list[tuple[dict[str, Any], int]] = []
        self._message: Line = ("", TEXT)
        self._show(len(workshop.draft.recipe.steps))

    def _show(self, steps_done: int) -> None:
        """Generate again as far as a step; keeping every step of a large level would take too much memory."""
        plan, recipe = self._workshop.plan, self._workshop.draft.recipe
        self._done = min(max(steps_done, 0), len(recipe.steps))
        catalog, progress = self.app.content.catalog, self.app.progress
        drafts = grow(recipe, plan.seed, size=plan.size, catalog=catalog, at=plan.at, progress=progress)
        self._draft = next(islice(drafts, self._done, None))
        self._surface = self._draft.level.surface()
        self._row = min(self._row, max(len(self._values()) - 1, 0))

    @property
    def _step(self) -> Instruction | None:
        return self._draft.recipe.steps[self._done - 1] if self._done else None

    def _values(self) -> dict[str, Any]:
        fields = fields_of(type(self._step)) if self._step else {}
        values = {key: getattr(self._step, field.name) for key, field in fields.items()}
        plain: dict[str, Any] = as_plain(values)
        return plain

    def content_changed(self) -> None:
        self._show(self._done)

    def draw(self, console: Console) -> None:
        self._draw_level(console, Rect(_PANEL_WIDTH, 0, console.width - _PANEL_WIDTH, console.height))
        fill(console, Rect(0, 0, _PANEL_WIDTH, console.height))
        width, steps, values = _PANEL_WIDTH - 2, self._draft.recipe.steps, self._values()
        about = ""
        if self._step and values:
            about = explanation(self._step, list(values)[self._row]) or self._step.__doc__ or ""
        hints = [
            self.app.hint(west="earlier", east="later"),
            self.app.hint(more="raise", less="lower", confirm="type"),
            self.app.hint(**{_ADD: "add", _REMOVE: "remove", _UNDO: "undo"}),
            self.app.hint(**{_MOVE_UP: "move up", _MOVE_DOWN: "move down"}),
            self.app.hint(**{_SAVE: "save as"}, back="back"),
        ]
        note = self._message if self._message[0] else (about, FAINT)
        footer = [*wrap_lines([note], width)[:5], *((hint, GOLD) for hint in hints)]
        put_lines(console, Rect(1, console.height - len(footer), width, len(footer)), footer)
        action = self._step.action if self._step else "the fill"
        put(console, 1, 0, f"Step {self._done}/{len(steps)}: {action}", GOLD, width)
        rows = max(console.height - len(footer) - 3, 1)
        first = max(self._row - rows + 1, 0)
        shown = [
            (f"{key} = {'auto' if value is None else toml_value(value)}", TEXT)
            for key, value in values.items()
        ]
        put_lines(console, Rect(1, 2, width, rows), shown[first:])
        if values:
            highlight(console, Rect(0, 2 + self._row - first, _PANEL_WIDTH, 1))

    def _draw_level(self, console: Console, screen: Rect) -> None:
        draft, blueprints = self._draft, self.app.content.book.blueprints
        self._camera.world = Rect(0, 0, 0, 0)
        self._camera.follow(screen, self._focus, draft.level.bounds)
        area = self._camera.world.grown(1).overlap(draft.level.bounds)
        canvas = Canvas(self.app, draft.level.tiles, area, self._surface.ids[area.cells])
        if draft.level.depth > 1:
            canvas.shade_heights(self._surface.heights[area.cells], draft.level.depth // 2)
        canvas.figures(
            [(spawn.x, spawn.y) for spawn in draft.spawns], [blueprints[spawn.name] for spawn in draft.spawns]
        )
        if draft.start:
            canvas.figures([(draft.start[0], draft.start[1])], [blueprints[PLAYER]])
        canvas.show(console, self._camera)

    def on_command(self, command: str) -> None:
        self._message, values = ("", TEXT), self._values()
        scrubs = {"west": self._done - 1, "east": self._done + 1, "north_west": 0, "south_west": 10**6}
        if command in scrubs:
            self._row = 0
            self._show(scrubs[command])
        elif command in ("north", "south"):
            self._row = (self._row + (1 if command == "south" else -1)) % max(len(values), 1)
        elif command in RUNS:
            x, y = self._camera.world.centre
            self._focus = x + _PAN * RUNS[command][0], y + _PAN * RUNS[command][1]
        elif command in ("more", "less", "confirm") and self._step and values:
            self._edit(self._step, *list(values.items())[self._row], command)
        elif command == _ADD:
            self.app.push(Prompt(self.app, "Add a step after this one", self._add))
        elif command in (_REMOVE, _MOVE_UP, _MOVE_DOWN, _UNDO):
            try:
                self._rearrange(command)
            except ValueError as error:
                self._message = str(error), RED
        elif command == _SAVE:
            self.app.push(
                Prompt(self.app, "Save the recipe as", self._save_as, f"my_{self._draft.recipe.name}")
            )
        elif command == "new_seed":
            self._workshop.on_command(command)
            self._show(self._done)
        elif command in ("back", "design"):
            self.dismiss()

    def _edit(self, step: Instruction, key: str, value: Any, command: str) -> None:
        if command == "confirm":
            text = "" if value is None else toml_value(value)
            self.app.push(Prompt(self.app, key, lambda typed: self._set(key, parse_value(typed)), text))
            return
        try:
            self._set(key, nudged(self.app.content, step, key, value, 1 if command == "more" else -1))
        except ValueError as error:
            self._message = str(error), RED

    def _set(self, key: str, value: Any) -> None:
        plan = self._workshop.plan
        setting = f"{self._done}.{key}"
        others = {name: old for name, old in plan.settings.items() if name != setting}
        self._change(others | {setting: value}, self._done)

    def _add(self, action: str) -> None:
        order: list[int | str] = list(range(1, len(self._draft.recipe.steps) + 1))
        order.insert(self._done, action.strip())
        self._reorder(order, self._done + 1)

    def _rearrange(self, command: str) -> None:
        if command == _UNDO:
            if not self._history:
                raise ValueError("There is nothing to undo.")
            self._apply(*self._history[-1])
            self._history.pop()
            return
        if not self._done:
            raise ValueError("The fill is not a step.")
        count = len(self._draft.recipe.steps)
        order: list[int | str] = [number for number in range(1, count + 1) if number != self._done]
        place = self._done + (1 if command == _MOVE_DOWN else -1)
        if command != _REMOVE:
            if not 1 <= place <= count:
                raise ValueError("It can go no further that way.")
            order.insert(place - 1, self._done)
        self._reorder(order, place)

    def _reorder(self, order: list[int | str], shown: int) -> None:
        self._change(rearranged(self._workshop.plan.settings, len(self._draft.recipe.steps), order), shown)

    def _change(self, settings: dict[str, Any], shown: int) -> None:
        remember = partial(self._history.append, (self._workshop.plan.settings, self._done))
        unless_compiling(self.app, "recipes", "That step", partial(self._apply, settings, shown), remember)

    def _apply(self, settings: dict[str, Any], shown: int) -> None:
        if not self._workshop.regenerate(replace(self._workshop.plan, settings=settings)):
            raise ValueError(self._workshop.game.log[-1].text)
        self._show(shown)

    def _save_as(self, name: str) -> None:
        if not re.fullmatch(r"[^\W_][\w -]{0,49}", name):
            raise ValueError(
                "Use up to 50 letters, digits, spaces, - and _, starting with a letter or digit."
            )
        path = self.app.folder.designs / f"{name}.toml"
        if name.casefold() in map(str.casefold, self.app.content.catalog.recipes) or path.exists():
            raise ValueError(f"There is already a recipe named {name}.")
        level = self._draft.level
        path.parent.mkdir(parents=True, exist_ok=True)
        recipe = msgspec.structs.replace(self._draft.recipe, size=(level.width, level.height))
        write_all({path: recipe.as_toml()}, overwrite=False)
        self._message = f"Saved {path}", GREEN
