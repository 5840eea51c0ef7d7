"""What happened, as typed values. The log, the animations, the quest and the interrupts all read these.

`Game.emit` keeps them in order, which esper's own handlers, a set of weak references, would not.
"""

from msgspec import Struct

from levelgen.geometry import Cell
from riverdelve.rules.data.ability import Ability
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.perk import Status, Talent
from riverdelve.rules.data.values import Awareness, Tone
from riverdelve.rules.world.entity import Actor, Entity


class Event(Struct, frozen=True):
    pass


class Told(Event, frozen=True):
    """Words for the player that change nothing: the story, a reply, or why an action was refused."""

    text: str
    tone: Tone


class Cue(Event, frozen=True):
    """Words that a data file gives for something that the player notices."""

    text: str
    tone: Tone


class Arrived(Event, frozen=True):
    """The player is on another stage, or in a far part of this one."""


class Shoved(Event, frozen=True):
    actor: Actor


class Fell(Event, frozen=True):
    actor: Actor


class Struck(Event, frozen=True):
    attacker: Actor
    target: Actor
    damage: int
    verb: str
    sneak: bool
    resisted: bool


class Hurt(Event, frozen=True):
    """By anything but a blow."""

    actor: Actor
    damage: int
    cause: str
    lingering: bool  # by one of its own statuses


class Died(Event, frozen=True):
    actor: Actor
    cause: str


class StatusGained(Event, frozen=True):
    actor: Actor
    status: Status


class StatusEnded(Event, frozen=True):
    actor: Actor
    status: Status


class Roused(Event, frozen=True):
    """A monster that the player sees has become more aware."""

    actor: Actor
    before: Awareness
    after: Awareness


class Spotted(Event, frozen=True):
    """An item or a hidden thing, seen for the first time."""

    entity: Entity


class Spawned(Event, frozen=True):
    entity: Entity
    source: Entity | None


class Took(Event, frozen=True):
    actor: Actor
    kind: Blueprint
    count: int


class Dropped(Event, frozen=True):
    actor: Actor
    kind: Blueprint


class Lost(Event, frozen=True):
    """An item had nowhere to land."""

    kind: Blueprint
    cell: Cell


class Stolen(Event, frozen=True):
    thief: Actor
    victim: Actor
    kind: Blueprint


class Equipped(Event, frozen=True):
    actor: Actor
    kind: Blueprint
    worn: bool


class Used(Event, frozen=True):
    actor: Actor
    kind: Blueprint


class Threw(Event, frozen=True):
    actor: Actor
    kind: Blueprint
    path: list[Cell]


class Invoked(Event, frozen=True):
    actor: Actor
    ability: Ability
    path: list[Cell]


class Warned(Event, frozen=True):
    """A monster will use this ability in its next turn."""

    actor: Actor
    ability: Ability


class Swept(Event, frozen=True):
    """An effect covered an area."""

    cells: list[Cell]


class LanternChanged(Event, frozen=True):
    actor: Actor
    lit: bool
    cause: str  # what put it out; empty if its bearer chose


class OilLow(Event, frozen=True):
    pass


class TorchChanged(Event, frozen=True):
    cell: Cell
    lit: bool
    by: Entity | None


class Sounded(Event, frozen=True):
    cell: Cell
    loudness: int
    source: Entity | None


class Heard(Event, frozen=True):
    """The player hears a sound from a place out of sight."""

    cell: Cell


class LevelGained(Event, frozen=True):
    level: int


class Learnt(Event, frozen=True):
    talent: Talent
