"""What stops an errand: anything that changes the situation."""

import numpy as np

from riverdelve.autoplay.ailments import is_dying, steps_hurt
from riverdelve.autoplay.perils import perils_in
from riverdelve.rules import events
from riverdelve.rules.data.values import a
from riverdelve.rules.game import Game
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.stage import MEMORY

_STAIRS_REACH = 200
#: A calm foe that was seen this recently is no news, or exploring would stop at it again and again.
_REMEMBERS_FOR = 60
_CALM = ("asleep", "unaware")
_ALWAYS = (
    events.Spotted,
    events.Roused,
    events.Cue,
    events.Warned,
    events.Heard,
    events.OilLow,
    events.Arrived,
    events.LevelGained,
)


def is_danger(game: Game, event: events.Event) -> bool:
    """Whether something has just been done to the player, or is about to be."""
    player = game.player
    match event:
        case (
            events.Struck(target=actor)
            | events.Stolen(victim=actor)
            | events.Shoved(actor)
            | events.Fell(actor)
        ):
            return actor is player
        case events.Hurt(actor):
            return actor is player and (not event.lingering or _is_grave(game, event))
        case events.StatusGained(actor, status):
            return actor is player and not status.helpful
        case events.LanternChanged(actor, _, cause):
            return actor is player and bool(cause)
        case events.Spawned(entity):
            return isinstance(entity, Actor) and entity.hostile and game.view.sees_actor(entity)
    return isinstance(event, events.Warned | events.Roused)


def _is_grave(game: Game, wound: events.Hurt) -> bool:
    """Whether a lingering wound will not just wear off: it will kill, or the player's own deeds renew it."""
    return is_dying(game) or steps_hurt(game) or 2 * wound.damage >= game.player.health.now


def why_not_dawdle(game: Game) -> str:
    """Empty unless even one step of exploring or resting would be a gift to a hunter."""
    for foe in game.view.foes:
        if foe.mind.state == "hunting" and not foe.mods.helpless:
            return f"Not while the {foe.kind.title} is hunting you."
    return ""


def why_not_go_on(game: Game) -> str:
    """Empty if many turns may pass unattended."""
    player = game.player
    if is_dying(game):
        return "What ails you will kill you, unless you do something about it."
    if player.mods.confused:
        return "You are too confused."
    for foe in game.view.foes:
        if foe.mind.state not in (*_CALM, "fleeing", "lurking") and not foe.mods.helpless:
            return f"The {foe.kind.title} is {foe.mind.state}."
    return ""


class Interrupts:
    """Make one as an errand begins."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._known = {
            actor
            for actor in game.view.actors
            if actor.sighting.last_at and game.turn - actor.sighting.last_turn < _REMEMBERS_FOR
        }
        self._in_view = set(game.view.foes)
        self._perils = set(perils_in(game, game.view.area))
        self._watched = game.stage.bounds.overlap(game.view.area.grown(_STAIRS_REACH))
        self._stairs = self._stairs_in_memory()

    def _stairs_in_memory(self) -> int:
        stage = self._game.stage
        if stage.info.outdoors:
            return 0
        memory = stage.window(MEMORY, self._watched.overlap(stage.bounds))
        return sum(int((memory == id_).sum()) for id_ in np.flatnonzero(stage.tiles.column("stairs_down")))

    def reason(self) -> str | None:
        """Call it after each step. None to go on; otherwise why not, or "" if the log has said so already."""
        game = self._game
        news = [event for event in game.events if isinstance(event, _ALWAYS) or is_danger(game, event)]
        # The log is silent on lingering wounds, so one that stops an errand needs a reason.
        if game.ending or any(not (isinstance(event, events.Hurt) and event.lingering) for event in news):
            return ""
        for foe in game.view.foes:
            is_new = foe not in self._known or foe.mind.state != "asleep"
            if is_new and foe not in self._in_view:
                return f"You spot {a(foe.kind.title)}."
        for cell, peril in perils_in(game, game.view.area).items():
            if cell not in self._perils and cell in game.stage.entities.cloud_at:
                return f"You stop at the sight of the {peril.name}."
        if self._stairs_in_memory() > self._stairs:
            return "You find stairs that lead down."
        return why_not_go_on(game) or None
