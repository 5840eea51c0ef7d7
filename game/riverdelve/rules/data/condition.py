"""The `if` of an effect, an ability or a modifier, such as "lit and not self has poisoned"."""

from typing import Any, NamedTuple, Self

from msgspec import field

from levelgen.arguments import unknown
from riverdelve.rules.data.values import a
from riverdelve.rules.data.voice import NEUTRAL, YOU, Voice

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
    "weak": "at a third of full health or less",
    "unhurt": "unhurt",
    "backed": "backed by others of the same kind",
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

    def describe(self, voice: Voice = NEUTRAL) -> str:
        """Such as "you are in water and not burning"."""
        parts, last, denied = [], "", False
        for clause in self.clauses:
            subject = voice.user if clause.of_self else voice.target
            state = _state(clause, voice)
            denies = state.startswith("not ")
            # "not burning and wet" could be read two ways.
            again = subject == last and (denies or not denied)
            parts.append(state if again else f"{subject} {'are' if subject == YOU else 'is'} {state}")
            last, denied = subject, denies
        return " and ".join(parts)


def _state(clause: Clause, voice: Voice) -> str:
    wanted, _, word, name = clause
    if word == "unhurt" and not wanted:
        return "wounded"
    if name:
        kind, pattern = NAMING_WORDS[word]
        title = voice.title(kind, name)
        return "not " * (not wanted) + pattern.format(title, a=a(title))
    return "not " * (not wanted) + WORDS[word]


def _clause(text: str) -> Clause:
    words = text.split()
    marks: set[str] = set()
    while words and words[0] in {"not", "self"} - marks:
        marks.add(words.pop(0))
    word, name = words[0] if words else "", " ".join(words[1:])
    if word not in WORDS and word not in NAMING_WORDS:
        advice = f' (a status is tested by "has {word:.40}")' * (len(words) == 1)
        raise ValueError(unknown("condition", word, [*WORDS, *NAMING_WORDS]) + advice)
    if word in NAMING_WORDS and not name:
        raise ValueError(f"{word!r} must be followed by the name of the {NAMING_WORDS[word][0]}")
    if word in WORDS and words[1:2] == ["or"]:
        raise ValueError('there is no "or"; write the entry twice, once with each condition')
    if word in WORDS and name:
        raise ValueError(f'{word!r} takes nothing after it; join conditions with "and"')
    return Clause("not" not in marks, "self" in marks, word, name)


ALWAYS = Condition("")


def condition_field() -> Any:
    """`if` cannot be a Python name, so the field is `condition` in code."""
    return field(default_factory=lambda: ALWAYS, name="if")
