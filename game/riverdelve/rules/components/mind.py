"""What a creature can sense, how it is inclined to behave, and what it is thinking now."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import EntityName, Share, naming
from levelgen.geometry import DIRECTIONS, Cell
from riverdelve.rules.components.creature import Body
from riverdelve.rules.data.blueprint import Birth, State
from riverdelve.rules.data.values import Amount, Awareness, Bonus, Count, Reach, Tally

UnitStep = Literal[-1, 0, 1]


class Senses(Entry, frozen=True, kw_only=True):
    sight: Annotated[Reach, Meta(description="how far off it notices someone who is lit")] = 10
    dark_sight: Annotated[Reach, Meta(description="how far it sees without light")] = 2
    arc: Annotated[int, Meta(ge=10, le=360, description="the width of its cone of sight, in degrees")] = 120
    hearing: Annotated[Bonus, Meta(description="added to how far off it hears")] = 0
    scent: Annotated[Reach, Meta(description="how far off it smells someone who is not in water")] = 0


class Roaming(Entry, frozen=True, kw_only=True):
    """Where the adventure places an entity that its floors do not name."""

    depths: Annotated[tuple[Amount, Amount], Meta(description="the first and the last")]
    packs: Annotated[Count, Meta(description="on each of those floors")] = 1

    def __post_init__(self) -> None:
        if self.depths[0] > self.depths[1]:
            raise ValueError(f"depths gives the shallowest and then the deepest, not {list(self.depths)}")


class Conduct(Entry, frozen=True, kw_only=True):
    behaviour: Annotated[
        str, naming("behaviour"), Meta(title="the entry of behaviours.toml whose fields it starts from")
    ] = ""
    peaceful: bool = False
    asleep: Annotated[Share, Meta(description="the chance that it starts asleep")] = 0.5
    routine: Annotated[
        Literal["wander", "patrol", "guard"], Meta(description="what it does while it is unaware")
    ] = "wander"
    lurks: Annotated[bool, Meta(description="lies unseen but in bright light, and pounces")] = False
    rouses_pack: Annotated[bool, Meta(description="when it starts to hunt, so does its whole group")] = False
    tends_torches: Annotated[bool, Meta(description="lights those that it finds cold")] = False
    pack: Annotated[
        tuple[Count, Count], Meta(description="the fewest and most that the adventure groups")
    ] = (1, 1)
    roams: Roaming | None = None
    summons: Annotated[EntityName, Meta(title="what a spawn effect of its own makes, if that names none")] = (
        ""
    )
    says: list[str] = []

    def __post_init__(self) -> None:
        if self.pack[0] > self.pack[1]:
            raise ValueError(f"pack gives the fewest and then the most, not {list(self.pack)}")


class Mind(State):
    state: Awareness
    goal: Cell  # where it last saw or heard its prey, or is wandering to
    home: Cell
    facing: tuple[UnitStep, UnitStep] = (0, 1)
    alarm: Annotated[int, Meta(ge=0, le=100)] = 0
    patience: int = 0  # turns left before it gives up
    route: list[Cell] = []  # the rest of the way to its goal, last step first
    hunts: Tally = 0  # how often it has started one

    @classmethod
    def at_birth(cls, birth: Birth) -> Self | None:
        if not birth.kind[Body].health:
            return None
        conduct, rng = birth.kind[Conduct], birth.rng
        state: Awareness = "lurking"
        if not conduct.lurks:
            state = "asleep" if not conduct.peaceful and rng.chance(conduct.asleep) else "unaware"
        return cls(state, birth.cell, birth.cell, rng.choice(DIRECTIONS))  # type: ignore[arg-type]
