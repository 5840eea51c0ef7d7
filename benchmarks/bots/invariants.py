"""What must hold on every turn of any game."""

import re
from collections import Counter
from pathlib import Path

from riverdelve.autoplay.errands import explore
from riverdelve.autoplay.perils import peril_at
from riverdelve.rules import events
from riverdelve.rules.actions import Action, Move, Trade
from riverdelve.rules.aiming import gap
from riverdelve.rules.components.items import Item, Stack, is_item
from riverdelve.rules.game import Game, Refusal
from riverdelve.rules.log import Message
from riverdelve.rules.turns import play
from riverdelve.rules.world.entity import Actor
from riverdelve.saves.archive import Capture, unpack
from riverdelve.saves.replay import Recording, fingerprint


class Breach(Exception):
    """An invariant does not hold."""


def items_on_stage(game: Game) -> Counter[str]:
    """On the ground and in packs."""
    stage, found = game.stage, Counter[str]()
    for prop in stage.entities.props_in(stage.bounds):
        if is_item(prop.kind):
            found[prop.kind.name] += prop[Stack].count
    for actor in stage.entities.actors_in(stage.bounds):
        found.update(actor.pack.items)
    return found + Counter(stage.lockwork.ring)


def check_items(game: Game, before: Counter[str]) -> None:
    """An item comes or goes only by an event that says so."""
    after, may_go, may_come = items_on_stage(game), set(), set()
    for event in game.events:
        if type(event) in (events.Used, events.Lost) or (
            type(event) is events.Threw and event.kind[Item].thrown and not event.kind[Item].reusable
        ):
            may_go.add(event.kind.name)
        elif type(event) is events.Invoked and event.ability.spends:
            may_go.update(event.actor.pack.items, before)
        elif type(event) is events.Told and event.text.startswith("You give"):
            may_go.update(name for name in before if game.book.blueprints[name].title in event.text)
        elif type(event) is events.Died and not game.view.sees(*event.actor.cell):
            may_go.update(event.actor.pack.items)  # it may have fallen where nothing can land
        elif type(event) is events.Took:
            may_come.add(event.kind.name)
        elif type(event) is events.Spawned:
            entity = event.entity
            may_come.update(entity.pack.items if isinstance(entity, Actor) else [entity.kind.name])
    if gone := set(before - after) - may_go:
        raise Breach(f"{', '.join(sorted(gone))} vanished without a word")
    if come := set(after - before) - may_come:
        raise Breach(f"{', '.join(sorted(come))} came from nowhere")


def check_footing(game: Game) -> None:
    """Nothing stands, and no item lies, in a wall."""
    entities, area = game.stage.entities, game.view.area
    for entity in (
        *entities.actors_in(area),
        *(prop for prop in entities.props_in(area) if is_item(prop.kind)),
    ):
        tile = game.stage.tile(*entity.cell)
        if tile.solid and not tile.door:
            raise Breach(f"{entity} is in the {tile.name}")


def check_log(game: Game, said: list[Message], known: set[str]) -> None:
    """The log names only a kind that is `known`, or was in sight or in touch during the turn."""
    view = game.view
    places = list(game.stepped_from.items())
    places += [(event.actor, event.actor.cell) for event in game.events if type(event) is events.Died]
    known = known | _perceived(game) | {actor.kind.title for actor, cell in places if view.sees(*cell)}
    unseen = {actor.kind.title for actor in view.actors if actor.hostile} - known
    for message in said:
        text = message.text.lower()
        for title in sorted(known, key=len, reverse=True):
            text = text.replace(f"the {title}", "")
        if message.tone != "story" and (
            named := [t for t in unseen if re.search(rf"\bthe {t}\b(?! \w+,)", text)]
        ):
            raise Breach(f"the log names the unseen {named[0]}: {message.text}")


def _perceived(game: Game) -> set[str]:
    view = game.view
    near = (actor for actor in view.actors if gap(actor.cell, game.player.cell) <= 1)
    return {actor.kind.title for actor in (*view.company, *near)}


def check_errand(game: Game) -> None:
    """The step that exploring would take now is not into known harm."""
    try:
        step, (x, y) = next(explore(game)), game.player.cell
    except Refusal:
        return
    if isinstance(step, Move) and (peril := peril_at(game, (x + step.dx, y + step.dy))):
        raise Breach(f"exploring would step into the {peril.name}")


def reloaded(game: Game) -> Game:
    """By way of the bytes of a save."""
    recording = Recording(seed=str(game.seed), sight=game.sight, mods=[], edition=game.book.edition)
    return unpack(Path("memory"), lambda edition, mods: game.book, Capture(game, recording).pack([]))[0]


class Referee:
    """Plays actions, or raises a Breach. A copy, loaded afresh every `period`, must keep in step."""

    def __init__(self, period: int = 150) -> None:
        self._period, self._played = period, 0
        self._twin: Game | None = None

    def __call__(self, game: Game, action: Action) -> None:
        """In place of `play`."""
        if self._played % self._period == 0:
            self._twin = reloaded(game)
        self._played += 1
        stage, items, known, turn = game.stage, items_on_stage(game), _perceived(game), game.turn
        known |= {actor.kind.title for actor in game.view.actors if actor.sighting.seen}
        try:
            if play(game, action) and game.stage is stage and not game.ending:
                if not stage.world and not isinstance(
                    action, Trade
                ):  # open land comes and goes, with its items
                    check_items(game, items)
                check_log(game, [message for message in game.log[-20:] if message.turn > turn], known)
            check_footing(game)
            if not game.ending and not game.stage.info.outdoors:
                check_errand(game)
            self._keep_in_step(game, action)
        except Breach as breach:
            raise Breach(f"{game.stage.info.key}, turn {game.turn}, after {action}: {breach}") from None

    def _keep_in_step(self, game: Game, action: Action) -> None:
        twin = self._twin
        play(twin, action)
        views = [(fingerprint(one), one.log[-1].text, one.view.ids.tobytes()) for one in (game, twin)]
        if views[0] != views[1]:
            raise Breach("a copy that was saved and loaded has gone differently")
