"""What gear, statuses, talents and a creature's own nature add to it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from levelgen.data.schema import Entry
from riverdelve.rules.data.condition import Condition, condition_field
from riverdelve.rules.data.values import Bonus, Slot, spoken
from riverdelve.rules.data.voice import NEUTRAL, YOU, Voice

Percent = Annotated[int, Meta(ge=-100, le=400)]


class Modifiers(Entry, frozen=True, kw_only=True):
    """Numbers from every source add up, and a flag holds if any source sets it."""

    condition: Condition = condition_field()
    attack: Bonus = 0
    defence: Bonus = 0
    sneak: Annotated[Bonus, Meta(description="added to the damage multiplier against the unaware")] = 0
    resist: Annotated[Bonus, Meta(description="blows taken are divided by one more than this")] = 0
    reach: Annotated[Bonus, Meta(description="a step towards a foe this much farther off is a blow")] = 0
    throwing: Annotated[Bonus, Meta(description="added to the range of a throw")] = 0
    noise: Annotated[Bonus, Meta(description="added to the loudness of steps and blows")] = 0
    glare: Annotated[Percent, Meta(description="percent added to how fast a watcher notices")] = 0
    dark_sight: Bonus = 0
    hearing: Annotated[Bonus, Meta(description="added to how far off it hears")] = 0
    lantern: Annotated[Bonus, Meta(description="added to the lantern's radius")] = 0
    oil_use: Annotated[Percent, Meta(description="percent added to the oil that the lantern burns")] = 0
    mending: Annotated[Percent, Meta(description="percent added to how fast wounds heal")] = 0
    haste: Annotated[Percent, Meta(description="percent added to its speed")] = 0
    delay: Annotated[Bonus, Meta(description="tenths of a turn added to each attack")] = 0
    step_delay: Annotated[Bonus, Meta(description="tenths of a turn added to each step")] = 0
    pierce: Annotated[bool, Meta(description="also hits whatever is behind the target")] = False
    knockback: Annotated[bool, Meta(description="blows knock the target back")] = False
    dark_healing: Annotated[bool, Meta(description="wounds heal without light")] = False
    no_healing: Annotated[bool, Meta(description="wounds do not heal")] = False
    steady_flame: Annotated[bool, Meta(description="nothing can snuff the lantern")] = False
    no_flame: Annotated[bool, Meta(description="the lantern cannot be lit")] = False
    unseen: Annotated[bool, Meta(description="seen only from the next cell")] = False
    scentless: Annotated[bool, Meta(description="cannot be tracked by scent")] = False
    light_step: Annotated[bool, Meta(description="leaves cover standing")] = False
    swims: Annotated[bool, Meta(description="crosses water at full speed, with a lit lantern")] = False
    flies: Annotated[bool, Meta(description="passes over water, drops and traps")] = False
    helpless: Annotated[bool, Meta(description="cannot act")] = False
    rooted: Annotated[bool, Meta(description="cannot step")] = False
    confused: Annotated[bool, Meta(description="half of its steps go astray")] = False
    afraid: Annotated[bool, Meta(description="a monster runs from its foe")] = False
    blind: Annotated[bool, Meta(description="sees only the next cell")] = False

    def describe(self, voice: Voice = NEUTRAL) -> str:
        """As they bear on the voice's user. Empty if they do nothing to it."""
        flags = _FLAG_WORDS | (_OF_THE_PLAYER if voice.user == YOU else _OF_A_MONSTER)
        parts = [
            flags[name] if value is True else f"{spoken(name)} {value:+}{'%' * (name in _PERCENTS)}"
            for name in _FIELDS
            if (value := getattr(self, name))
        ]
        text = ", ".join(filter(None, parts))
        if text and self.condition:
            return f"while {self.condition.describe(voice.at(voice.user))}: {text}"
        return text


class Gear(Modifiers, frozen=True, kw_only=True):
    """What an item adds while it is equipped."""

    slot: Slot


NO_MODIFIERS = Modifiers()
_FIELDS = [name for name in asdict(NO_MODIFIERS) if name != "condition"]
_TYPES = Modifiers.__annotations__
_PERCENTS = {name for name in _FIELDS if _TYPES[name].__metadata__[0] == Percent.__metadata__[0]}  # type: ignore[attr-defined]
_FLAG_WORDS = {name: _TYPES[name].__metadata__[-1].description for name in _FIELDS}
#: Where a field's description is written for modders, or does not suit its bearer.
_OF_A_MONSTER = {"afraid": "runs away"}
_OF_THE_PLAYER = {
    "afraid": "",
    "pierce": "blows also hit whatever is behind the target",
    "light_step": "you leave cover standing",
    "swims": "you cross water at full speed, with a lit lantern",
    "flies": "you pass over water, drops and traps",
    "confused": "half of your steps go astray",
    "blind": "you see only the next cell",
}


def total(parts: Sequence[Modifiers]) -> Modifiers:
    if len(parts) < 2:
        return parts[0] if parts else NO_MODIFIERS
    sums = {name: sum(getattr(part, name) for part in parts) for name in _FIELDS}
    return Modifiers(**{name: type(getattr(NO_MODIFIERS, name))(value) for name, value in sums.items()})
