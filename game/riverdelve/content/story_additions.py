"""Folding into the story what mods add to it from outside: delves, cards and roaming monsters."""

from typing import TypeVar

import msgspec

from levelgen.arguments import unknown
from riverdelve.rules.components.mind import Conduct
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.story import AddedDelve, Delve, Floor, Story

D = TypeVar("D", bound=Delve)


def with_additions(story: Story) -> Story:
    """Each list that starts with more_ is emptied into the list that it adds to."""
    delves = list(story.delves)
    for added in story.more_delves:
        titles = [delve.title for delve in delves]
        if added.before and added.before not in titles:
            raise ValueError(f"{added.title!r}: before: {unknown('delve', added.before, titles)}")
        delves.insert(titles.index(added.before) if added.before else -1, _plain(added))
    cards, sides = story.cards + story.more_cards, story.side_delves + story.more_side_delves
    return msgspec.structs.replace(
        story,
        delves=delves,
        cards=cards,
        side_delves=sides,
        more_delves=[],
        more_cards=[],
        more_side_delves=[],
    )


def _plain(added: AddedDelve) -> Delve:
    return Delve(**{name: getattr(added, name) for name in Delve.__struct_fields__})


def with_roamers(story: Story, book: Rulebook) -> Story:
    """Each floor gains the packs of the entities that roam at its depth."""
    roamers = {name: roams for name, kind in book.blueprints.items() if (roams := kind[Conduct].roams)}

    def peopled(floor: Floor) -> Floor:
        more = {
            name: way.packs for name, way in roamers.items() if way.depths[0] <= floor.depth <= way.depths[1]
        }
        return msgspec.structs.replace(floor, packs=floor.packs | more)

    def with_floors(delve: D) -> D:
        return msgspec.structs.replace(delve, floors=list(map(peopled, delve.floors)))

    return msgspec.structs.replace(
        story,
        delves=list(map(with_floors, story.delves)),
        side_delves=list(map(with_floors, story.side_delves)),
    )
