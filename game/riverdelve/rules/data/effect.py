"""What every effect has in common. The effects themselves are in rules/effects."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from levelgen.arguments import unknown
from levelgen.data.schema import Entry
from levelgen.data.values import Share
from riverdelve.rules.data.condition import Condition, condition_field
from riverdelve.rules.data.voice import IT, NEUTRAL, TARGET, Voice

#: Every effect, by its `do`. rules/effects fills it.
EFFECT_KINDS: dict[str, type["Effect"]] = {}

_WHOM = {"any": "", "foes": ", to foes", "allies": ", to allies", "others": ", to others"}


class Effect(Entry, frozen=True, kw_only=True, tag_field="do"):
    """One table in a list of effects. Every effect takes these fields, and those of its own `do`."""

    #: Whether a creature must be there. Otherwise it works on the cell.
    needs_creature: ClassVar[bool] = True
    #: Whether only a creature can cause it.
    needs_user: ClassVar[bool] = False
    #: Whether it means nothing when its source does it to itself.
    needs_distance: ClassVar[bool] = False

    target: Annotated[
        Literal["usual", "self", "other"],
        Meta(description="self is whoever causes it; other is the attacker, the killer or the one hit"),
    ] = "usual"
    area: Annotated[
        Literal["burst", "line", "cone"], Meta(description="a line or a cone starts at whoever causes it")
    ] = "burst"
    radius: Annotated[int, Meta(ge=0, le=20, description="the area's reach; 0 is the target alone")] = 0
    who: Annotated[Literal["any", "foes", "allies", "others"], Meta(description="whom it touches")] = "any"
    chance: Annotated[Share, Meta(description="rolled for each creature or cell")] = 1
    condition: Condition = condition_field()

    @classmethod
    def kind_of(cls, table: dict[str, Any]) -> tuple[type[Entry], dict[str, Any]]:
        action = table.get("do")
        if action is None:
            raise ValueError('each effect needs a `do`, such as do = "damage"')
        if not isinstance(action, str) or action not in EFFECT_KINDS:
            raise ValueError(unknown("effect", action, EFFECT_KINDS))
        return EFFECT_KINDS[action], {key: value for key, value in table.items() if key != "do"}

    @property
    def action(self) -> str:
        return str(self.__struct_config__.tag)

    def apply(self, impact: Any) -> None:
        """Do it, at one cell. `impact` is an Impact of rules/casting."""
        raise NotImplementedError

    def would_work(self, impact: Any) -> bool:
        """Whether it would change anything. Nobody uses an ability whose first effect would not."""
        return True

    def words(self) -> str:
        """What it does to one target, such as "deals 3 damage"."""
        raise NotImplementedError

    def words_in(self, voice: Voice) -> str:
        """In place of `words`, for an effect that names its user or an entry."""
        return self.words()

    def flaw(self, book: Any) -> str | None:
        """Why it can never work with this Rulebook, if it cannot."""
        return None

    def wound(self, book: Any) -> int:
        """Roughly the health that it costs its target."""
        return 0

    def harm(self, book: Any) -> int:
        """For warnings: its `wound`, and at least 1 if it is unwelcome in some other way."""
        return self.wound(book)

    def immunity(self) -> str:
        """The word that, in a creature's `immune`, spares it this."""
        return ""

    def parts(self) -> list["Effect"]:
        """The effects that it holds."""
        return []

    def describe(self, voice: Voice = NEUTRAL) -> str:
        """Its words, with its area, its chance and its condition. Empty if it has none."""
        centre = {"usual": voice.target, "self": voice.user, "other": voice.other}[self.target]
        each = voice.at(TARGET if self.radius else centre)
        if not (text := self.words_in(each)):
            return ""
        text += _WHOM[self.who]
        if self.radius:
            text += (
                f" within {self.radius}" if self.area == "burst" else f" in a {self.area} of {self.radius}"
            )
        if centre != voice.target:
            text += f" ({'round' if self.radius else 'on'} {'itself' if centre == IT else centre})"
        if self.chance < 1:
            text += f", {self.chance:.0%} of the time"
        return f"{text}, if {self.condition.describe(each)}" if self.condition else text


def describe_all(effects: list[Effect], voice: Voice = NEUTRAL) -> str:
    return "; ".join(filter(None, (effect.describe(voice) for effect in effects)))
