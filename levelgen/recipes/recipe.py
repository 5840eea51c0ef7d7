"""A recipe, and reading, changing and writing one."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from levelgen.arguments import unknown
from levelgen.data.faults import Faults, Place
from levelgen.data.files import read_toml
from levelgen.data.references import check_references
from levelgen.data.rereading import as_data, reread
from levelgen.data.schema import Entry, fields_of, make_entry, read_entry, read_fields
from levelgen.data.values import Colour, TileName, as_plain, default
from levelgen.level import MAX_SIDE

MAX_STEPS = 200
Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]


class Instruction(Entry, frozen=True, kw_only=True, tag_field="do"):
    """A step as a recipe lists it: a name and parameters. `Step` adds what it does to a level."""

    @property
    def action(self) -> str:
        """The step's name in a recipe."""
        return str(self.__struct_config__.tag)


StepKinds = Mapping[str, type[Instruction]]


class Recipe(Entry, frozen=True, kw_only=True):
    """A level as a list of steps: a file in recipes/, or built in Python."""

    name: Annotated[str, Meta(description="taken from the file's name")] = ""
    description: str = ""
    size: Annotated[tuple[Side, Side], Meta(description="width and height, unless the caller gives them")] = (
        80,
        50,
    )
    min_size: Annotated[tuple[Side, Side], Meta(description="smaller levels are refused")] = (1, 1)
    depth: Annotated[Side, Meta(description="the number of z-levels")] = 1
    fill: Annotated[TileName, Meta(title="what the level is made of before the first step")] = "wall"
    outdoors: Annotated[bool, Meta(description="only the stairs need be reachable, not every cell")] = False
    ambient: Annotated[Colour, Meta(description="the light that falls everywhere")] = default(Colour, "#000")
    verify: Annotated[bool, Meta(description="refuse a level that cannot be played through")] = True
    steps: tuple[Instruction, ...] = ()

    def __post_init__(self) -> None:
        msgspec.structs.force_setattr(self, "steps", tuple(self.steps))
        for step in self.steps:
            if not isinstance(step, Instruction):
                raise TypeError(f'steps must hold Step objects, such as make_step("caves"), not {step!r:.80}')

    def parts(self, file: Path | str) -> Iterator[tuple[Entry, Place]]:
        """The heading and each step, with the place that a fault in it is reported at."""
        yield msgspec.structs.replace(self, steps=()), Place(file)
        for index, step in enumerate(self.steps):
            yield step, Place(file, f"step {index + 1}, {step.action}")

    def with_setting(self, setting: str, value: Any) -> "Recipe":
        """A copy with a parameter changed: "size" in every step that has one, "2.size" in the second step,
        or "spawn.size" in each step of that kind.
        """
        number, _, key = setting.rpartition(".")
        owners = [
            index
            for index, step in enumerate(self.steps)
            if key in fields_of(type(step)) and number in ("", str(index + 1), step.action)
        ]
        if not owners:
            known = [f"{i + 1}.{name}" for i, step in enumerate(self.steps) for name in fields_of(type(step))]
            raise ValueError(f"{self.name}: {unknown('setting', setting, known)}")
        faults, steps = Faults(), list(self.steps)
        _, *places = (place for _, place in self.parts(self.name))
        for index in owners:
            steps[index] = reread(steps[index], places[index], faults, {key: value})
        faults.raise_any()
        return msgspec.structs.replace(self, steps=tuple(steps))

    def checked(self, known: Mapping[str, Collection[str]]) -> "Recipe":
        """The recipe as it would be read from a file, given the `known` names of each kind of entry.

        A DataError lists every fault. `generate` and `grow` do this to a recipe that was built in Python.
        """
        faults, parts = Faults(), list[Any]()
        for part, place in self.parts(self.name):
            parts.append(reread(part, place, faults, {}))
            check_references(parts[-1], place, known, faults)
        faults.raise_any()
        recipe: Recipe = msgspec.structs.replace(parts[0], steps=tuple(parts[1:]))
        return recipe

    def as_table(self) -> dict[str, Any]:
        """As a file would give it."""
        table: dict[str, Any] = as_plain(self)
        table.pop("name", None)
        return table

    def as_toml(self) -> bytes:
        """The contents of a file for recipes/."""
        heading = self.as_table()
        steps = [b"[[steps]]\n" + _inline_toml(step) for step in heading.pop("steps", [])]
        return b"\n".join([_inline_toml(heading), *steps])


def _inline_toml(table: dict[str, Any]) -> bytes:
    return "".join(
        f"{key} = {toml_value(value)}\n" for key, value in table.items() if value is not None
    ).encode()


def toml_value(value: Any) -> str:
    """A value on one line, as TOML spells it."""
    if isinstance(value, dict):
        pairs = (f"{toml_value(key)} = {toml_value(item)}" for key, item in value.items() if item is not None)
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return msgspec.json.encode(value).decode()


def step_from(action: str, parameters: Mapping[str, Any], kinds: StepKinds) -> Instruction:
    """A step from values in Python, which are checked as a file's are."""
    faults = Faults()
    step = _read_step({**as_data(parameters), "do": action}, "make_step", "", faults, kinds)
    faults.raise_any()
    assert step
    return step


def read_recipe(path: Path, faults: Faults, kinds: StepKinds) -> Recipe | None:
    with faults.catching(Place(path)):
        if not path.stem.isprintable():
            raise ValueError("the file's name holds a control character; rename it")
        return _from_table(path.stem, read_toml(path), path, faults, kinds)
    return None


def _from_table(
    name: str, table: dict[str, Any], file: Path, faults: Faults, kinds: StepKinds
) -> Recipe | None:
    tables = table.pop("steps", None)
    heading = read_fields(Recipe, table, Place(file), faults)
    if not isinstance(tables, list) or not 1 <= len(tables) <= MAX_STEPS:
        faults.add(Place(file, field="steps"), f"a recipe needs 1 to {MAX_STEPS} steps, each under [[steps]]")
        return None
    steps = [_read_step(step, file, f"step {n}", faults, kinds) for n, step in enumerate(tables, 1)]
    # A placeholder keeps the later steps' numbers right in the faults that are still to be found.
    whole = tuple(step or Instruction() for step in steps)
    return make_entry(Recipe, heading | {"name": name, "steps": whole}, Place(file), faults)


def _read_step(
    table: Any, file: Path | str, entry: str, faults: Faults, kinds: StepKinds
) -> Instruction | None:
    action = table.get("do") if isinstance(table, dict) else None
    if not isinstance(action, str) or action not in kinds:
        cause = unknown("step", action, kinds) if action else 'each step needs one, such as do = "caves"'
        faults.add(Place(file, entry, "do"), cause)
        return None
    parameters = {key: value for key, value in table.items() if key != "do"}
    return read_entry(kinds[action], parameters, Place(file, f"{entry}, {action}".lstrip(", ")), faults)
