"""Setting tiles off, and the one path by which every signal travels."""

from collections import defaultdict
from collections.abc import Iterable

from levelgen.geometry import Cell
from levelgen.tiles import Tile
from riverdelve.rules.casting import receive_signal
from riverdelve.rules.game import Game, clear_landing
from riverdelve.rules.lock_events import Discovered, SetOff, Shifted, Unlocked
from riverdelve.rules.world.passability import passable


def happen(game: Game, cell: Cell, trigger: str) -> bool:
    """Set off the tile on a cell, if this is its trigger."""
    stage = game.stage
    tile = stage.tile(*cell)
    if tile.set_off_by != trigger:
        return False
    if tile.key:
        game.emit(Unlocked(cell, tile, game.book.blueprints[tile.key]))
    else:
        game.emit(Discovered(cell, tile) if tile.secret else SetOff(cell, tile))
    _turn(game, cell, tile.opens_to)
    reached = _relay(game, stage.wires.get(cell, ()), [cell])
    _turn(game, cell, {"burn": tile.burns_to, "shut": tile.closes_to}.get(trigger, ""))
    game.refresh_view()
    _deliver(game, reached)
    return True


def send_signal(game: Game, targets: Iterable[Cell]) -> None:
    """From an effect, of which the proof knows nothing."""
    stage = game.stage
    reached = _relay(game, targets, [])
    if any(stage.tile(*cell) is not old for cell, old in reached):
        stage.lockwork.meddled = True
        game.refresh_view()
    _deliver(game, reached)


def _relay(game: Game, targets: Iterable[Cell], senders: list[Cell]) -> list[tuple[Cell, Tile]]:
    """Change the tiles that a signal reaches, and return each cell with the tile that it had."""
    stage, queue, reached = game.stage, list(targets), []
    for cell in queue:
        if not stage.bounds.contains(*cell):
            continue
        tile = stage.tile(*cell)
        if tile.trigger != "signal":
            _turn(game, cell, tile.signal_to)
        elif cell in senders:
            continue
        else:
            senders.append(cell)
            _turn(game, cell, tile.opens_to)
            queue += stage.wires.get(cell, ())
        reached.append((cell, tile))
    return reached


def _deliver(game: Game, reached: list[tuple[Cell, Tile]]) -> None:
    stage, changes = game.stage, defaultdict(list)
    for cell, old in reached:
        if (new := stage.tile(*cell)) is not old:
            changes[old.name, new.name].append(cell)
    for (before, after), cells in changes.items():
        game.emit(Shifted(cells, stage.tiles[before], stage.tiles[after]))
    for cell, old in reached:
        if game.stage is stage:
            receive_signal(game, cell, old.name)


def _turn(game: Game, cell: Cell, name: str) -> None:
    """A change that the proof knows of. A monster scrambles clear of ground that can no longer hold it."""
    if not name:
        return
    stage = game.stage
    meddled = stage.lockwork.meddled
    stage.set_tile(*cell, name)
    stage.lockwork.meddled = meddled
    monster = stage.entities.actor_at.get(cell)
    if monster and monster is not game.player:
        fits = passable(stage.tiles, monster.creature.gait)[stage.tiles.id_of(name)]
        if not fits:
            stage.entities.move(monster, clear_landing(stage, cell))
