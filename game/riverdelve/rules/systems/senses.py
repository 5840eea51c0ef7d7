"""Who sees the player, and who hears what."""

import numpy as np

from levelgen.geometry import Cell, Rect
from levelgen.paths.sound import sound_map
from riverdelve.rules.aiming import gap
from riverdelve.rules.awareness import ON_WATCH, PATIENCE, raise_alarm, state_at
from riverdelve.rules.data.values import TURN
from riverdelve.rules.events import Heard, Sounded
from riverdelve.rules.game import Game
from riverdelve.rules.systems.base import System
from riverdelve.rules.watching import alarm_rates
from riverdelve.rules.world.entity import Actor
from riverdelve.rules.world.passability import muffling

_CALMS_BY = 4
#: Alarm for each unit of loudness that reaches a monster.
_STARTLES, _STARTLES_SLEEPER = 14, 8
_HEARS_STEPS_WITHIN = 7
_KEENEST = 10  # sound is followed this far past silence, for those with sharp ears


def _on_watch(game: Game) -> list[Actor]:
    return [
        actor
        for actor in game.view.actors
        if actor.mind.state in ON_WATCH and actor.hostile and not actor.mods.helpless and actor.health.now > 0
    ]


def _loudest_on_each_cell(sounds: list[Sounded]) -> list[Sounded]:
    """The first of them, in the order in which they were made."""
    loudest: dict[Cell, Sounded] = {}
    for sound in sounds:
        if sound.cell not in loudest or sound.loudness > loudest[sound.cell].loudness:
            loudest.pop(sound.cell, None)
            loudest[sound.cell] = sound
    return list(loudest.values())


class Watch(System):
    """Alarm rises in those who can tell that the player is there, and falls in the rest."""

    def run(self, game: Game, time: int) -> None:
        if game.rules.awareness == "sudden" or not (watchers := _on_watch(game)):
            return
        stage = game.stage
        for watcher, (rate, limit) in zip(watchers, alarm_rates(game, watchers), strict=True):
            mind = watcher.mind
            if mind.state not in ON_WATCH or game.stage is not stage:  # its pack has just roused it
                continue
            if rate:
                raise_alarm(game, watcher, rate * time // TURN, game.player.cell, limit)
                if mind.state == "hunting":  # noticing is its action
                    watcher.energy.amount -= TURN
            elif mind.alarm and not (mind.state == "searching" and mind.patience > 0):
                mind.alarm = max(mind.alarm - _CALMS_BY, 0)
                if mind.state != "asleep":
                    mind.state = state_at(mind.alarm)


class Hearing(System):
    """All of the turn's sounds flood the map at once."""

    needs_time = False

    def run(self, game: Game, time: int) -> None:
        if game.rules.awareness == "sudden" or game.ending:
            return
        view = game.view
        sounds = [
            event for event in game.events if type(event) is Sounded and view.area.contains(*event.cell)
        ]
        if time:
            game.sounds = self._footsteps(game)
        if not sounds:
            return
        losses = muffling(game.stage.tiles).take(view.ids)
        sources = [(*view.local(sound.cell), sound.loudness + _KEENEST) for sound in sounds]
        heard, corner = sound_map(losses, sources).ravel().data, view.top * view.width + view.left
        rivals = _loudest_on_each_cell(sounds)
        for monster in view.actors:
            x, y = monster.position.cell
            level = heard[y * view.width + x - corner]
            # A hunter that has the player in sight has no use for its ears.
            if level and (monster.mind.patience != PATIENCE or monster.mind.state != "hunting"):
                level += min(monster.senses.hearing + monster.mods.hearing, _KEENEST) - _KEENEST
                if level > 0 and monster.hostile and not monster.mods.helpless and monster.health.now > 0:
                    self._react(game, monster, level, rivals)
        for sound in sounds:
            if sound.source is not game.player and not view.sees(*sound.cell):
                reach = sound.loudness + game.player.mods.hearing
                if reach > 0 and sound_map(losses, [(*view.local(sound.cell), reach)]).item(view.eye[::-1]):
                    game.sounds.append(sound.cell)
                    game.emit(Heard(sound.cell))

    def _react(self, game: Game, monster: Actor, level: int, sounds: list[Sounded]) -> None:
        here, loudest = monster.position.cell, sounds[0]
        if len(sounds) > 1:
            loudest = max(sounds, key=lambda sound: sound.loudness - gap(sound.cell, here))
        if loudest.source is monster:
            return
        if monster.mind.state == "hunting":
            monster.mind.goal = loudest.cell
        elif monster.mind.state in ON_WATCH:
            startle = _STARTLES_SLEEPER if monster.mind.state == "asleep" else _STARTLES
            raise_alarm(game, monster, level * startle, loudest.cell)

    def _footsteps(self, game: Game) -> list[Cell]:
        """Where monsters that the player cannot see have just stepped, within earshot."""
        view, player = game.view, game.player
        reach = _HEARS_STEPS_WITHIN + player.senses.hearing + player.mods.hearing
        left, top, width, height = Rect(view.x, view.y, 1, 1).grown(reach - 1).overlap(view.area)
        right, bottom = left + width, top + height
        cells = {
            (x, y)
            for actor in view.out_of_sight
            for x, y in (actor.position.cell,)
            if left <= x < right and top <= y < bottom and actor in game.stepped_from
            if actor.sighting.last_turn != game.turn  # or an effect has just shown where it is
            if actor.hostile and not actor.flies and actor.health.now > 0
        }
        if not cells:
            return []
        heard = sound_map(muffling(game.stage.tiles).take(view.ids), np.array([(*view.eye, reach)]))
        return sorted(cell for cell in cells if heard.item(view.index(*cell)))
