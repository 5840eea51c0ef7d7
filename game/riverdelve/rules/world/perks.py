"""Adding up all that a creature's nature, gear, statuses and talents give it."""

from riverdelve.rules.components.creature import Growth
from riverdelve.rules.components.items import Item
from riverdelve.rules.data.ability import MAX_RANGE
from riverdelve.rules.data.modifiers import total
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.world.entity import Actor

_NONE = frozenset[str]()  # shared, so that a pass over a crowd finds it in the processor's cache


def gather_perks(book: Rulebook, actor: Actor) -> None:
    """Call it after any change to the actor's statuses, pack or talents."""
    growth, worn = actor.get(Growth), list(actor.pack.equipped.values())
    actor.perks = [
        ("", actor.kind[Perk]),
        *(("", book.statuses[name]) for name in actor.statuses),
        *(("", book.talents[name]) for name in (growth.talents if growth else ())),
        *((name, book.blueprints[name][Perk]) for name in worn),
    ]
    perks = [perk for _, perk in actor.perks]
    modifiers = [part for perk in perks for part in perk.all_modifiers]
    modifiers += [gear for name in worn if (gear := book.blueprints[name][Item].gear)]
    actor.conditional = tuple(part for part in modifiers if part.condition)
    actor.steady = actor.mods = total([part for part in modifiers if not part.condition])
    actor.triggers = frozenset(name for perk in perks for name, _ in perk.triggers()) or _NONE
    actor.immune = frozenset(name for perk in perks for name in perk.immune)
    # A wand need only be carried.
    carried = [book.blueprints[name] for name in actor.pack.items]
    wands = [kind[Perk] for kind in carried if not kind[Item].gear]
    actor.abilities = [ability for perk in (*wands, *perks) for ability in perk.abilities]
    reaches = (MAX_RANGE if ability.aim == "ally" else ability.range for ability in actor.abilities)
    actor.ability_reach = max(reaches, default=0)
