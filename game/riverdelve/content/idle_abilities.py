"""Effects and abilities that the game loads, for older mods' sake, but that cannot do what they say."""

from collections.abc import Iterator

from levelgen.data.faults import Fault, Place
from riverdelve.content.mod_text import ModText
from riverdelve.rules.components.creature import Body
from riverdelve.rules.components.items import Item, is_item
from riverdelve.rules.data.effect import Effect
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.rulebook import Rulebook

#: Their usual target is not their bearer.
_OUTWARD = ("on_hit", "on_bump", "on_enter", "on_take")


def idle_abilities(book: Rulebook, text: ModText) -> Iterator[Fault]:
    """Each with what would mend it."""
    yield from _touching_nobody(book, text)
    yield from _spending_nothing(book, text)


def _perks(book: Rulebook) -> Iterator[tuple[str, str, Perk]]:
    """The file, the name and the perk of each entry that a creature can be or have."""
    for name, kind in book.blueprints.items():
        if kind[Body].health or is_item(kind):
            yield "entities", name, kind[Perk]
    yield from (("statuses", name, status) for name, status in book.statuses.items())
    yield from (("talents", name, talent) for name, talent in book.talents.items())


def _touching_nobody(book: Rulebook, text: ModText) -> Iterator[Fault]:
    for file, name, perk in _perks(book):
        for trigger, effects in perk.triggers():
            if trigger not in _OUTWARD:
                yield from _missing_its_user(effects, text.place(file, name, trigger))
        if file == "entities":
            yield from _missing_its_user(book.blueprints[name][Item].use, text.place(file, name, "use"))
        for index, ability in enumerate(perk.abilities):
            if ability.aim == "self" and (place := text.place(file, name, "abilities")):
                yield from _missing_its_user(ability.effects, place.at(index).at("effects"))


def _missing_its_user(effects: list[Effect], place: Place | None) -> Iterator[Fault]:
    """For effects whose usual target is their user."""
    for index, effect in enumerate(effects):
        if place and effect.who in ("foes", "others") and effect.target != "other" and not effect.radius:
            cause = f'here the target is the user, whom who = "{effect.who}" leaves out; give a radius'
            yield Fault(place.at(index), cause)


def _spending_nothing(book: Rulebook, text: ModText) -> Iterator[Fault]:
    for file, name, perk in _perks(book):
        place = text.place(file, name, "abilities")
        if place and not (file == "entities" and is_item(book.blueprints[name])):
            for index, ability in enumerate(perk.abilities):
                if ability.spends:
                    cause = "only an item has charges to spend; for a limit, give a cooldown"
                    yield Fault(place.at(index).at("spends"), cause)
