"""What light costs and gives, and what it shows."""

from riverdelve.rules.components.light import Torch
from riverdelve.rules.events import OilLow
from riverdelve.rules.flames import can_heal, heals_unaided, hearth, set_lantern, set_torch
from riverdelve.rules.game import Game
from riverdelve.rules.growth import gain_experience
from riverdelve.rules.systems.base import System

LOW_OIL = 100


class Flames(System):
    """The player's wounds close in light, and the lantern burns its oil."""

    def run(self, game: Game, time: int) -> None:
        self._mend(game)
        lantern = game.lantern
        if not lantern.lit or game.view.daylight or not game.mode.burns_oil:
            return
        burnt, lantern.dregs = divmod(lantern.dregs + max(100 + game.player.mods.oil_use, 0), 100)
        lantern.oil = max(lantern.oil - burnt, 0)
        if not lantern.oil:
            set_lantern(game, game.player, lit=False, cause="want of oil")
        elif lantern.oil <= LOW_OIL < lantern.oil + burnt:
            game.emit(OilLow())

    def _mend(self, game: Game) -> None:
        health, mods = game.player.health, game.player.mods
        if health.now >= health.full or mods.no_healing or not can_heal(game):
            return
        progress = health.mending + health.full * max(100 + mods.mending, 0) // 100
        healed, health.mending = divmod(progress, game.rules.turns_to_heal)
        health.now = min(health.now + healed, health.full)
        if healed and not heals_unaided(game) and (torch := hearth(game)):
            torch[Torch].spent += healed
            if torch[Torch].spent >= game.rules.torch_healing > 0:
                set_torch(game, torch, lit=False, by=None)


class Sight(System):
    """The player looks round, and takes note of each monster in view."""

    needs_time = False

    def run(self, game: Game, time: int) -> None:
        game.look_around()
        turn, share = game.turn, game.rules.sighting_share
        for foe in game.view.company:
            sighting = foe.sighting
            sighting.last_at, sighting.last_turn = foe.position.cell, turn
            if not sighting.seen:
                sighting.seen = True
                if foe.hostile and not foe.identity.generation:
                    gain_experience(game, foe.creature.experience * share)
