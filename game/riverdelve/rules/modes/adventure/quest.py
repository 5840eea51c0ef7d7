"""The quest: from the village, up the river and through each delve, to the spring."""

from functools import partial
from typing import NamedTuple

from msgspec import Struct

from levelgen.arguments import unknown
from levelgen.countryside.world import Countryside
from levelgen.data.values import Colour
from levelgen.geometry import Cell
from levelgen.seeds import Seed
from riverdelve.rules.components.light import FULL_OIL
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.story import Floor, Story
from riverdelve.rules.events import Died, Event
from riverdelve.rules.game import Ending, Game, GameMode, Refusal
from riverdelve.rules.growth import gain_experience
from riverdelve.rules.modes.adventure.floors import build_floor, choke_spring, moor_boat
from riverdelve.rules.modes.adventure.riverside import Riverside, dress, plan_spurs
from riverdelve.rules.modes.wilds import Wilds
from riverdelve.rules.world.endless import EndlessStage
from riverdelve.rules.world.stage import Stage, StageInfo
from riverdelve.rules.world.vision import SightRules

RIVER, ISLAND = "river", "island"
_RIVER_RECIPE = "rivers"
_DAYLIGHT = Colour("#fffaeb")


class QuestState(Struct):
    """What a save keeps. It has its own copy of the story, so that a run ends as it began."""

    story: Story
    riverside: Riverside
    cleared: int = 0


class Objective(NamedTuple):
    text: str
    cell: Cell | None  # where to head, if the player has been told


def _land_of(book: Rulebook, story: Story, seed: Seed) -> Countryside:
    biomes = book.catalog.biomes if story.varied_land else None
    return Countryside(seed, book.catalog.tiles, varied=story.varied_land, biomes=biomes)


def start_adventure(book: Rulebook, seed: Seed, sight: SightRules, start: str = "") -> Game:
    """`start` names an entry of starts.toml; by default it is the first."""
    if start and start not in book.starts:
        raise ValueError(unknown("start", start, book.starts))
    land = _land_of(book, book.story, seed)
    journey = land.journey()
    trail, course = list(journey.trail), list(journey.course)
    spurs = plan_spurs(trail, course, len(book.story.delves))
    riverside = Riverside(journey.village.name, trail[0], journey.harbour, course, trail, spurs)
    quest = Quest(book, seed, QuestState(book.story, riverside), land)
    game = Game(book, seed, quest, sight)
    info = StageInfo(
        key=RIVER,
        title="The black river",
        recipe=_RIVER_RECIPE,
        seed=seed,
        depth=1,
        ambient=_DAYLIGHT,
        outdoors=True,
        start=riverside.home,
        end=riverside.harbour,
    )
    game.begin(quest.river_stage(info), start=book.starts.get(start or next(iter(book.starts), "")))
    game.say(book.story.opening.replace("{village}", riverside.village), "story")
    return game


