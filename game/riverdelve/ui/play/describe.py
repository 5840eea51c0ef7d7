"""Words for whatever is on a cell, and for an item."""

from collections.abc import Iterable, Iterator

from levelgen.geometry import Cell
from riverdelve.autoplay.perils import marked_cells
from riverdelve.autoplay.sightings import last_seen
from riverdelve.rules.combat import melee_power
from riverdelve.rules.components.cloud import Lifetime
from riverdelve.rules.components.creature import Body
from riverdelve.rules.components.items import Item, is_item
from riverdelve.rules.data.blueprint import PLAYER, Blueprint
from riverdelve.rules.data.effect import Effect, describe_all
from riverdelve.rules.data.perk import Perk
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.data.values import spoken, turns_of
from riverdelve.rules.data.voice import IT, YOU, Voice
from riverdelve.rules.effects.health import Afflict
from riverdelve.rules.effects.making import Create
from riverdelve.rules.forecast import foresee_fight, foresee_notice
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor, Entity
from riverdelve.ui.widgets import BLUE, FAINT, GOLD, RED, TEXT, Line


def describe(game: Game, cell: Cell, *, reveal: bool = False) -> list[Line]:
    """Only what the player knows, unless the map is revealed."""
    stage, entities, book = game.stage, game.stage.entities, game.book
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
    lines += [(f"{prop.kind.title}: {kind_text(book, prop.kind)}", prop.kind.fg) for prop in props[:2]]
    if game.view.sees(*cell) and (cloud := entities.cloud_at.get(cell)):
        lines.append(
            (
                f"{cloud.kind.title}, for {turns_of(cloud[Lifetime].turns)}: {kind_text(book, cloud.kind)}",
                TEXT,
            )
        )
    lines += [(f'"{cue}"', GOLD) for at, cue in stage.lockwork.cues if at == cell]
    if mark := marked_cells(game).get(cell):
        lines.append((f"The {mark.name} will fall here.", RED))
    seen = "" if reveal or game.view.sees(*cell) else " (remembered)"
    triggers = book.tile_triggers.get(tile.name)
    facts = ["loud underfoot"] * (tile.loudness > 1) + ["quiet underfoot"] * (tile.loudness < 0)
    facts += ["cover"] * tile.cover + (triggers.sentences(Voice(book)) if triggers else [])
    title = spoken(tile.name)
    description = "" if tile.description.rstrip(".").lower() == title else tile.description
    return [*lines, (f"{title}{seen}: {_with_facts(description, facts)}".rstrip(": "), TEXT)]


def is_drawn(entity: Entity) -> bool:
    return entity.kind.glyph != " "


def describe_creature(game: Game, actor: Actor) -> list[Line]:
    kind = actor.kind
    if not actor.hostile:
        return [(f"{kind.title}: {kind_text(game.book, kind)}", kind.fg)]
    state = ", ".join(
        [actor.mind.state, *(game.book.statuses[name].title.lower() for name in actor.statuses)]
    )
    power = melee_power(game, actor, game.player)
    attack = f"{actor.attack}" + f" ({power} as things stand)" * (power != actor.attack)
    numbers = f"health {actor.health.now}, attack {attack}, defence {actor.defence}"
    forecast = f"{foresee_notice(game, actor)} {_fight_text(game, actor)}"
    return [
        (f"{kind.title} ({state}): {numbers}, speed {actor.creature.speed}.", kind.fg),
        (forecast, BLUE),
        (kind_text(game.book, kind), TEXT),
    ]


def _fight_text(game: Game, foe: Actor) -> str:
    fight, health = foresee_fight(game, foe), game.player.health.now
    if fight.first_blow_kills == 1:
        return "One blow would kill it."
    start = "A fight"
    if fight.first_blow_kills:
        start = f"A blow now would kill it {fight.first_blow_kills:.0%} of the time. If not, the fight"
    if fight.health_lost >= health:
        outcome = "you would most likely die"
    elif fight.health_lost:
        outcome = f"cost you about {fight.health_lost} of your {health} health"
    else:
        outcome = "cost you little"
    return f"{start} would take about {fight.blows_to_win} blows, and {outcome}."


def kind_facts(book: Rulebook, kind: Blueprint) -> list[str]:
    """All that its data says it does. An item's facts are addressed to the player, who will use it."""
    item, carried = kind[Item], is_item(kind)
    voice = Voice(book, YOU if carried or kind.name == PLAYER else IT)
    uses = {"used": describe_all(item.use, voice.at(YOU)), "thrown": describe_all(item.thrown, voice)}
    facts = [item.gear.describe(voice)] if item.gear else []
    facts += [f"{verb}: {words}" for verb, words in uses.items() if words]
    return [*filter(None, facts), *kind[Perk].sentences(voice, borne=bool(kind[Body].health or item.gear))]


def kind_text(book: Rulebook, kind: Blueprint) -> str:
    """Its description, and then its facts."""
    return _with_facts(kind.description, kind_facts(book, kind))


def perk_text(book: Rulebook, description: str, perk: Perk) -> str:
    """Of one of the player's talents or statuses."""
    return _with_facts(description, perk.sentences(Voice(book, YOU)))


def glossary(book: Rulebook, effects: Iterable[Effect]) -> str:
    """What each status that these effects give means, and what each thing that they make does."""
    terms = {}
    for effect in _flattened(effects):
        if isinstance(effect, Afflict):
            status = book.statuses[effect.name]
            facts = "; ".join(status.sentences(Voice(book, "the bearer")))
            terms[status.title] = status.description or f"{facts}." * bool(facts)
        elif isinstance(effect, Create) and effect.entity:
            kind = book.blueprints[effect.entity]
            terms[kind.title.capitalize()] = kind_text(book, kind)
    return "".join(f" {title}: {text}" for title, text in terms.items() if text)


def _flattened(effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        yield from _flattened(effect.parts())


def _with_facts(description: str, facts: list[str]) -> str:
    return " ".join([description, *(f"({fact})" for fact in facts if fact)]).strip()
