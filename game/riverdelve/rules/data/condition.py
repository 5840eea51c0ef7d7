"""The `if` of an effect, an ability or a modifier, such as "lit and not self has poisoned"."""

from typing import Any, NamedTuple, Self

from msgspec import field

from levelgen.arguments import unknown
from riverdelve.rules.data.values import a, spoken

#: Each word, and how it reads after "is". rules/conditions.py has the test of each.
WORDS = {
    "lit": "in light",
    "dark": "in the dark",
    "lantern": "holding a lit lantern",
    "unaware": "unaware",
    "asleep": "asleep",
    "hunting": "hunting",
    "hunted": "hunted",
    "hurt": "at half health or less",
    "weak": "at a third of its health or less",
    "unhurt": "unhurt",
    "backed": "backed by its own kind",
    "adjacent": "within reach",
    "player": "the player",
    "wet": "in water",
    "covered": "in cover",
    "conspicuous": "in light with no cover",
    "outdoors": "outdoors",
    "daylight": "in daylight",
}
#: Words that take a name: what kind of name, and how they read.
NAMING_WORDS = {
    "has": ("status", "{}"),
    "carries": ("entity", "carrying {a}"),
    "is": ("entity", "{a}"),
    "on": ("tile", "on {}"),
}


class Clause(NamedTuple):
    wanted: bool
    of_self: bool
    word: str
    name: str


class Condition(str):
    """Clauses joined by "and". Each is about the target, or after "self" about whoever causes the effect."""

    clauses: tuple[Clause, ...]

    def __new__(cls, value: Any) -> Self:
        if not isinstance(value, str):
            raise ValueError(f'a condition is text such as "lit and not hurt", not {value!r:.60}')
        condition = super().__new__(cls, value)
        condition.clauses = tuple(_clause(part) for part in value.split(" and ")) if value.strip() else ()
        return condition

    def parts(self) -> list["Condition"]:
        """One for each clause."""
        return list(map(Condition, self.split(" and "))) if self.clauses else []

    def describe(self, target: str = "the target", user: str = "the user") -> str:
        return " and ".join(
            f"{user if of_self else target} is {'' if wanted else 'not '}"
            + (NAMING_WORDS[word][1].format(spoken(name), a=a(spoken(name))) if name else WORDS[word])
            for wanted, of_self, word, name in self.clauses
        )


def _clause(text: str) -> Clause:
    words = text.split()
    marks: set[str] = set()
    while words and words[0] in {"not", "self"} - marks:
        marks.add(words.pop(0))
    word, name = words[0] if words else "", " ".join(words[1:])
    if word not in WORDS and word not in NAMING_WORDS:
        raise ValueError(unknown("condition", word, [*WORDS, *NAMING_WORDS]))
    if word in NAMING_WORDS and not name:
        raise ValueError(f"{word!r} must be followed by the name of the {NAMING_WORDS[word][0]}")
    if word in WORDS and name:
        raise ValueError(f'{word!r} takes nothing after it; join conditions with "and"')
    return Clause("not" not in marks, "self" in marks, word, name)


ALWAYS = Condition("")


def condition_field() -> Any:
    """`if` cannot be a Python name, so the field is `condition` in code."""
    return field(default_factory=lambda: ALWAYS, name="if")
