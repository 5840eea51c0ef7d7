"""Writes content.md from the game's data: `python docs/make_content.py`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from riverdelve.content.load import load_content
from riverdelve.rules.components.cloud import Vapour
from riverdelve.rules.components.creature import Body
from riverdelve.rules.components.items import Item, is_item
from riverdelve.rules.components.mind import Conduct
from riverdelve.rules.components.trap import Concealed
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.effect import describe_all
from riverdelve.rules.data.perk import Perk, Talent
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import spoken

PAGE = Path(__file__).with_name("content.md")
INTRODUCTION = """# What is in the game

**This page is all spoilers.** [Playing](playing.md) has none.
The [data reference](reference.md#modifiers) gives the units of delay, resist and the like.
`python docs/make_content.py` writes this page from the data in `assets`.
"""
Row = tuple[object, ...]


def table(title: str, columns: str, rows: Iterable[Row]) -> str:
    heads = columns.split(", ")
    lines = [heads, ["---"] * len(heads), *([str(cell).replace("|", "\\|") for cell in row] for row in rows)]
    return f"## {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def heading(kind: Blueprint) -> Row:
    return f"`{kind.glyph}` {kind.title}", kind.description


def listed(names: Iterable[str], joiner: str = ", ") -> str:
    return joiner.join(map(spoken, names))


def workings(perk: Perk, *more: str) -> str:
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in (*more, *perk.sentences()) if text)


def monster_row(kind: Blueprint) -> Row:
    body = kind[Body]
    return *heading(kind), body.health, body.attack, body.defence, body.speed, workings(kind[Perk])


def item_row(kind: Blueprint) -> Row:
    item = kind[Item]
    uses = {"used": item.use, "thrown": item.thrown}
    notes = [f"{way}: {describe_all(effects)}" for way, effects in uses.items() if effects]
    return *heading(kind), workings(kind[Perk], item.gear.describe() if item.gear else "", *notes)


def talent_row(book: Rulebook, talent: Talent) -> Row:
    needs = f", with {listed(talent.needs, ' or ')}" if talent.needs else ""
    offered = f"from level {talent.level}" if talent.level > 1 else "at any level"
    if not talent.level:
        owners = [start.title for start in book.starts.values() if talent.name in start.talents]
        offered = f"never; the {' or '.join(owners)} has it" if owners else "never"
    return talent.title, talent.description, offered + needs, workings(talent)


def counted(names: Iterable[str]) -> str:
    return ", ".join(spoken(name) + f" ×{count}" * (count > 1) for name, count in Counter(names).items())


def cloud_row(book: Rulebook, kind: Blueprint) -> Row:
    """Effects go by a cloud's name, which may not be its title."""
    label, cloud = f"`{kind.glyph}` {kind.title}", kind[Vapour].cloud
    if (name := spoken(kind.name)) not in (kind.title, f"{kind.title} cloud"):
        label += f" ({name})"
    titles = ((book.blueprints[old].title, book.blueprints[new].title) for old, new in cloud.meets.items())
    return label, kind.description, cloud.harm, ", ".join(f"{old} to {new}" for old, new in titles)


def sections(book: Rulebook) -> Iterator[str]:
    kinds = sorted(book.blueprints.values(), key=lambda kind: kind.title)
    starts = [(s.title, s.description, listed(s.talents), counted(s.carries)) for s in book.starts.values()]
    yield table("Starts", "Start, How it plays, Talents, Also carries", starts)
    talents = [talent_row(book, talent) for talent in book.talents.values() if not talent.challenge]
    yield table("Talents", "Talent, What it does, Offered, Exactly", talents)
    challenges = [(t.title, t.description, workings(t)) for t in book.talents.values() if t.challenge]
    yield table("Challenges", "Challenge, What it does, Exactly", challenges)
    foes = [kind for kind in kinds if kind[Body].health and not kind[Conduct].peaceful]
    columns = "Monster, What it does, Health, Attack, Defence, Speed, Exactly"
    yield table("Monsters", columns, map(monster_row, foes))
    for title, slot in (
        ("Weapons", "weapon"),
        ("Armour", "armour"),
        ("Charms", "charm"),
        ("Other items", None),
    ):
        items = [kind for kind in kinds if is_item(kind) and getattr(kind[Item].gear, "slot", None) == slot]
        yield table(title, "Item, What it does, Exactly", map(item_row, items))
    traps = [(*heading(kind), workings(kind[Perk])) for kind in kinds if kind[Concealed].hidden]
    yield table("Traps", "Trap, What it is, Exactly", traps)
    clouds = [cloud_row(book, kind) for kind in kinds if kind[Vapour].cloud]
    yield table("Clouds", "Cloud, What it does, Damage a turn, Changes other clouds", clouds)
    statuses = [(status.title, status.description, workings(status)) for status in book.statuses.values()]
    yield table("Statuses", "Status, What it means, Exactly", sorted(statuses))


def page() -> str:
    return "\n".join([INTRODUCTION, *sections(load_content().book)])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
