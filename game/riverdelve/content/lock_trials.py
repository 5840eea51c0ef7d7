"""Proving each machine and each pattern by itself, whether or not a recipe happens to draw it."""

from collections.abc import Callable, Iterator
from functools import partial

from levelgen.assets import is_modded
from levelgen.catalog import Catalog
from levelgen.data.archives import shown_path
from levelgen.proof.solver import prove
from levelgen.recipes.draft import Draft
from levelgen.recipes.recipe import Recipe
from levelgen.recipes.run import generate
from levelgen.recipes.steps.plot import Cycles, GraphLayout, Machines

_ROOM_TO_SPARE = 40


def lock_trials(catalog: Catalog) -> Iterator[Callable[[int], object]]:
    """One for each that a mod adds or changes, and for each machine whose own tiles it changes."""
    for name, machine in catalog.machines.items():
        tiles = (*machine.tiles.values(), *machine.elsewhere.values())
        if _is_touched(catalog, "machine", name) or any(_is_touched(catalog, "tile", tile) for tile in tiles):
            yield partial(try_machine, catalog, name)
    for name in catalog.patterns:
        if _is_touched(catalog, "pattern", name):
            recipe = Recipe(
                name=_title(catalog, "pattern", name), steps=(Cycles(patterns=(name,), cycles=1),)
            )
            yield partial(generate, recipe, catalog=catalog)


def _is_touched(catalog: Catalog, noun: str, name: str) -> bool:
    return any(map(is_modded, catalog.layers[noun].origins[name]))


def try_machine(catalog: Catalog, name: str, seed: int) -> Draft:
    """A level with only that machine. A ValueError names its trap, or the prize that cannot be won."""
    machine, title = catalog.machines[name], _title(catalog, "machine", name)
    rows = machine.vault().rows
    side = _ROOM_TO_SPARE + 2 * max(len(rows), len(rows[0]))
    steps = GraphLayout(), Machines(names=(name,), count=1, hide_stairs=True)
    draft = generate(Recipe(name=title, steps=steps, size=(side, side)), seed, catalog=catalog)
    if not draft.machines:
        raise ValueError(f"{title}, seed {seed}: no place was found for it on a level of {side}x{side}")
    for prize in draft.machines[0].prizes if machine.gives != "stairs" else ():
        proof = prove(draft, goal=prize)
        if not proof.is_solvable:
            raise ValueError(f"{title}, seed {seed}: its prize cannot be won: {proof.trap}")
        if proof.trap and machine.gives == "item":
            raise ValueError(f'{title}, seed {seed}: gives = "item", but its prize can be lost: {proof.trap}')
    return draft


def _title(catalog: Catalog, noun: str, name: str) -> str:
    return f"{shown_path([*catalog.layers[noun].origins[name]][-1])}: {noun} {name!r}"
