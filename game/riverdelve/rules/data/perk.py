"""Triggers, modifiers and abilities: written the same way on an entity, a status or a talent."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import Colour, EntityName, default
from riverdelve.rules.data.ability import Ability
from riverdelve.rules.data.effect import Effect, describe_all
from riverdelve.rules.data.modifiers import Modifiers
from riverdelve.rules.data.values import Amount, Bonus, TalentName, spoken
from riverdelve.rules.data.voice import IT, NEUTRAL, TARGET, YOU, Voice

Effects = list[Effect]
#: Who the other party of a trigger is.
_OTHERS = {"on_hurt": "the attacker", "on_kill": "the victim", "on_death": "the killer"}


class TileTriggers(Entry, frozen=True, kw_only=True):
    """On a tile, or on an entity that lies on one. The usual target is whoever set it off."""

    on_enter: Annotated[Effects, Meta(description="when stepped on")] = []
    on_bump: Annotated[Effects, Meta(description="when bumped")] = []
    on_turn: Annotated[Effects, Meta(description="each turn")] = []
    on_signal: Annotated[Effects, Meta(description="on a signal")] = []

    def triggers(self) -> Iterator[tuple[str, Effects]]:
        for name in self.__struct_fields__:
            if name.startswith("on_") and (effects := getattr(self, name)):
                yield name, effects

    def sentences(self, voice: Voice = NEUTRAL, *, borne: bool = False) -> list[str]:
        """All that it does, in words. It is `borne` by the voice's user, or else lies on the ground."""
        notes = {name: kind for owner in type(self).__mro__ for name, kind in _annotations(owner).items()}
        return [
            f"{notes[name].__metadata__[0].description}: {words}"
            for name, effects in self.triggers()
            if (words := describe_all(effects, _voice_of(name, voice, borne=borne)))
        ]


def _voice_of(trigger: str, voice: Voice, *, borne: bool) -> Voice:
    if trigger == "on_take" or (trigger == "on_bump" and not borne):
        return voice._replace(user=IT, target=YOU, other=YOU)
    if trigger == "on_enter" or not borne:
        return voice._replace(user=IT, target=TARGET, other=TARGET)
    if trigger in ("on_hit", "on_bump"):
        return voice._replace(target=voice.foe, other=voice.foe)
    return voice._replace(target=voice.user, other=_OTHERS.get(trigger, voice.foe))


def _annotations(kind: type) -> dict[str, Any]:
    return getattr(kind, "__annotations__", {})


class Perk(TileTriggers, frozen=True, kw_only=True):
    """A creature has its own, and those of its statuses, its talents and the gear that it has on.

    The usual target of `on_hit` is the one hit, and of the others the creature itself.
    """

    modifiers: Modifiers | list[Modifiers] = []
    immune: Annotated[list[str], Meta(description='statuses, elements of damage, or "push"')] = []
    abilities: list[Ability] = []
    on_hit: Annotated[Effects, Meta(description="on a hit")] = []
    on_hurt: Annotated[Effects, Meta(description="when hurt")] = []
    on_kill: Annotated[Effects, Meta(description="on a kill")] = []
    on_death: Annotated[Effects, Meta(description="on death")] = []
    on_move: Annotated[Effects, Meta(description="after a step")] = []
    on_wait: Annotated[Effects, Meta(description="on waiting")] = []
    on_alert: Annotated[Effects, Meta(description="when a hunt begins")] = []
    on_light: Annotated[Effects, Meta(description="on lighting a flame")] = []
    on_douse: Annotated[Effects, Meta(description="on putting a flame out")] = []
    on_yield: Annotated[Effects, Meta(description="when its lair's last fitting is worked")] = []
    on_take: Annotated[Effects, Meta(description="when picked up")] = []

    @property
    def all_modifiers(self) -> list[Modifiers]:
        return self.modifiers if isinstance(self.modifiers, list) else [self.modifiers]

    def sentences(self, voice: Voice = NEUTRAL, *, borne: bool = True) -> list[str]:
        immune = ", ".join(voice.title("status", name) for name in self.immune)
        return [
            *filter(None, (modifiers.describe(voice) for modifiers in self.all_modifiers)),
            *[f"immune to {immune}"] * bool(immune),
            *super().sentences(voice, borne=borne),
            *(ability.describe(voice) for ability in self.abilities if describe_all(ability.effects)),
        ]


class Status(Perk, frozen=True, kw_only=True):
    """An entry of statuses.toml."""

    name: str = ""
    label: Annotated[str, Meta(description="shown in the side panel; by default, the name")] = ""
    description: str = ""
    colour: Colour = default(Colour, "#f87468")
    helpful: Annotated[bool, Meta(description="no warning is given of it, and resting ignores it")] = False
    stacking: Annotated[
        Literal["replace", "longest", "add", "toggle"], Meta(description="what a second dose does")
    ] = "replace"
    ends_when_struck: bool = False
    cause: Annotated[str, Meta(description='what its victims are said to be killed by: "poison"')] = ""
    on_start: Annotated[Effects, Meta(description="at the start")] = []
    on_end: Annotated[Effects, Meta(description="at the end")] = []

    @property
    def title(self) -> str:
        return self.label or spoken(self.name).capitalize()


class Talent(Perk, frozen=True, kw_only=True):
    """An entry of talents.toml."""

    name: str = ""
    description: str = ""
    level: Annotated[Amount, Meta(description="the first at which it is offered; 0 is never")] = 1
    needs: Annotated[list[TalentName], Meta(description="offered only to those who have one of these")] = []
    challenge: Annotated[bool, Meta(description="never offered; the player may take it on at the start")] = (
        False
    )

    @property
    def title(self) -> str:
        return spoken(self.name)


class Start(Entry, frozen=True, kw_only=True):
    """An entry of starts.toml: one way to begin the adventure. The first is the default."""

    name: str = ""
    description: str = ""
    carries: Annotated[list[EntityName], Meta(description="besides what the player always carries")] = []
    talents: list[TalentName] = []
    health: Annotated[Bonus, Meta(description="added to the player's")] = 0

    @property
    def title(self) -> str:
        return spoken(self.name)
