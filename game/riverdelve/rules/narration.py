"""The log's words for each event, as far as the player can tell what happened."""

from collections.abc import Callable
from typing import Any

from levelgen.geometry import Cell
from riverdelve.rules import events
from riverdelve.rules.components.items import Stack, amount_of
from riverdelve.rules.data.values import Tone, a
from riverdelve.rules.lock_events import LOCK_TELLERS
from riverdelve.rules.log import compass_point
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.vision import Vision

Wording = tuple[str, Tone] | None


def narrate(event: events.Event, view: Vision) -> Wording:
    teller = _TELLERS.get(type(event))
    words = teller(event, view) if teller else None
    return words and (words[0][:1].upper() + words[0][1:], words[1])


def _perceives(view: Vision, actor: Actor) -> bool:
    x, y = actor.cell
    return actor is view.player or max(abs(x - view.x), abs(y - view.y)) <= 1 or view.sees_actor(actor)


def _way_to(view: Vision, cell: Cell) -> str:
    return compass_point(view.player.cell, cell)


def _name(view: Vision, actor: Actor) -> str:
    if actor is view.player:
        return "you"
    if _perceives(view, actor):
        return f"the {actor.kind.title}"
    return f"something in the dark to the {_way_to(view, actor.cell)}"


def _does(view: Vision, actor: Actor, you: str, it: str, rest: str, tone: Tone = "plain") -> Wording:
    """The same deed, by the player or by a creature in sight."""
    if actor is view.player:
        return f"you {you}{rest}.", tone
    return (f"the {actor.kind.title} {it}{rest}.", "plain") if _perceives(view, actor) else None


def _struck(blow: events.Struck, view: Vision) -> Wording:
    attacker, target, damage = _name(view, blow.attacker), _name(view, blow.target), blow.damage
    shield = " Something turns most of the blow." * blow.resisted
    if blow.target is view.player:
        return f"{attacker} {blow.verb} you for {damage}.{shield}", "bad"
    if blow.attacker is not view.player:
        return (f"{attacker} {blow.verb} {target}.", "plain") if _perceives(view, blow.target) else None
    if damage >= blow.target.health.now:
        return f"you kill {target}{' before it stirs' * blow.sneak}.", "good"
    if blow.sneak:
        return f"you catch {target} unaware, for {damage}!{shield}", "plain"
    return f"you hit {target} for {damage}.{shield}", "plain"


def _hurt(hurt: events.Hurt, view: Vision) -> Wording:
    actor = hurt.actor
    if actor is view.player:
        return None if hurt.lingering else (f"you take {hurt.damage} damage from {hurt.cause}!", "bad")
    if hurt.damage >= actor.health.now and view.sees_actor(actor):
        return f"the {actor.kind.title} is killed by {hurt.cause}.", "good"
    return None


def _fell(fall: events.Fell, view: Vision) -> Wording:
    if fall.actor is view.player:
        return "you plunge into the dark, and land hard.", "bad"
    return (
        (f"the {fall.actor.kind.title} falls into the chasm.", "good")
        if view.sees(*fall.actor.cell)
        else None
    )


def _roused(event: events.Roused, view: Vision) -> Wording:
    deeds = {"suspicious": "stops, and looks round", "searching": "comes to look", "hunting": "notices you"}
    deed = "wakes" if event.before == "asleep" else deeds[event.after]
    return f"the {event.actor.kind.title} {deed}.", "plain"


def _spawned(event: events.Spawned, view: Vision) -> Wording:
    if isinstance(event.entity, Actor) and view.sees_actor(event.entity):
        return f"{a(event.entity.kind.title)} appears.", "bad" if event.entity.hostile else "plain"
    return None


def _stolen(theft: events.Stolen, view: Vision) -> Wording:
    if theft.victim is view.player:
        return f"{_name(view, theft.thief)} snatches your {theft.kind.title}!", "bad"
    return _does(view, theft.thief, "steal", "steals", f" {a(theft.kind.title)}", "good")


def _invoked(event: events.Invoked, view: Vision) -> Wording:
    if event.actor is view.player or not event.ability.says:
        return None
    return (
        (f"{_name(view, event.actor)} {event.ability.says}.", "story")
        if _perceives(view, event.actor)
        else None
    )


def _lantern(event: events.LanternChanged, view: Vision) -> Wording:
    whose = "your" if event.actor is view.player else "its"
    if event.cause and event.actor is view.player:
        return f"{event.cause} puts your lantern out.", "bad"
    verbs = ("light", "lights") if event.lit else ("lose", "loses") if event.cause else ("douse", "douses")
    return _does(view, event.actor, *verbs, f" {whose} {'light' if event.cause else 'lantern'}")


def _torch(event: events.TorchChanged, view: Vision) -> Wording:
    if isinstance(event.by, Actor) and _perceives(view, event.by):
        return _does(view, event.by, *(("light", "lights") if event.lit else ("snuff", "snuffs")), " a torch")
    return (
        (f"a torch {'flares up' if event.lit else 'goes out'}.", "plain") if view.sees(*event.cell) else None
    )


def _status_gained(event: events.StatusGained, view: Vision) -> Wording:
    status = event.status
    return _does(
        view, event.actor, "are", "is", f" {status.title.lower()}", "good" if status.helpful else "bad"
    )


def _status_ended(event: events.StatusEnded, view: Vision) -> Wording:
    return (
        (f"you are no longer {event.status.title.lower()}.", "plain") if event.actor is view.player else None
    )


def _equipped(event: events.Equipped, view: Vision) -> Wording:
    verbs = ("equip", "equips") if event.worn else ("put away", "puts away")
    return _does(view, event.actor, *verbs, f" the {event.kind.title}", "good" if event.worn else "plain")


_TELLERS: dict[type[events.Event], Callable[[Any, Vision], Wording]] = {
    **LOCK_TELLERS,
    events.Told: lambda event, view: (event.text, event.tone),
    events.Cue: lambda event, view: (event.text, event.tone),
    events.Struck: _struck,
    events.Hurt: _hurt,
    events.Fell: _fell,
    events.Roused: _roused,
    events.Spawned: _spawned,
    events.Stolen: _stolen,
    events.Invoked: _invoked,
    events.LanternChanged: _lantern,
    events.TorchChanged: _torch,
    events.StatusGained: _status_gained,
    events.StatusEnded: _status_ended,
    events.Equipped: _equipped,
    events.Warned: lambda event, view: (f"{_name(view, event.actor)} {event.ability.warning}!", "bad"),
    events.Spotted: lambda event, view: (
        f"you see {amount_of(event.entity.kind, event.entity[Stack].count)}.",
        "plain",
    ),
    events.Took: lambda event, view: _does(
        view, event.actor, "take", "takes", f" {amount_of(event.kind, event.count)}", "good"
    ),
    events.Dropped: lambda event, view: _does(view, event.actor, "drop", "drops", f" the {event.kind.title}"),
    events.Used: lambda event, view: _does(
        view, event.actor, "use", "uses", f" the {event.kind.title}", "good"
    ),
    events.Threw: lambda event, view: _does(view, event.actor, "throw", "throws", f" the {event.kind.title}"),
    events.Lost: lambda event, view: (f"{a(event.kind.title)} is lost for good.", "bad"),
    events.OilLow: lambda event, view: ("your lantern is low on oil.", "bad"),
    events.Heard: lambda event, view: (f"you hear something to the {_way_to(view, event.cell)}.", "plain"),
    events.LevelGained: lambda event, view: (f"you reach level {event.level}!", "good"),
    events.Learnt: lambda event, view: (f"you learn {event.talent.title}.", "good"),
}
