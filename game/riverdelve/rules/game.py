"""The state of one game, and what its mode decides."""

from abc import ABC, abstractmethod
from typing import Literal

from msgspec import Struct

from levelgen.geometry import Cell, Rect
from levelgen.seeds import Rng, Seed
from riverdelve.rules.components.creature import Growth
from riverdelve.rules.components.items import Item, is_item
from riverdelve.rules.components.land import Encounter
from riverdelve.rules.components.light import Lantern
from riverdelve.rules.components.trap import Concealed
from riverdelve.rules.conditions import refresh_modifiers
from riverdelve.rules.data.blueprint import PLAYER
from riverdelve.rules.data.perk import Start
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import Tone, spoken
from riverdelve.rules.events import Arrived, Event, Spotted, Told
from riverdelve.rules.log import Message, add_message
from riverdelve.rules.narration import narrate
from riverdelve.rules.world.entity import Actor, Entity
from riverdelve.rules.world.perks import gather_perks
from riverdelve.rules.world.stage import TILES, Stage
from riverdelve.rules.world.vision import SightRules, Vision

_FINDS_HIDDEN_WITHIN = 3


class Refusal(Exception):
    """An action that cannot be done. It takes no time, and its message is for the player."""


class Ending(Struct):
    outcome: Literal["won", "died"]
    cause: str


class Game:
    """Call `begin` for a new game; a save sets the fields itself and calls `resume`."""

    stage: Stage
    player: Actor
    growth: Growth
    lantern: Lantern
    view: Vision

    def __init__(self, book: Rulebook, seed: Seed, mode: "GameMode", sight: SightRules) -> None:
        self.book = book
        self.rules = book.rules
        self.seed = seed
        self.mode = mode
        self.sight = sight
        self.rng = Rng(seed, "play")
        self.turn = 0
        self.log: list[Message] = []
        self.stages: dict[str, Stage] = {}
        self.ending: Ending | None = None
        #: All that has happened since the player's last action began.
        self.events: list[Event] = []
        #: Steps are too many for events. For each creature that has taken one since: where the last began.
        self.stepped_from: dict[Actor, Cell] = {}
        #: Where the player heard something unseen in the last turn.
        self.sounds: list[Cell] = []
        #: The door that the player is looking through.
        self.peephole: Cell | None = None
        #: How many effects have been applied in this turn, and how deeply they are nested now.
        self.effects_applied = self.effect_depth = 0

    def begin(self, stage: Stage, at: Cell | None = None, start: Start | None = None) -> None:
        self.stages[stage.info.key] = stage
        x, y = clear_landing(stage, at or stage.info.start)
        player = stage.entities.spawn(PLAYER, x, y, stage.height(x, y))
        assert isinstance(player, Actor)
        stage.entities.attach(player, Growth())
        if start:
            player.health.now = player.health.full = max(player.health.full + start.health, 1)
            player[Growth].talents += start.talents
            for name in start.carries:
                kind = self.book.blueprints[name]
                if gear := kind[Item].gear:  # a start's own gear is worn in place of the usual
                    player.pack.equipped.pop(gear.slot, None)
                player.pack.outfit(kind, wear=True)
            gather_perks(self.book, player)
        self.resume(stage, (x, y))

    def resume(self, stage: Stage, player_at: Cell) -> None:
        self.stage = stage
        self.player = stage.entities.actor_at[player_at]
        self.growth, self.lantern = self.player[Growth], self.player[Lantern]
        self.look_around()

    def enter(self, stage: Stage, at: Cell) -> None:
        """Take the player to another stage, or to a far part of this one."""
        components = self.stage.entities.remove(self.player)
        self.stages[stage.info.key] = self.stage = stage
        self.player.identity.uid = 0
        stage.entities.adopt(self.player, components, clear_landing(stage, at))
        self.emit(Arrived())
        self.look_around()

    def refresh_view(self) -> None:
        """After a change that the rest of this turn must see, such as a light going out."""
        self.stage.centre_on(*self.player.cell)
        self.view = Vision(self.stage, self.player, self.sight, self.peephole)

    def look_around(self) -> None:
        """Work out afresh what the player sees, and remember it."""
        player = self.player
        player.mods = player.steady
        self.refresh_view()
        for actor in self.view.actors:  # a save does not keep modifiers, so none may be left stale
            if actor.conditional and actor is not player:
                refresh_modifiers(self.view, actor)
        refresh_modifiers(self.view, player)
        if player.mods is not player.steady:
            self.refresh_view()
        self.view.remember()
        for prop in self.stage.entities.props_in(self.view.area):
            if not prop.sighting.seen and self._makes_out(prop):
                self.spot(prop)

    def _makes_out(self, prop: Entity) -> bool:
        view, (x, y) = self.view, prop.cell
        return view.sees(x, y) and (
            not prop.kind[Concealed].hidden
            or (view.is_lit(x, y) and max(abs(x - view.x), abs(y - view.y)) <= _FINDS_HIDDEN_WITHIN)
        )

    def spot(self, prop: Entity) -> None:
        prop.sighting.seen = True
        if is_item(prop.kind) or prop.kind[Concealed].hidden or prop.kind[Encounter].offers:
            self.emit(Spotted(prop))

    def emit(self, event: Event) -> None:
        self.events.append(event)
        if words := narrate(event, self.view):
            add_message(self.log, Message(*words, self.turn))
        self.mode.on_event(self, event)

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.emit(Told(text, tone))


class GameMode(ABC):
    """What the workshop and the adventure each decide for themselves."""

    burns_oil = True
    floors_show_their_seeds = False

    @abstractmethod
    def take_stairs(self, game: Game, *, down: bool) -> None:
        """Move the player, who is on stairs, or raise a Refusal."""

    @abstractmethod
    def floor_below(self, game: Game) -> Stage:
        """Where a chasm leads."""

    @abstractmethod
    def on_event(self, game: Game, event: Event) -> None:
        """It must at least deal with the player's death."""

    def delves_cleared(self) -> int:
        return 0

    def on_turn(self, game: Game) -> None:  # noqa: B027 (a mode may have nothing to do)
        """After the player has acted, and before the monsters do."""

    def travel(self, game: Game, goal: Cell) -> None:
        """Take the player to a known place, or raise a Refusal."""
        raise Refusal("There is no trail to follow here.")

    def can_fall(self, game: Game) -> bool:
        return True


def clear_landing(stage: Stage, at: Cell) -> Cell:
    """`at`, or the nearest walkable cell if that is taken or cannot be stood on."""
    stage.centre_on(*at)
    for reach in (0, 1, 2, 4, 8, 16, 64, max(stage.bounds.width, stage.bounds.height)):
        area = stage.ready(Rect(*at, 1, 1).grown(reach))
        rows, columns = stage.tiles.column("walkable")[stage.window(TILES, area)].nonzero()
        cells = zip((columns + area.x).tolist(), (rows + area.y).tolist(), strict=True)
        if free := [cell for cell in cells if cell not in stage.entities.actor_at]:
            return min(free, key=lambda cell: (cell[0] - at[0]) ** 2 + (cell[1] - at[1]) ** 2)
    ground = spoken(stage.tile(*area.centre).name)
    raise ValueError(f"{stage.info.recipe}: there is nowhere to stand near {at[0]},{at[1]}, only {ground}")
