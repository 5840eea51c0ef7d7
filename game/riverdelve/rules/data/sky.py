"""The parts of a day, as rules.toml gives them."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import Colour


class Hour(Entry, frozen=True, kw_only=True):
    """One part of the day, under the adventure's open sky."""

    name: Annotated[str, Meta(min_length=1, max_length=12)]
    turns: Annotated[int, Meta(ge=1, le=100_000)]
    light: Colour
    fades: Annotated[bool, Meta(description="its light turns, little by little, into that of the next")] = (
        False
    )
    says: Annotated[str, Meta(description="in the log, as it begins")] = ""


def hour_at(day: Sequence[Hour], clock: int) -> tuple[int, int]:
    """Which part of the day it is, and how many of its turns have gone."""
    index, gone = 0, clock % sum(hour.turns for hour in day)
    while gone >= day[index].turns:
        index, gone = index + 1, gone - day[index].turns
    return index, gone


def light_at(day: Sequence[Hour], clock: int) -> Colour:
    index, gone = hour_at(day, clock)
    hour, following = day[index], day[(index + 1) % len(day)]
    if not hour.fades:
        return hour.light
    pairs = zip(hour.light, following.light, strict=True)
    return Colour(tuple(old + (new - old) * gone // hour.turns for old, new in pairs))
