"""Words for whatever is on a cell, and for an item."""

from collections.abc import Iterable, Iterator

from levelgen.geometry import Cell
from riverdelve.autoplay.perils import marked_cells
from riverdelve.autoplay.sightings import last_seen
from riverdelve.rules.components.cloud import Lifetime
from riverdelve.rules.components.items import Item
from riverdelve.rules.data.blueprint import Blueprint
from riverdelve.rules.data.effect import Effect, describe_all
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import spoken, turns_of
from riverdelve.rules.effects.health import Afflict
from riverdelve.rules.effects.making import Create
from riverdelve.rules.forecast import foresee_fight, foresee_notice
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor, Entity
from riverdelve.ui.widgets import BLUE, FAINT, GOLD, RED, TEXT, Line


def describe(game: Game, cell: Cell, *, reveal: bool = False) -> list[Line]:
    """Only what the player knows, unless the map is revealed."""
    stage, entities = game.stage, game.stage.entities
    lines: list[Line] = [("You heard something here.", GOLD)] * (cell in game.sounds)
    lines += [
        (f"You last saw the {actor.kind.title} here.", FAINT) for at, actor in last_seen(game) if at == cell
    ]
    tile = stage.tile(*cell) if reveal and stage.bounds.contains(*cell) else stage.remembered(*cell)
    if tile is None:
        return [*lines, ("You have not seen that place.", FAINT)]
    actor = entities.actor_at.get(cell)
    if actor and actor is not game.player and (reveal or game.view.sees_actor(actor)):
        lines += describe_creature(game, actor)
    props = [
        prop for prop in entities.props_at.get(cell, []) if is_drawn(prop) and (reveal or prop.sighting.seen)
    ]
    lines += [(f"{prop.kind.title}: {kind_text(prop.kind)}", prop.kind.fg) for prop in props[:2]]
    if game.view.sees(*cell) and (cloud := entities.cloud_at.get(cell)):
        lines.append(
            (f"{cloud.kind.title}, for {turns_of(cloud[Lifetime].turns)}: {kind_text(cloud.kind)}", TEXT)
        )
    lines += [(f'"{cue}"', GOLD) for at, cue in stage.lockwork.cues if at == cell]
    if mark := marked_cells(game).get(cell):
        lines.append((f"The {mark.name} will fall here.", RED))
    seen = "" if reveal or game.view.sees(*cell) else " (remembered)"
    triggers = game.book.tile_triggers.get(tile.name)
    facts = ["loud underfoot"] * (tile.loudness > 1) + ["quiet underfoot"] * (tile.loudness < 0)
    facts += ["cover"] * tile.cover + (triggers.sentences() if triggers else [])
    return [*lines, (f"{spoken(tile.name)}{seen}: {_with_facts(tile.description, facts)}".rstrip(": "), TEXT)]


def is_drawn(entity: Entity) -> bool:
    return entity.kind.glyph != " "


def describe_creature(game: Game, actor: Actor) -> list[Line]:
    kind = actor.kind
    if not actor.hostile:
        return [(f"{kind.title}: {kind_text(kind)}", kind.fg)]
    state = ", ".join(
        [actor.mind.state, *(game.book.statuses[name].title.lower() for name in actor.statuses)]
    )
    numbers = f"health {actor.health.now}, attack {actor.attack}, defence {actor.defence}"
    forecast = f"{foresee_notice(game, actor)} {_fight_text(game, actor)}"
    return [
        (f"{kind.title} ({state}): {numbers}, speed {actor.creature.speed}.", kind.fg),
        (forecast, BLUE),
        (kind_text(kind), TEXT),
    ]


def _fight_text(game: Game, foe: Actor) -> str:
    blows, lost, at_once = foresee_fight(game, foe)
    health = game.player.health.now
    if at_once == 1:
        return "One blow would kill it."
    start = f"A blow now would kill it {at_once:.0%} of the time. " if at_once else ""
    outcome = (
        "you would most likely die" if lost >= health else f"cost you about {lost} of your {health} health"
    )
    return f"{start}A fight would take about {blows} blow{'s' * (blows > 1)}, and {outcome}."


def kind_text(kind: Blueprint) -> str:
    """Its description, and then all that its data says it does."""
    item = kind[Item]
    facts = [item.gear.describe()] if item.gear else []
    facts += [
        f"{verb}: {describe_all(effects)}"
        for verb, effects in (("used", item.use), ("thrown", item.thrown))
        if effects
    ]
    return _with_facts(kind.description, [*facts, *kind[Perk].sentences()])


def perk_text(description: str, perk: Perk) -> str:
    return _with_facts(description, perk.sentences())


def glossary(book: Rulebook, effects: Iterable[Effect]) -> str:
    """What each status that these effects give means, and what each thing that they make does."""
    terms = {}
    for effect in _flattened(effects):
        if isinstance(effect, Afflict):
            terms[book.statuses[effect.name].title] = book.statuses[effect.name].description
        elif isinstance(effect, Create) and effect.entity:
            terms[book.blueprints[effect.entity].title.capitalize()] = kind_text(
                book.blueprints[effect.entity]
            )
    return "".join(f" {title}: {text}" for title, text in terms.items() if text)


def _flattened(effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        yield from _flattened(effect.parts())


def _with_facts(description: str, facts: list[str]) -> str:
    return " ".join([description, *(f"({fact})" for fact in facts if fact)]).strip()
