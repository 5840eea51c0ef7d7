"""Words for whatever is on a cell, and for an item."""

from msgspec.structs import asdict

from levelgen.geometry import Cell
from riverdelve.rules.blueprints import Blueprint, Effect
from riverdelve.rules.game import Game
from riverdelve.ui.widgets import FAINT, TEXT, Line


def describe(game: Game, cell: Cell, *, reveal: bool = False) -> list[Line]:
    """Only what the player knows, unless the map is revealed."""
    stage, entities = game.stage, game.stage.entities
    tile = stage.tile(*cell) if reveal and stage.bounds.contains(*cell) else stage.remembered(*cell)
    if tile is None:
        return [("You have not seen that place.", FAINT)]
    lines: list[Line] = []
    actor = entities.actor_at.get(cell)
    if actor and actor is not game.player and (reveal or game.view.sees_actor(actor)):
        fighter, kind = actor.fighter, actor.kind
        numbers = (
            f"health {fighter.health}, attack {fighter.attack}, defence {fighter.defence}, speed {kind.speed}"
        )
        heading = f"{kind.title} ({actor.mind.state}): {numbers}." if kind.hostile else f"{kind.title}:"
        lines += [(f"{heading} {kind.description}", kind.fg)]
    props = [prop for prop in entities.props_at.get(cell, []) if reveal or prop.body.seen]
    lines += [(f"{prop.kind.title}: {item_text(prop.kind)}", prop.kind.fg) for prop in props[:2]]
    if game.view.sees(*cell) and (cloud := stage.clouds.get(cell)):
        lines.append((f"{cloud.kind}, for {cloud.turns} more turns.", TEXT))
    seen = "" if reveal or game.view.sees(*cell) else " (remembered)"
    return [*lines, (f"{tile.name.replace('_', ' ')}{seen}: {tile.description}".rstrip(": "), TEXT)]


def item_text(kind: Blueprint) -> str:
    parts = [kind.description]
    if kind.gear:
        numbers = {field: value for field, value in asdict(kind.gear).items() if type(value) is int and value}
        parts.append(", ".join(f"{field.replace('_', ' ')} {value:+}" for field, value in numbers.items()))
    for verb, effect in (("used", kind.use), ("thrown", kind.thrown)):
        if effect and (numbers_text := _numbers(effect)):
            parts.append(f"{verb}: {numbers_text}")
    return " ".join([parts[0], *(f"({part})" for part in parts[1:] if part)])


def _numbers(effect: Effect) -> str:
    shown = ("heal", "max_health", "attack", "oil", "haste", "damage", "sleep")
    return ", ".join(
        f"{field.replace('_', ' ')} {value}" for field in shown if (value := getattr(effect, field))
    )
