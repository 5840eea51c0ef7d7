"""Drawing one run's story from the pools of adventure.toml."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from levelgen.seeds import Rng, Seed
from riverdelve.rules.data.story import Card, Delve, Floor, Story

D = TypeVar("D", bound=Delve)


def draw_story(story: Story, seed: Seed) -> Story:
    """The same story with nothing left to draw. No card comes twice until its pool has run out."""
    decks: dict[str, list[Card]] = {}
    dice = {card.pool: Rng(seed, "pool", card.pool) for card in story.cards}

    def draw(pool: str) -> Card:
        deck = decks[pool] = decks.get(pool) or story.pool(pool)
        return deck.pop(dice[pool].weighted({index: card.weight for index, card in enumerate(deck)}))

    def drawn_floor(floor: Floor, shared: list[Card]) -> Floor:
        for card in (*map(draw, floor.draws), *shared):
            floor = with_card(floor, card)
        return replace(floor, draws=[])

    def drawn_delve(delve: D) -> D:
        cards = [draw(pool) for pool in delve.draws]
        return replace(
            delve,
            arrival=" ".join(filter(None, [delve.arrival, *(card.says for card in cards)])),
            floors=[drawn_floor(floor, cards) for floor in delve.floors],
            draws=[],
        )

    sides = sorted(Rng(seed, "side delves").shuffled(range(len(story.side_delves)))[: story.side_count])
    return replace(
        story,
        delves=[drawn_delve(delve) for delve in story.delves],
        side_delves=[drawn_delve(story.side_delves[index]) for index in sides],
        island=drawn_floor(story.island, []),
        cards=[],
    )


def with_card(floor: Floor, card: Card) -> Floor:
    return replace(
        floor,
        recipe=card.recipe or floor.recipe,
        keeper=card.keeper or floor.keeper,
        ambient=card.ambient or floor.ambient,
        awake=card.awake or floor.awake,
        packs=floor.packs
        | {name: min(floor.packs.get(name, 0) + more, 50) for name, more in card.packs.items()},
        steps=floor.steps + card.steps,
        last_steps=floor.last_steps + card.last_steps,
        without=floor.without + card.without,
    )


def possible_floors(story: Story) -> Iterator[Floor]:
    """Each floor as it is written; and each card, on the first floor that can draw it."""
    tried = set[str]()
    places = [(floor, delve.draws) for delve in story.every_delve for floor in delve.floors]
    for floor, shared in [(story.island, []), *places]:
        yield floor
        for pool in (*floor.draws, *shared):
            yield from (with_card(floor, card) for card in story.pool(pool) if pool not in tried)
            tried.add(pool)
