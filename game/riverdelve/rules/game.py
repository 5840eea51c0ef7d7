"""The state of one game, in the workshop or on the adventure."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from levelgen.geometry import Cell, Rect
from levelgen.seeds import Rng, Seed
from riverdelve.rules.blueprints import PLAYER
from riverdelve.rules.components import Actor, Frozen, Hero
from riverdelve.rules.log import Message, Tone, a, add_message
from riverdelve.rules.rulebook import Rulebook
from riverdelve.rules.sight import LIT, SightRules, Surroundings
from riverdelve.rules.world.stage import TILES, Stage

if TYPE_CHECKING:
    from riverdelve.rules.routes.route import Route


class Ending(Struct):
    outcome: Literal["won", "died"]
    cause: str


class Game:
    """Call `begin` for a new game; a save sets the fields itself and calls `resume`."""

    stage: Stage
    player: Actor
    hero: Hero
    view: Surroundings

    def __init__(self, book: Rulebook, seed: Seed, route: "Route", sight: SightRules) -> None:
        self.book = book
        self.seed = seed
        self.route = route
        self.sight = sight
        self.rng = Rng(seed, "play")
        self.turn = 0
        self.log: list[Message] = []
        self.stages: dict[str, Stage] = {}
        self.ending: Ending | None = None

    def begin(self, stage: Stage, at: Cell | None = None) -> None:
        self.stages[stage.info.key] = stage
        x, y = _clear_landing(stage, at or stage.info.start)
        stage.entities.spawn(PLAYER, x, y, stage.height(x, y))
        self.resume(stage, (x, y))
        for name in self.player.fighter.items:
            if gear := self.book.blueprints[name].gear:
                self.hero.equipped.setdefault(gear.slot, name)

    def resume(self, stage: Stage, player_at: Cell) -> None:
        self.stage = stage
        self.player = stage.entities.actor_at[player_at]
        hero = stage.entities.freeze(self.player).hero
        assert hero
        self.hero = hero
        self.look_around()

    def enter(self, stage: Stage, at: Cell) -> None:
        """Take the player to another stage, or to a far part of this one."""
        traveller: Frozen = self.stage.entities.freeze(self.player)
        self.stage.entities.remove(self.player)
        self.stages[stage.info.key] = stage
        traveller.body.x, traveller.body.y = landing = _clear_landing(stage, at)
        traveller.body.uid = 0
        stage.entities.thaw(traveller)
        self.resume(stage, landing)

    def look_around(self) -> None:
        """Work out afresh what the player sees, and remember it."""
        self.stage.centre_on(*self.player.cell)
        self.view = Surroundings(self)
        self.view.remember()
        for prop in self.stage.entities.props_in(self.view.area):
            if not prop.body.seen and self.view.sees(*prop.cell):
                prop.body.seen = True
                if prop.kind.is_item:
                    self.say(f"You see {a(prop.kind.title, prop.body.count)}.")

    def say(self, text: str, tone: Tone = "plain") -> None:
        add_message(self.log, Message(text, tone, self.turn))

    def bonus(self, field: str) -> Any:
        """The sum of one field of all the player's gear."""
        gear = (self.book.blueprints[name].gear for name in self.hero.equipped.values())
        return sum(getattr(piece, field) for piece in gear if piece)

    @property
    def lantern_radius(self) -> float:
        return float(self.sight.lantern_radius + self.bonus("lantern"))

    @property
    def in_daylight(self) -> bool:
        return max(self.stage.info.ambient) > 3 * LIT * 255


def _clear_landing(stage: Stage, at: Cell) -> Cell:
    """`at`, or the nearest walkable cell if that is taken or cannot be stood on."""
    stage.centre_on(*at)
    for reach in (0, 1, 2, 4, 8, 16, 64, max(stage.bounds.width, stage.bounds.height)):
        area = stage.ready(Rect(*at, 1, 1).grown(reach))
        rows, columns = stage.tiles.column("walkable")[stage.window(TILES, area)].nonzero()
        cells = zip((columns + area.x).tolist(), (rows + area.y).tolist(), strict=True)
        if free := [cell for cell in cells if cell not in stage.entities.actor_at]:
            return min(free, key=lambda cell: (cell[0] - at[0]) ** 2 + (cell[1] - at[1]) ** 2)
    raise ValueError(f"{stage.info.recipe}: there is nowhere to stand")
