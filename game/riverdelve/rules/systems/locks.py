"""What locks and machines do because of where the player is."""

from levelgen.proof.board import around
from riverdelve.rules.aiming import gap
from riverdelve.rules.events import Cue
from riverdelve.rules.game import Game
from riverdelve.rules.rescue import rescue
from riverdelve.rules.signals import happen
from riverdelve.rules.systems.base import System


class Machinery(System):
    """Tiles beside the player answer to the lantern, secrets show in light, and cues are read."""

    needs_time = False

    def run(self, game: Game, time: int) -> None:
        stage, lockwork, player = game.stage, game.stage.lockwork, game.player
        if not lockwork.active or game.ending:
            return
        rescue(game)
        for cell in around(player.cell):
            if game.stage is stage and stage.bounds.contains(*cell):
                tile = stage.tile(*cell)
                # One with a key or a wire does more than open, so the player has to choose to bump it.
                if (
                    tile.secret
                    and game.view.player_lit
                    and not (tile.key or tile.gives or cell in stage.wires)
                ):
                    happen(game, cell, "bump")
                elif tile.trigger:
                    happen(game, cell, "light" if player.has_flame else "dark")
        for entrance, cue in lockwork.cues if game.stage is stage else ():
            if gap(player.cell, entrance) <= 1 and entrance not in lockwork.visited:
                lockwork.visited.append(entrance)
                game.emit(Cue(f'Words are cut in the threshold: "{cue}"', "story"))
