"""The kinds of value that the game's data files share."""

from typing import Annotated, Literal

from msgspec import Meta

from levelgen.data.values import naming

#: The time that most actions take.
TURN = 100

Amount = Annotated[int, Meta(ge=0, le=10_000)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Reach = Annotated[int, Meta(ge=0, le=30)]
Count = Annotated[int, Meta(ge=1, le=50)]
StatusName = Annotated[str, naming("status")]
TalentName = Annotated[str, naming("talent")]
Slot = Literal["weapon", "armour", "charm"]
Gait = Literal["walk", "swim", "fly", "sail"]
Awareness = Literal["asleep", "unaware", "suspicious", "searching", "hunting", "fleeing", "lurking"]
Tone = Literal["plain", "good", "bad", "story"]

# These bounds are far beyond play, and are there for reading saves.
Tally = Annotated[int, Meta(ge=0, le=10**9)]
Positive = Annotated[int, Meta(ge=1, le=10**9)]


def spoken(name: str) -> str:
    return name.replace("_", " ")


def a(noun: str, count: int = 1) -> str:
    if count > 1:
        return f"{count} {noun}s"
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def the(title: str) -> str:
    """A title that brings its own article keeps it."""
    return title if title.lower().startswith("the ") else f"the {title}"


def turns_of(count: int) -> str:
    return f"{count} turn{'s' * (count != 1)}"
