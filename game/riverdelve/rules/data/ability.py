"""Something that a creature can choose to do, and the rule for when a monster does it."""

from typing import Annotated, Literal

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import Share
from riverdelve.rules.data.condition import Condition, condition_field
from riverdelve.rules.data.effect import Effect, describe_all
from riverdelve.rules.data.values import TURN, Amount, spoken, turns_of
from riverdelve.rules.data.voice import NEUTRAL, YOU, Voice

Tactic = Literal["attack", "approach", "retreat", "keep_away", "flee", "stray", "wait"]
MAX_RANGE = 60
Distance = Annotated[int, Meta(ge=1, le=MAX_RANGE)]


class Ability(Entry, frozen=True, kw_only=True):
    """A monster with its foe in sight uses the first that it can. If there is none, it attacks."""

    name: str = ""
    effects: list[Effect] = []
    tactics: Annotated[
        list[Tactic], Meta(description="in place of effects: a monster takes the first that is possible")
    ] = []
    aim: Annotated[
        Literal["foe", "self", "ally"], Meta(description="a monster's ally is the nearest that `if` fits")
    ] = "foe"
    range: Annotated[Distance, Meta(description="the farthest that the foe or the ally may be")] = MAX_RANGE
    min_range: Distance = 1
    direct: Annotated[bool, Meta(description="needs only sight, not a clear line for a missile")] = False
    condition: Condition = condition_field()
    chance: Annotated[Share, Meta(description="that a monster uses it when it could")] = 1
    cooldown: Annotated[
        Amount, Meta(description="turns before it can be used again; a monster counts only turns of a fight")
    ] = 0
    meanwhile: Annotated[list[Tactic], Meta(description="a monster's tactics during the cooldown")] = []
    beat: Annotated[
        tuple[Amount, Amount] | None,
        Meta(description="[4, 14]: only on the 4th of every 14 turns of a fight"),
    ] = None
    warning: Annotated[
        str, Meta(description="a monster says this and marks the ground, and acts in its next turn")
    ] = ""
    says: Annotated[str, Meta(description='shown after the name of a monster that uses it: "spits"')] = ""
    time: Annotated[int, Meta(ge=0, le=1000, description="100 is a turn; after 0, a monster acts again")] = (
        TURN
    )
    oil: Annotated[Amount, Meta(description="lantern oil that it costs")] = 0
    spends: Annotated[bool, Meta(description="each use takes one of the item that gives it")] = False

    def __post_init__(self) -> None:
        if bool(self.effects) == bool(self.tactics):
            raise ValueError("an ability needs effects or tactics, and not both")
        if self.effects and not self.name.strip():
            raise ValueError("an ability with effects needs a name")
        if self.tactics and (self.cooldown or self.warning):
            raise ValueError("a cooldown or a warning needs effects, not tactics")
        if self.min_range > self.range:
            raise ValueError(f"min_range {self.min_range} is beyond range {self.range}")
        if self.beat and not self.beat[0] < self.beat[1]:
            raise ValueError(f"the beat {self.beat[0]} never comes in a round of {self.beat[1]}")
        if not self.chance:
            raise ValueError("with a chance of 0 it is never used")

    @property
    def title(self) -> str:
        return spoken(self.name)

    def aimed(self, voice: Voice) -> Voice:
        """The voice, with the word for whom this is aimed at."""
        aim = {"foe": voice.foe, "self": voice.user, "ally": "the ally"}[self.aim]
        return voice._replace(target=aim, other=aim)

    def describe(self, voice: Voice = NEUTRAL) -> str:
        voice = self.aimed(voice)
        notes = [
            *[f"range {self.range}"] * (self.aim != "self" and self.range < MAX_RANGE),
            *[f"every {turns_of(self.cooldown)}"] * (self.cooldown > 1),
            *[f"{self.oil} oil"] * bool(self.oil),
            *["with a turn's warning"] * bool(self.warning and voice.user != YOU),
            *[f"if {self.condition.describe(voice)}"] * bool(self.condition),
        ]
        return f"{self.title}{_bracketed(notes)}: {describe_all(self.effects, voice)}"


def _bracketed(notes: list[str]) -> str:
    return f" ({', '.join(notes)})" if notes else ""
