"""The entries of entities.toml: what each kind of creature, item and fixture is."""

from typing import Annotated, Literal

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import Colour, EntityName, Glyph, Share, default
from levelgen.tiles.tile import SheetIndex

PLAYER = "player"

Amount = Annotated[int, Meta(ge=0, le=10_000)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Reach = Annotated[int, Meta(ge=0, le=30)]
Count = Annotated[int, Meta(ge=1, le=50)]
Slot = Literal["weapon", "armour", "charm"]
Gait = Literal["walk", "swim", "fly", "sail"]
Behaviour = Literal[
    "peaceful", "brute", "erratic", "pack", "archer", "ambusher", "thief", "snuffer", "overlord"
]


class Effect(Entry, frozen=True, kw_only=True):
    """What an item does where it is used, or where it lands. Durations are in turns."""

    heal: Amount = 0
    max_health: Amount = 0
    attack: Amount = 0
    oil: Amount = 0
    haste: Amount = 0
    blink: Annotated[bool, Meta(description="jump to a far part of the level")] = False
    reveal: Annotated[bool, Meta(description="map the level")] = False
    damage: Amount = 0
    sleep: Amount = 0
    cloud: Literal["smoke", "fire", "flare"] | None = None
    turns: Annotated[Amount, Meta(description="how long the cloud lasts")] = 10
    radius: Annotated[int, Meta(ge=0, le=8)] = 0
    reusable: Annotated[bool, Meta(description="a thrown item that can be picked up again")] = False


class Gear(Entry, frozen=True, kw_only=True):
    """What an item adds while it is equipped."""

    slot: Slot
    attack: Bonus = 0
    defence: Bonus = 0
    sneak: Annotated[Bonus, Meta(description="added to the damage multiplier against the unaware")] = 0
    noise: Annotated[Bonus, Meta(description="added to the distance at which monsters notice you")] = 0
    dark_sight: Bonus = 0
    lantern: Annotated[Reach, Meta(description="added to the lantern's radius")] = 0
    delay: Annotated[Reach, Meta(description="tenths of a turn added to each attack")] = 0
    pierce: Annotated[bool, Meta(description="also hits whatever is behind the target")] = False
    knockback: bool = False
    dark_healing: Annotated[bool, Meta(description="wounds heal without light")] = False
    steady_flame: Annotated[bool, Meta(description="nothing can snuff the lantern")] = False


class Blueprint(Entry, frozen=True, kw_only=True):
    """A creature if it has health; an item if it has gear, use or thrown; otherwise a fixture."""

    name: str = ""
    description: str = ""
    glyph: Glyph = default(Glyph, "?")
    fg: Colour = default(Colour, "#fff")
    sprite: tuple[SheetIndex, SheetIndex] | None = None
    light: Colour = default(Colour, "#000")
    light_radius: Annotated[float, Meta(ge=0, le=30)] = 0
    one_of: Annotated[
        dict[EntityName, Annotated[float, Meta(gt=0, le=1e6)]],
        Meta(description="makes this a random pick from other entities, by weight"),
    ] = {}
    depth: Annotated[Amount, Meta(description="the shallowest floor on which a random pick gives it")] = 0

    health: Amount = 0
    attack: Amount = 0
    defence: Amount = 0
    speed: Annotated[int, Meta(ge=10, le=400, description="100 is one action a turn")] = 100
    behaviour: Behaviour = "brute"
    gait: Gait = "walk"
    sight: Annotated[Reach, Meta(description="how far off it notices someone who is lit")] = 10
    dark_sight: Annotated[Reach, Meta(description="how far it sees without light")] = 2
    asleep: Annotated[Share, Meta(description="the chance that it starts asleep")] = 0.5
    experience: Amount = 0
    pack: Annotated[
        tuple[Count, Count], Meta(description="the fewest and most that the adventure groups")
    ] = (1, 1)
    poison: Annotated[Amount, Meta(description="turns of poison that its hit causes")] = 0
    knockback: bool = False
    fireproof: bool = False
    summons: EntityName = ""
    carries: Annotated[
        list[EntityName], Meta(description="dropped when it dies; the player starts with them")
    ] = []
    says: list[str] = []

    gear: Gear | None = None
    use: Effect | None = None
    thrown: Effect | None = None
    count: Annotated[Count, Meta(description="how many are found together")] = 1

    def __post_init__(self) -> None:
        if self.pack[0] > self.pack[1]:
            raise ValueError(f"pack gives the fewest and then the most, not {list(self.pack)}")
        if self.name == PLAYER and (not self.health or self.one_of):
            raise ValueError("the player needs health above 0, and cannot be a random pick")
        if self.health and self.is_item:
            raise ValueError("an entity is a creature (health) or an item (gear, use, thrown), not both")

    @property
    def title(self) -> str:
        return self.name.replace("_", " ")

    @property
    def is_item(self) -> bool:
        return bool(self.gear or self.use or self.thrown)

    @property
    def hostile(self) -> bool:
        return self.behaviour != "peaceful"
