"""The quest: from the village, up the river and through each delve, to the spring."""

from functools import partial
from typing import NamedTuple

from msgspec import Struct

from levelgen.arguments import unknown
from levelgen.countryside.world import Countryside
from levelgen.data.values import Colour
from levelgen.geometry import Cell
from levelgen.seeds import Seed
from riverdelve.rules.aiming import gap
from riverdelve.rules.components.light import FULL_OIL
from riverdelve.rules.components.place import KEEPER
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.story import Floor, Story
from riverdelve.rules.data.values import a, the
from riverdelve.rules.events import Died, Event
from riverdelve.rules.game import Ending, Game, GameMode, Refusal
from riverdelve.rules.growth import gain_experience
from riverdelve.rules.modes.adventure.floors import build_floor, choke_spring, moor_boat
from riverdelve.rules.modes.adventure.keepers import (
    Task,
    Yielded,
    both_ways,
    fittings_of,
    keeper_of,
    settle_rite,
    tasks_of,
)
from riverdelve.rules.modes.adventure.pools import draw_story
from riverdelve.rules.modes.adventure.riverside import Riverside, dress, plan_side_spurs, plan_spurs, rinse
from riverdelve.rules.modes.adventure.travel import Destination, halt_on_the_way, travel_to
from riverdelve.rules.modes.wilds import Wilds
from riverdelve.rules.world.endless import EndlessStage
from riverdelve.rules.world.stage import Stage, StageInfo
from riverdelve.rules.world.vision import SightRules

RIVER, ISLAND = "river", "island"
_RIVER_RECIPE = "rivers"
_EARSHOT = 2
_DAYLIGHT = Colour("#fffaeb")


class QuestState(Struct):
    """What a save keeps. It has its own copy of the story, so that a run ends as it began."""

    story: Story
    riverside: Riverside
    cleared: int = 0
    #: Side delves, by their numbers: those that the player has heard of or found, and those cleared.
    heard: list[int] = []
    sides_cleared: list[int] = []
    #: The uid of each gossip who has told a rumour. Each knows only one.
    tellers: list[int] = []
    #: The last delve on the way to which a journey has halted.
    halts: int = 0


