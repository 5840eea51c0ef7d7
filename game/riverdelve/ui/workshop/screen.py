"""The workshop's hotkeys."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import lru_cache, partial

from tcod.console import Console

from levelgen import fov
from levelgen.countryside.world import Countryside
from levelgen.geometry import Cell, Rect
from levelgen.recipes.draft import Draft
from levelgen.recipes.recipe import Recipe
from levelgen.seed_text import parse_seed
from levelgen.seeds import Seed, resolve_seed
from riverdelve.rules.game import Game
from riverdelve.rules.modes.workshop import Plan, WorkshopMode
from riverdelve.rules.world.vision import MAX_RADIUS, SightRules
from riverdelve.shell import command_lines
from riverdelve.ui.app import App
from riverdelve.ui.menus.menu import tell
from riverdelve.ui.menus.prompt import Prompt
from riverdelve.ui.play.camera import Camera
from riverdelve.ui.play.canvas import Canvas
from riverdelve.ui.play.screen import PlayScreen, following
from riverdelve.ui.rows import put_rows, text_row
from riverdelve.ui.waiting import make_ready, pace_for, unless_compiling, when_compiled
from riverdelve.ui.widgets import BLUE, FAINT, Line
from riverdelve.ui.workshop.designer import Designer
from riverdelve.ui.workshop.exports import open_export_menu
from riverdelve.ui.workshop.inspector import inspect_cell
from riverdelve.ui.workshop.lab import FovLab
from riverdelve.ui.workshop.overlays import Overlays
from riverdelve.ui.workshop.refinement import RefinementViewer

_INDOOR_RADIUS = 12
_LANTERN_OVERREACH = 1.3  # so that the whole field of view is lit

_command_lines = lru_cache(maxsize=1)(command_lines)


class WorkshopScreen(PlayScreen):
    def __init__(self, app: App, plan: Plan) -> None:
        self.app = app
        self._sight = SightRules(app.fov or fov.ALGORITHMS[0], indoor_radius=_INDOOR_RADIUS)
        self._last_made: Recipe | None = None
        app.announce(f"Generating {plan.recipe_name}…")
        super().__init__(app, self._new_game(plan))
        self._earlier_seeds: list[Seed] = []
        self._browsing = plan.recipe_name
        self._spare: Game | None = None
        self._spare_of: Game | None = None
        self._lab = FovLab()
        self._overlays = Overlays()
        self.game.say(
            app.hint(new_seed="new seed", next_recipe="next recipe", reveal="reveal", help="more"), "story"
        )

    @property
    def _mode(self) -> WorkshopMode:
        assert isinstance(self.game.mode, WorkshopMode)
        return self.game.mode

    @property
    def plan(self) -> Plan:
        return self._mode.plan_for(self.game.stage.info.depth)

    @property
    def draft(self) -> Draft:
        return self._mode.drafts[self.game.stage.info.depth]

    def _new_game(self, plan: Plan, at: Cell | None = None) -> Game:
        book = self.app.content.book
        mode = WorkshopMode(book, plan, self.app.progress)
        recipe = plan.recipe(book)
        with nullcontext() if recipe == self._last_made else pace_for(*plan.size or recipe.size):
            stage = mode.build(1)
        self._last_made = recipe
        make_ready(self.app, stage)
        self._fit_lantern()
        game = Game(book, plan.seed, mode, self._sight)
        game.begin(stage, at if at and (stage.world or stage.bounds.contains(*at)) else None)
        game.say(f"{plan.recipe_name}: {mode.drafts[1].recipe.description}".rstrip(": "))
        return game

    def regenerate(self, plan: Plan, at: Cell | None = None) -> bool:
        """If the plan makes no playable level, say why and keep this one."""
        try:
            self.change_game(self._new_game(plan, at))
        except ValueError as error:
            self.game.say(str(error), "bad")
            return False
        self._browsing = plan.recipe_name
        if at is None:
            self.camera = Camera()
        return True

    def try_content(self) -> None:
        self._new_game(self._fitting_plan())

    def content_changed(self) -> None:
        before, plan = self.plan, self._fitting_plan()
        self.change_game(self._new_game(plan, self.game.player.cell))
        self.game.say("The mods were loaded again.", "good")
        if plan != before:
            self.game.say(f"Your settings no longer fit, and are dropped: {' '.join(before.words())}", "bad")

    def _fitting_plan(self) -> Plan:
        """Settings count the recipe's steps, so they must not stand in the way of an edit to its file."""
        try:
            self.plan.recipe(self.app.content.book)
        except ValueError:
            return replace(self.plan, settings={})
        return self.plan

    def notes(self) -> list[Line]:
        return [*self._lab.notes(self.game), *self._overlays.notes(), *[("Map revealed", BLUE)] * self.reveal]

    def describe(self, cell: Cell) -> list[Line]:
        return [*super().describe(cell), *inspect_cell(self.app, self.game, cell, reveal=self.reveal)]

    def paint_overlay(self, canvas: Canvas) -> None:
        self._overlays.paint(canvas, self.game, self.draft)
        self._lab.paint(canvas, self.game)

    def draw(self, console: Console) -> None:
        words = ["workshop", *self.plan.words(), *self.app.mod_options]
        if self._sight.algorithm != fov.ALGORITHMS[0]:
            words += ["--fov", self._sight.algorithm]
        width, height = console.width, console.height
        lines = _command_lines(tuple(words), width)[: max(height - 14, 1)]
        footer = Rect(0, height - len(lines), width, len(lines))
        self.draw_in(console, Rect(0, 0, width, footer.y))
        put_rows(console, footer, [text_row(width, line, FAINT, margin=0) for line in lines])

    def handlers(self) -> dict[str, Callable[[], object]]:
        app = self.app
        return super().handlers() | {
            "new_seed": self._new_seed,
            "previous_seed": self._previous_seed,
            "type_seed": lambda: app.push(Prompt(app, "Seed", lambda text: self._reseed(parse_seed(text)))),
            "previous_recipe": partial(self._browse, -1),
            "next_recipe": partial(self._browse, 1),
            "next_fov": partial(self._cycle_sight, "algorithm", fov.ALGORITHMS),
            "next_shape": partial(self._cycle_sight, "shape", fov.SHAPES),
            "more": partial(self._change_radius, 1),
            "less": partial(self._change_radius, -1),
            "reveal": lambda: setattr(self, "reveal", not self.reveal),
            "lab": self._lab.next_mode,
            "overlay": self._overlays.next_mode,
            "design": lambda: app.push(Designer(self)),
            "palette": self._next_palette,
            "refinement": self._show_refinement,
            "fly": lambda: self.fly_from(self.game.player.cell),
            "export": lambda: open_export_menu(self),
            "back": self._leave,
        }

    def _show_refinement(self) -> None:
        app = self.app
        when_compiled(app, "land", "The land", lambda: app.push(RefinementViewer(app, self.game)))

    def fly_from(self, cell: Cell) -> None:
        if not isinstance(world := self.game.stage.world, Countryside):
            self.game.say("This recipe has no endless land to fly over. Try rivers.")
            return
        from levelgen.view.spots import viewpoint_over  # launching need not wait for these
        from riverdelve.ui.flight import FlightScreen

        def take_off() -> None:
            self.app.push(FlightScreen(self.app, world, viewpoint_over(world, *cell), self._land))

        when_compiled(self.app, "view", "The view", take_off)

    def _land(self, cell: Cell) -> None:
        del self.app.screens[self.app.screens.index(self) + 1 :]  # the world map, if the flight began there
        self.regenerate(self.plan, cell)

    def _leave(self) -> None:
        if len(self.app.screens) > 1:
            self.dismiss()

    def _new_seed(self) -> None:
        spare, self._spare = self._spare, None
        if not spare or self._spare_of is not self.game:
            self._reseed(resolve_seed(None))
            return
        self._earlier_seeds.append(self.plan.seed)
        spare.look_around()
        self.change_game(spare)
        self._browsing, self.camera = self.plan.recipe_name, Camera()

    def work_ahead(self) -> bool:
        """A new endless world is the slowest thing to make, so the next is made before it is asked for."""
        if super().work_ahead():
            return True
        if self.game.stage.world and not self.plan.size and self._spare_of is not self.game:
            self._spare_of, self._spare = self.game, None
            with suppress(ValueError):
                self._spare = self._new_game(replace(self.plan, seed=resolve_seed(None)))
        return False

    def _reseed(self, seed: Seed) -> None:
        earlier = self.plan.seed
        if self.regenerate(replace(self.plan, seed=seed)):
            self._earlier_seeds.append(earlier)

    def _previous_seed(self) -> None:
        if self._earlier_seeds:
            self.regenerate(replace(self.plan, seed=self._earlier_seeds.pop()))
        else:
            self.game.say("There is no earlier seed.")

    def _browse(self, step: int) -> None:
        """A recipe that fails is passed over by the next press."""
        self._browsing = name = following(sorted(self.app.content.catalog.recipes), self._browsing, step)
        _when_makeable(self.app, Plan(name, self.plan.seed, self.plan.size), self.regenerate)

    def _cycle_sight(self, field: str, options: tuple[str, ...]) -> None:
        setattr(self._sight, field, following(list(options), getattr(self._sight, field)))
        self.game.say(f"Sight: {self._sight.algorithm}, {self._sight.shape}.")
        self.game.look_around()

    def _change_radius(self, step: int) -> None:
        field = "outdoor_radius" if self.game.stage.info.outdoors else "indoor_radius"
        setattr(self._sight, field, min(max(getattr(self._sight, field) + step, 1), MAX_RADIUS))
        self._fit_lantern()
        self.game.look_around()

    def _fit_lantern(self) -> None:
        self._sight.lantern_radius = self._sight.indoor_radius * _LANTERN_OVERREACH

    def _next_palette(self) -> None:
        in_use = [step.palette for step in self.draft.recipe.steps if hasattr(step, "palette")]
        if not in_use:
            self.game.say("This recipe has no palette. Try miniworld.")
            return
        palette = following(list(self.app.content.catalog.palettes), in_use[0])
        settings = {key: value for key, value in self.plan.settings.items() if not key.endswith("palette")}
        if self.regenerate(
            replace(self.plan, settings=settings | {"palette": palette}), self.game.player.cell
        ):
            self.game.say(f"Palette: {palette}.")


def _when_makeable(app: App, plan: Plan, make: Callable[[Plan], object]) -> None:
    unless_compiling(app, f"recipe {plan.recipe_name}", f"The {plan.recipe_name} recipe", partial(make, plan))


def open_workshop(app: App, plan: Plan) -> None:
    """From another screen, which goes on if a mod has made the plan unplayable."""
    try:
        _when_makeable(app, plan, lambda plan: app.push(WorkshopScreen(app, plan)))
    except ValueError as error:
        tell(app, "The workshop cannot open", str(error))