class Quest(GameMode):
    """A floor's key is "delve.floor", both counted from 1."""

    def __init__(
        self, book: Rulebook, seed: Seed, progress: QuestState, land: Countryside | None = None
    ) -> None:
        self._book = book
        self._seed = seed
        self.progress = progress
        self.story, self.riverside = progress.story, progress.riverside
        self.land = land or _land_of(book, self.story, seed)

    def river_stage(self, info: StageInfo) -> EndlessStage:
        dresser = partial(dress, self.riverside, self.story.scenery, self._book.catalog.tiles)
        return EndlessStage(info, Wilds(self.land, self._book, self.riverside.trail), self._book, dresser)

    def delves_cleared(self) -> int:
        return self.progress.cleared

    def _position(self, game: Game) -> tuple[int, int]:
        delve, floor = map(int, game.stage.info.key.split("."))
        return delve, floor

    def _is_last_floor(self, delve: int, floor: int) -> bool:
        return floor == len(self.story.delves[delve - 1].floors)

    def _build(self, game: Game, key: str, title: str, floor: Floor) -> Stage:
        try:
            stage = build_floor(self._book, floor, f"{self._seed}/{key}", key=key, title=title)
        except ValueError as error:  # only a mod can cause this
            raise Refusal(str(error)) from error
        gain_experience(game, game.rules.floor_experience * floor.depth)
        return stage

    def _delve_floor(self, game: Game, delve: int, floor: int) -> Stage:
        key, chosen = f"{delve}.{floor}", self.story.delves[delve - 1]
        if key not in game.stages:
            title = f"{chosen.title} {floor}/{len(chosen.floors)}"
            stage = game.stages[key] = self._build(game, key, title, chosen.floors[floor - 1])
            if delve == len(self.story.delves) and self._is_last_floor(delve, floor):
                choke_spring(stage, self.story.scenery)
        return game.stages[key]

    def can_fall(self, game: Game) -> bool:
        return game.stage.info.key not in (RIVER, ISLAND) and not self._is_last_floor(*self._position(game))

    def floor_below(self, game: Game) -> Stage:
        delve, floor = self._position(game)
        return self._delve_floor(game, delve, floor + 1)

    def take_stairs(self, game: Game, *, down: bool) -> None:
        if game.stage.info.key == RIVER:
            self._leave_river(game)
        elif game.stage.info.key == ISLAND:
            game.enter(game.stages[RIVER], self.riverside.harbour)
            game.say(f"You row back to {self.riverside.village}.", "story")
        else:
            self._change_floor(game, *self._position(game), down=down)

    def _leave_river(self, game: Game) -> None:
        if game.player.cell == self.riverside.harbour:
            if ISLAND not in game.stages:
                game.stages[ISLAND] = self._build(game, ISLAND, "The island", self.story.island)
                moor_boat(game.stages[ISLAND], self.story.scenery)
            game.enter(game.stages[ISLAND], game.stages[ISLAND].info.start)
            game.say(self.story.island_arrival, "story")
            return
        mouths = [spur[-1] for spur in self.riverside.spurs]
        if game.player.cell not in mouths:
            raise Refusal("The way is blocked.")
        delve = mouths.index(game.player.cell) + 1
        if delve > self.progress.cleared + 1:
            raise Refusal(f"Black water floods the stairs. First clear the {self._next_title()}.")
        stage = self._delve_floor(game, delve, 1)
        game.enter(stage, stage.info.start)
        game.say(self.story.delves[delve - 1].arrival, "story")

    def _change_floor(self, game: Game, delve: int, floor: int, *, down: bool) -> None:
        last = self._is_last_floor(delve, floor)
        if down and (delve > self.progress.cleared if last else f"{delve}.{floor + 1}" not in game.stages):
            _reward_evasion(game)
        if last if down else floor == 1:
            game.enter(game.stages[RIVER], self.riverside.mouth(delve - 1))
            game.lantern.oil = max(
                game.lantern.oil, FULL_OIL if down and delve > self.progress.cleared else 0
            )
            if down and delve > self.progress.cleared and delve < len(self.story.delves):
                self.progress.cleared = delve
                game.say(self.story.delves[delve - 1].cleared, "story")
            return
        stage = self._delve_floor(game, delve, floor + (1 if down else -1))
        game.enter(stage, stage.info.start if down else stage.info.end)
        game.say(f"You {'descend' if down else 'climb'}: {stage.info.title}.", "story")

    def _next_title(self) -> str:
        return self.story.delves[self.progress.cleared].title

    def _is_final_floor(self, game: Game) -> bool:
        return game.stage.info.key == f"{len(self.story.delves)}.{len(self.story.delves[-1].floors)}"

    def objective(self, game: Game) -> Objective:
        stage = game.stage
        if stage.info.key == RIVER:
            return Objective(
                f"Go upstream to the {self._next_title()}", self.riverside.mouth(self.progress.cleared)
            )
        if stage.info.key != ISLAND and not self._is_final_floor(game):
            last = self._is_last_floor(*self._position(game))
            return Objective("Find the sluice stairs" if last else "Find the stairs down", None)
        for actor in stage.entities.actors_in(stage.bounds):
            if actor.identity.group == KEEPER:
                task = "Row home, or hunt" if stage.info.key == ISLAND else "Destroy"
                return Objective(f"{task} the {actor.kind.title}", actor.cell)
        return Objective("Go back the way you came", stage.info.start)

    def on_event(self, game: Game, event: Event) -> None:
        if not isinstance(event, Died) or game.ending:
            return
        if event.actor is game.player:
            game.ending = Ending("died", f"Killed by {event.cause}: {game.stage.info.title}.")
            game.say(f"You are killed by {event.cause}.", "bad")
        elif event.actor.identity.group == KEEPER and self._is_final_floor(game):
            game.ending = Ending("won", self.story.victory)


def _reward_evasion(game: Game) -> None:
    """On first going down from a floor, for each monster that was seen and that never gave chase."""
    actors = game.stage.entities.actors_in(game.stage.bounds)
    evaded = [actor for actor in actors if actor.hostile and actor.sighting.seen and not actor.mind.hunts]
    if worth := round(game.rules.evasion_share * sum(actor.creature.experience for actor in evaded)):
        game.say(f"You have slipped past {len(evaded)} unnoticed, for {worth} experience.", "good")
        gain_experience(game, worth)
