"""Data that is sound piece by piece, but as a whole cannot be won, reached or seen."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from levelgen.arguments import unknown
from levelgen.data.faults import Fault, Place
from levelgen.geometry import Cell
from levelgen.rooms.vault import Vault
from riverdelve.content.idle_abilities import idle_abilities
from riverdelve.content.keys import COMMANDS
from riverdelve.content.load import Content
from riverdelve.content.mod_text import ModText
from riverdelve.content.oversights import reused_names
from riverdelve.content.sheet_checks import sheet_faults
from riverdelve.rules.components.creature import Body
from riverdelve.rules.components.items import is_item
from riverdelve.rules.components.mind import Conduct
from riverdelve.rules.data.rulebook import Rulebook

_VAULT_MARGIN = 4  # the level's border, and a free cell, on each side
#: Their keys were free in the first release, so a mod that takes one may well be sound.
_NEWER_COMMANDS = (
    "creep", "hide", "peek", "tend", "abilities", "talents", "sprites", "settings", "fly",
    "status", "stealth", "foes", "items", "exits", "hazards", "room", "travel", "repeat", "sprint", "duck",
)  # fmt: skip


def dead_ends(content: Content, text: ModText) -> Iterator[Fault]:
    """Each with what would mend it."""
    yield from _unbeatable(content.book, text)
    yield from _lifeless(content.book, text)
    yield from idle_abilities(content.book, text)
    yield from _homeless(content.book, text)
    yield from _unplaceable(content.book, text)
    yield from _unbound(content, text, [command for command in COMMANDS if command not in _NEWER_COMMANDS])
    yield from sheet_faults(content, text)


def doubts(content: Content, text: ModText) -> Iterator[Fault]:
    """What the author should know, but may have meant."""
    yield from _unbound(content, text, _NEWER_COMMANDS)
    for path, names in reused_names(text).items():
        advice = "to add an entry instead, give it another name"
        yield Fault(Place(path), f"changes the built-in {', '.join(names)}; {advice}")


def _unbeatable(book: Rulebook, text: ModText) -> Iterator[Fault]:
    """The adventure is won by killing the last keeper, whichever one a card or a random pick makes it."""
    story = Place(text.entries["adventure"][-1][0], field="delves")
    delve = book.story.delves[-1]
    cards = (card for pool in (*delve.draws, *delve.floors[-1].draws) for card in book.story.pool(pool))
    keepers = dict.fromkeys([delve.floors[-1].keeper, *(card.keeper for card in cards if card.keeper)])
    waiting, seen = list(keepers), set[str]()
    while waiting:
        seen.add(name := waiting.pop())
        kind, cause = book.blueprints[name], f"the adventure cannot be won, since its final foe {name!r}"
        if kind.one_of:
            waiting += kind.one_of.keys() - seen
        elif not kind[Body].health:
            place = text.place("entities", name, "health") or story
            yield Fault(place, f"{cause} cannot be killed; give it health above 0")
        elif kind[Conduct].peaceful:
            place = (
                text.place("entities", name, "behaviour") or text.place("entities", name, "peaceful") or story
            )
            yield Fault(place, f"{cause} cannot be attacked; give it a behaviour other than 'peaceful'")


def _lifeless(book: Rulebook, text: ModText) -> Iterator[Fault]:
    for name, kind in book.blueprints.items():
        place = text.place("entities", name, "health") or text.place("entities", name, "attack")
        if place and kind[Body].attack and not kind[Body].health:
            advice = "put it in gear, use or thrown" if is_item(kind) else "give it health above 0"
            yield Fault(place, f"only a creature attacks, so its attack has no effect; {advice}")


def _homeless(book: Rulebook, text: ModText) -> Iterator[Fault]:
    depths = sorted({floor.depth for delve in book.story.every_delve for floor in delve.floors})
    for name, kind in book.blueprints.items():
        roams, place = kind[Conduct].roams, text.place("entities", name, "roams")
        if roams and place and not any(roams.depths[0] <= depth <= roams.depths[1] for depth in depths):
            yield Fault(place, f"no floor is at those depths; choose from {', '.join(map(str, depths))}")


def _unplaceable(book: Rulebook, text: ModText) -> Iterator[Fault]:
    floors = [book.story.island, *(floor for delve in book.story.delves for floor in delve.floors)]
    vaults, tags = book.catalog.vaults, set[str]()
    chances: dict[str, list[Cell]] = {name: [] for name in vaults}
    for recipe in book.catalog.recipes.values():
        sizes = [recipe.size, *(floor.size for floor in floors if floor.recipe == recipe.name)]
        for step in (step for step in recipe.steps if step.action == "vaults"):
            own_tags, names = (set(getattr(step, field)) for field in ("tags", "names"))
            tags |= own_tags
            chosen = [name for name, vault in vaults.items() if name in names or own_tags & set(vault.tags)]
            for name in chosen or vaults:
                chances[name] += sizes
    for name, vault in vaults.items():
        sizes, drawing = chances[name], text.place("vaults", name, "drawing")
        place = text.place("vaults", name, "tags") or drawing
        if drawing and sizes and not any(_fits(vault, size) for size in sizes):
            width, height = (side - _VAULT_MARGIN for side in max(sizes))
            yield Fault(
                drawing,
                f"at {len(vault.rows[0])}x{len(vault.rows)}, it fits no level that could choose it; "
                f"draw it within {width}x{height}, or name it in a recipe with a larger size",
            )
        elif place and not sizes and name not in text.mentioned:
            hint = (
                unknown("tag", vault.tags[0], tags) if vault.tags else f"tag it {' or '.join(sorted(tags))}"
            )
            yield Fault(place, f"no recipe's vaults step chooses it by name or by tag: {hint}")
        elif place and (
            slips := [tag for tag in set(vault.tags) - tags if get_close_matches(tag.lower(), tags, 1, 0.8)]
        ):
            yield Fault(place, unknown("tag", min(slips), tags))


def _fits(vault: Vault, size: Cell) -> bool:
    width, height = len(vault.rows[0]) + _VAULT_MARGIN, len(vault.rows) + _VAULT_MARGIN
    return (width <= size[0] and height <= size[1]) or (
        vault.turns and height <= size[0] and width <= size[1]
    )


def _unbound(content: Content, text: ModText, commands: Iterable[str]) -> Iterator[Fault]:
    """A mod may unbind a command by naming it, but one that only loses its keys to others is an accident."""
    _, *modded = text.entries["keys"]
    for command in commands if modded else ():
        if not content.keys.keys(command) and not any(command in table for _, _, table in modded):
            yield Fault(Place(modded[-1][0]), f"{command!r} has lost its keys to other commands; give it one")
