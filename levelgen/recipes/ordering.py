"""Adding, removing and moving a recipe's steps."""

from typing import Any

import msgspec

from levelgen.recipes.recipe import MAX_STEPS, Instruction, Recipe
from levelgen.recipes.steps import make_step

#: The setting that `reordered` reads.
ORDER = "order"


def reordered(recipe: Recipe, order: Any) -> Recipe:
    """A copy with the steps that `order` lists: its own by number, from 1, and new ones by their `do`."""
    if not isinstance(order, list) or not 1 <= len(order) <= MAX_STEPS:
        raise ValueError(
            f'{ORDER} must list 1 to {MAX_STEPS} steps, such as [1, 3, "doors"], not {order!r:.80}'
        )
    steps: list[Instruction] = []
    for entry in order:
        if isinstance(entry, str):
            steps.append(make_step(entry))
        elif type(entry) is int and 1 <= entry <= len(recipe.steps):
            steps.append(recipe.steps[entry - 1])
        else:
            raise ValueError(
                f"{ORDER}: {recipe.name} has steps 1 to {len(recipe.steps)}, but no {entry!r:.40}"
            )
    return msgspec.structs.replace(recipe, steps=tuple(steps))


def rearranged(settings: dict[str, Any], count: int, order: list[int | str]) -> dict[str, Any]:
    """The settings that put a recipe's `count` steps, as `settings` leave them, in a new order.

    A setting for one step follows that step, and is dropped with it.
    """
    before = settings.get(ORDER, range(1, count + 1))
    after: dict[str, Any] = {
        ORDER: [entry if isinstance(entry, str) else before[entry - 1] for entry in order]
    }
    for setting, value in settings.items():
        number, _, key = setting.rpartition(".")
        if not number:
            after.setdefault(setting, value)
        elif int(number) in order:
            after[f"{order.index(int(number)) + 1}.{key}"] = value
    return after
