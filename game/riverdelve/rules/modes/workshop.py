"""The workshop: one recipe all the way down, and no death."""

import tomllib
from dataclasses import dataclass, field, replace
from typing import Any

from levelgen.arguments import unknown
from levelgen.data.faults import Faults
from levelgen.data.references import check_references
from levelgen.geometry import Cell
from levelgen.recipes.draft import Draft, GenerationError
from levelgen.recipes.ordering import ORDER, reordered
from levelgen.recipes.recipe import Recipe, toml_value
from levelgen.recipes.run import Progress, generate
from levelgen.seeds import Seed
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.events import Died, Event
from riverdelve.rules.game import Game, GameMode, Refusal
from riverdelve.rules.modes.staging import stage_from
from riverdelve.rules.world.perks import gather_perks
from riverdelve.rules.world.stage import Stage
from riverdelve.shell import seed_word

DEFAULT_RECIPE = "ruins"


def parse_value(text: str) -> Any:
    """A parameter's value as TOML writes it. Text needs no quotes."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        return text.strip()


@dataclass(frozen=True)
class Plan:
    """All that decides a level, given the same mods."""

    recipe_name: str
    seed: Seed
    size: Cell | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    at: Cell | None = None

    def recipe(self, book: Rulebook) -> Recipe:
        recipe = book.catalog.recipe(self.recipe_name)
        if ORDER in self.settings:  # first, since the others count steps in the new order
            recipe = reordered(recipe, self.settings[ORDER])
        for setting, value in self.settings.items():
            recipe = recipe if setting == ORDER else recipe.with_setting(setting, value)
        if self.settings:
            faults = Faults()
            for part, place in recipe.parts(self.recipe_name):
                check_references(part, place, book.names(), faults)
            faults.raise_any()
        return recipe

    def generate(self, book: Rulebook, progress: Progress | None = None, lod: int = 0) -> Draft:
        recipe, catalog = self.recipe(book), book.catalog
        draft = generate(
            recipe, self.seed, size=self.size, catalog=catalog, at=self.at, lod=lod, progress=progress
        )
        if strangers := sorted({spawn.name for spawn in draft.spawns} - set(book.blueprints)):  # from a file
            raise GenerationError(f"{recipe.name}: {unknown('entity', strangers[0], book.blueprints)}")
        return draft

    def words(self) -> list[str]:
        """As the command takes them, unquoted."""
        words = [self.recipe_name, "--seed", seed_word(self.seed)]
        if self.size:
            words += ["--size", "x".join(map(str, self.size))]
        if self.at:
            words += ["--at", ",".join(map(str, self.at))]
        for setting, value in self.settings.items():
            bare = (
                isinstance(value, str)
                and value.isidentifier()
                and value not in ("true", "false", "inf", "nan")
            )
            words += ["--set", f"{setting}={value if bare else toml_value(value)}"]
        return words


class WorkshopMode(GameMode):
    burns_oil = False
    floors_show_their_seeds = True

    def __init__(self, book: Rulebook, plan: Plan, progress: Progress | None = None) -> None:
        self._book = book
        self._plan = plan
        self._progress = progress
        self.drafts: dict[int, Draft] = {}

    def plan_for(self, depth: int) -> Plan:
        """Each floor has a seed that can be typed: 42, 42.2, 42.3 ..."""
        return self._plan if depth == 1 else replace(self._plan, seed=f"{self._plan.seed}.{depth}")

    def build(self, depth: int) -> Stage:
        draft = self.drafts[depth] = self.plan_for(depth).generate(self._book, self._progress)
        return stage_from(draft, self._book, key=str(depth), title=f"Depth {depth}", depth=depth)

    def _floor(self, game: Game, depth: int) -> Stage:
        try:
            return game.stages.get(str(depth)) or self.build(depth)
        except GenerationError as error:
            raise Refusal(str(error)) from error

    def floor_below(self, game: Game) -> Stage:
        return self._floor(game, game.stage.info.depth + 1)

    def can_fall(self, game: Game) -> bool:
        try:
            below = self.floor_below(game)
        except Refusal:
            return False
        game.stages[below.info.key] = below
        return True

    def take_stairs(self, game: Game, *, down: bool) -> None:
        depth = game.stage.info.depth + (1 if down else -1)
        if depth < 1:
            raise Refusal("This is the top floor.")
        stage = self._floor(game, depth)
        if down:
            game.stage.info.end = game.player.cell
        game.enter(stage, stage.info.start if down else stage.info.end)
        game.say(f"You {'descend' if down else 'climb'} to depth {depth}.", "story")

    def on_event(self, game: Game, event: Event) -> None:
        player = game.player
        if isinstance(event, Died) and event.actor is player:
            player.health.now = player.health.full
            player.statuses.clear()
            gather_perks(game.book, player)
            game.say(f"You were killed by {event.cause}, but nobody stays dead in the workshop.", "story")