class Objective(NamedTuple):
    text: str
    cell: Cell | None  # where to head, if the player has been told
    #: The quiet way past the floor's keeper: the fittings that have been seen, and are still to be worked.
    tasks: tuple[Task, ...] = ()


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
    story = draw_story(book.story, seed)
    riverside.side_spurs = plan_side_spurs(riverside, len(story.side_delves))
    quest = Quest(book, seed, QuestState(story, riverside), land)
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
    """A floor's key is "delve.floor", both counted from 1. Side delves are numbered on from the others."""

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
        return floor == len(self.story.every_delve[delve - 1].floors)

    def _build(self, game: Game, key: str, title: str, floor: Floor) -> Stage:
        stage = self.lay_out(key, title, floor)
        gain_experience(game, game.rules.floor_experience * floor.depth)
        return stage

    def lay_out(self, key: str, title: str, floor: Floor) -> Stage:
        """It changes nothing in the game."""
        errors = []
        for again in ("", "/2", "/3"):  # a recipe that fails once in a while must not end a run
            try:
                return build_floor(self._book, floor, f"{self._seed}/{key}{again}", key=key, title=title)
            except ValueError as error:
                errors.append(error)
        raise Refusal(str(errors[0]))

    def floors_ahead(self, game: Game) -> dict[str, Floor]:
        """By key, those not yet made of the delve or the island that the player is in, or at the door of."""
        key, here = game.stage.info.key, game.player.cell
        if key == ISLAND or (key == RIVER and here == self.riverside.harbour):
            floors = {ISLAND: self.story.island}
        else:
            delve = self._delve_at(here) if key == RIVER else self._position(game)[0]
            own = self.story.every_delve[delve - 1].floors if delve else ()
            floors = {f"{delve}.{number}": floor for number, floor in enumerate(own, 1)}
        return {key: floor for key, floor in floors.items() if key not in game.stages}

    def _delve_at(self, cell: Cell) -> int:
        """The one whose mouth is there, or 0."""
        mouths = [spur[-1] for spur in self.riverside.spurs + self.riverside.side_spurs]
        return mouths.index(cell) + 1 if cell in mouths else 0

    def _delve_floor(self, game: Game, delve: int, floor: int) -> Stage:
        key, chosen = f"{delve}.{floor}", self.story.every_delve[delve - 1]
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
        if not (delve := self._delve_at(game.player.cell)):
            raise Refusal("The way is blocked.")
        if self.progress.cleared + 1 < delve <= len(self.story.delves):
            raise Refusal(f"Black water floods the stairs. First clear {the(self._next_title())}.")
        stage = self._delve_floor(game, delve, 1)
        game.enter(stage, stage.info.start)
        game.say(self.story.every_delve[delve - 1].arrival, "story")

    def _change_floor(self, game: Game, delve: int, floor: int, *, down: bool) -> None:
        last = self._is_last_floor(delve, floor)
        stage, fresh = game.stage, not self.is_cleared(delve)
        if down and fittings_of(stage) and (keeper := keeper_of(stage)):
            raise Refusal(f"The way is held shut. {both_ways(keeper, stage, 'Slay')}.")
        if down and (fresh if last else f"{delve}.{floor + 1}" not in game.stages):
            _reward_evasion(game)
        if last if down else floor == 1:
            if down and fresh:
                self._clear(game, delve)
            game.enter(game.stages[RIVER], self.riverside.mouth(delve - 1))
            return
        stage = self._delve_floor(game, delve, floor + (1 if down else -1))
        game.enter(stage, stage.info.start if down else stage.info.end)
        game.say(f"You {'descend' if down else 'climb'}: {stage.info.title}.", "story")

    def is_cleared(self, delve: int) -> bool:
        return delve <= self.progress.cleared or delve in self.progress.sides_cleared

    def is_at_cleared_mouth(self, game: Game) -> bool:
        cleared = filter(self.is_cleared, range(1, len(self.story.every_delve) + 1))
        return game.stage.info.key == RIVER and any(
            game.player.cell == self.riverside.mouth(delve - 1) for delve in cleared
        )

    def _clear(self, game: Game, delve: int) -> None:
        story, river = self.story, game.stages[RIVER]
        game.lantern.oil = max(game.lantern.oil, FULL_OIL)
        if delve == len(story.delves):  # only its keeper's end clears the last
            return
        game.say(story.every_delve[delve - 1].cleared, "story")
        if delve > len(story.delves):
            self.progress.sides_cleared.append(delve)
            return
        self.progress.cleared = delve
        if story.river_clears:
            assert isinstance(river, EndlessStage)
            self.riverside.clear_below(delve - 1)
            river.revise(partial(rinse, self.riverside, story.scenery, river.tiles))

    def destinations(self) -> list[Destination]:
        """The places that can be travelled to: the next delve first."""
        riverside, cleared, delves = self.riverside, self.progress.cleared, self.story.every_delve
        known = (cleared + 1, *self.progress.heard, *range(cleared, 0, -1))
        return [
            *(Destination(the(delves[delve - 1].title), riverside.mouth(delve - 1)) for delve in known),
            Destination(riverside.village, riverside.home),
            Destination("the jetty", riverside.harbour),
        ]

    def travel(self, game: Game, goal: Cell) -> None:
        if game.stage.info.key != RIVER:
            raise Refusal("You can travel only from the riverside.")
        if not (place := next((place for place in self.destinations() if place.cell == goal), None)):
            raise Refusal("You know no way there.")
        progress, halt = self.progress, None
        if self.story.wayside and progress.halts <= progress.cleared and place == self.destinations()[0]:
            halt = halt_on_the_way(game, self.riverside, goal, self.story.wayside)
        travel_to(game, self.riverside, halt or place)
        if halt:
            progress.halts = progress.cleared + 1
            game.say(f"Walk up to see what is on offer, or travel on to {place.name}.")

    def on_turn(self, game: Game) -> None:
        if game.stage.info.key == RIVER:
            self._hear_of_side_delves(game)
        else:
            settle_rite(game)

    def _hear_of_side_delves(self, game: Game) -> None:
        """From a gossip close by, or by coming on its mouth."""
        story, progress, here = self.story, self.progress, game.player.cell
        for number, side in enumerate(story.side_delves, len(story.delves) + 1):
            if number in progress.heard:
                continue
            gossips = (
                actor
                for actor in game.view.actors
                if actor.kind.name in story.gossips and gap(actor.cell, here) <= _EARSHOT
                if actor.identity.uid not in progress.tellers
            )
            if teller := next(gossips, None):
                progress.tellers.append(teller.identity.uid)
                game.say(f'The {teller.kind.title}: "{side.rumour}"', "story")
            elif gap(self.riverside.mouth(number - 1), here) <= _EARSHOT:
                game.say(f'Words are scratched by the stairs: "{side.rumour}"', "story")
            else:
                continue
            progress.heard.append(number)
            game.say(f"The {side.title} is now on your world map.", "good")

    def _next_title(self) -> str:
        return self.story.delves[self.progress.cleared].title

    def _is_final_floor(self, game: Game) -> bool:
        return game.stage.info.key == f"{len(self.story.delves)}.{len(self.story.delves[-1].floors)}"

    def objective(self, game: Game) -> Objective:
        stage = game.stage
        if stage.info.key == RIVER:
            return Objective(
                f"Go upstream to {the(self._next_title())}", self.riverside.mouth(self.progress.cleared)
            )
        keeper, tasks = keeper_of(stage), tuple(task for task in tasks_of(stage) if task.seen)
        if stage.info.key != ISLAND and not self._is_final_floor(game):
            if keeper and fittings_of(stage) and (tasks or keeper.sighting.seen):
                return Objective(both_ways(keeper, stage, "Slay"), None, tasks)
            last = self._is_last_floor(*self._position(game))
            return Objective("Find the stairs out" if last else "Find the stairs down", None)
        if keeper:
            verb = "Row home, or hunt" if stage.info.key == ISLAND else "Destroy"
            return Objective(both_ways(keeper, stage, verb), keeper.cell, tasks)
        return Objective("Go back the way you came", stage.info.start)

    def on_event(self, game: Game, event: Event) -> None:
        if not isinstance(event, Died | Yielded) or game.ending:
            return
        if isinstance(event, Died) and event.actor is game.player:
            game.ending = Ending("died", f"Killed by {event.cause}: {game.stage.info.title}.")
            game.say(f"You are killed by {event.cause}.", "bad")
        elif event.actor.identity.group == KEEPER and self._is_final_floor(game):
            game.ending = Ending("won", self.story.victory)


def _reward_evasion(game: Game) -> None:
    """On first going down from a floor, for each monster seen that never gave chase, or was shaken off."""
    actors, rules = game.stage.entities.actors_in(game.stage.bounds), game.rules
    seen = [actor for actor in actors if actor.hostile and actor.sighting.seen]
    evaded = [actor for actor in seen if not actor.mind.hunts]
    lost = [actor for actor in seen if actor.mind.hunts and actor.mind.state != "hunting"]
    for foes, share, deed in (
        (evaded, rules.evasion_share, "slipped past {} unnoticed"),
        ([actor for actor in lost if not actor.identity.generation], rules.escape_share, "shaken off {}"),
    ):
        if worth := round(share * sum(actor.creature.experience for actor in foes)):
            game.say(f"You have {deed.format(a('foe', len(foes)))}, for {worth} experience.", "good")
            gain_experience(game, worth)
