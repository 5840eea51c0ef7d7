"""Every kind of recipe step, by the name that its `do` field gives."""

from collections.abc import Iterable
from typing import Any, cast

from levelgen.recipes.draft import Step, runnable
from levelgen.recipes.recipe import step_from
from levelgen.recipes.steps import dressing, files, plot, rivers, rooms, terrain

STEP_KINDS: dict[str, type[Step]] = {
    str(kind.__struct_config__.tag): kind
    for group in (rooms, dressing, plot, terrain, rivers, files)
    for kind in group.STEPS
}


def make_step(action: str, /, **parameters: Any) -> Step:
    """A built-in step, as `do = action` with these parameters would give it in a file."""
    return cast(Step, step_from(action, parameters, STEP_KINDS))


def step_kinds(own: Iterable[type[Step]]) -> dict[str, type[Step]]:
    """The built-in kinds of step and a developer's own, by name."""
    if isinstance(own, str) or not isinstance(own, Iterable):
        raise TypeError(f"steps must be a list of subclasses of Step, not {own!r:.80}")
    kinds = dict(STEP_KINDS)
    for kind in map(runnable, own):
        tag = str(kind.__struct_config__.tag)
        if kinds.setdefault(tag, kind) is not kind:
            raise ValueError(f"steps: there is already a step {tag!r}; give {kind.__name__} another tag")
    return kinds
