"""Fields of entities.toml that are short for effects, modifiers and immunities."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from levelgen.data.schema import Entry
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.modifiers import Modifiers
from riverdelve.rules.data.values import Amount
from riverdelve.rules.effects.control import Group
from riverdelve.rules.effects.health import Afflict, Cure, Damage, Grow, Heal, Strike
from riverdelve.rules.effects.making import Create
from riverdelve.rules.effects.motion import Teleport
from riverdelve.rules.effects.senses import Oil, Reveal

_THROWN_SHARE = 0.25


class Dose(Entry, frozen=True, kw_only=True):
    """A single table that can stand for the list of effects in `use` or `thrown`. Durations are in turns."""

    heal: Annotated[Amount, Meta(description="also cures poison")] = 0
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

    @classmethod
    def kind_of(cls, table: dict[str, Any]) -> tuple[type[Entry], dict[str, Any]]:
        return Effect.kind_of(table) if "do" in table else (cls, table)

    def effects(self, *, thrown: bool) -> list[Effect]:
        spread: list[Effect] = []
        if self.cloud:
            spread.append(Create(entity=f"{self.cloud}_cloud", turns=max(self.turns, 1)))
        if self.max_health or self.attack:
            spread.append(Grow(health=self.max_health, attack=self.attack))
        if self.heal:
            spread += [Heal(amount=self.heal), Cure(name="poisoned")]
        if self.haste:
            spread.append(Afflict(name="hasted", turns=self.haste))
        if self.sleep:
            spread.append(Afflict(name="drugged", turns=self.sleep, who="foes"))
        if self.damage and (thrown or self.radius):
            spread.append(Strike(power=self.damage, share=_THROWN_SHARE))
        target: Literal["self", "usual"] = "self" if thrown else "usual"
        own: list[Effect] = [Oil(amount=self.oil, target=target)] if self.oil else []
        own += [Reveal()] * self.reveal + [Teleport(target=target)] * self.blink
        own += [Damage(amount=self.damage)] if self.damage and not thrown else []
        spread = [Group(effects=spread, radius=self.radius)] if spread and self.radius else spread
        return [*spread, *own]


class Shorthands(Entry, frozen=True, kw_only=True):
    use: Annotated[list[Effect] | Dose, Meta(description="on whoever uses it up")] = []
    thrown: Annotated[list[Effect] | Dose, Meta(description="where it lands")] = []
    poison: Annotated[Amount, Meta(description="turns of poison that its hit causes")] = 0
    knockback: Annotated[bool, Meta(description="its blows knock the target back")] = False
    fireproof: Annotated[bool, Meta(description='short for immune = ["fire"]')] = False


def spelt_out(fields: dict[str, Any]) -> dict[str, Any]:
    """An entity's fields, with every shorthand replaced by what it stands for."""
    fields = dict(fields)
    if isinstance(modifiers := fields.get("modifiers"), Modifiers):
        fields["modifiers"] = [modifiers]
    for key in ("use", "thrown"):
        if isinstance(dose := fields.get(key), Dose):
            fields |= {key: dose.effects(thrown=key == "thrown"), "portable": True}
            if key == "thrown":
                fields["reusable"] = dose.reusable
        elif isinstance(dose, Effect):
            fields[key] = [dose]
    if turns := fields.pop("poison", 0):
        fields["on_hit"] = [Afflict(name="poisoned", turns=turns), *fields.get("on_hit", [])]
    if fields.pop("knockback", False):
        fields["modifiers"] = [Modifiers(knockback=True), *fields.get("modifiers", [])]
    if fields.pop("fireproof", False):
        fields["immune"] = ["fire", *fields.get("immune", [])]
    return fields
