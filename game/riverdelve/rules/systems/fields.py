"""Fire, gas, water and the like."""

from levelgen.geometry import DIRECTIONS, Cell
from riverdelve.rules.clouds import add_cloud, can_hold, cloud_of
from riverdelve.rules.components.cloud import Cloud, Lifetime
from riverdelve.rules.game import Game
from riverdelve.rules.systems.base import System
from riverdelve.rules.world.entity import Entity


class Fields(System):
    """Clouds thin, spread and change one another; and whatever else has a Lifetime runs it down."""

    def run(self, game: Game, time: int) -> None:
        entities = game.stage.entities
        for entity in sorted(entities.having(Lifetime), key=lambda entity: entity.position.cell):
            if not (lifetime := entity.get(Lifetime)):  # another cloud has just taken its place
                continue
            lifetime.turns -= 1
            cloud = cloud_of(entity) if entities.cloud_at.get(entity.cell) is entity else None
            if lifetime.turns <= 0:
                entities.remove(entity)
                if cloud and cloud.leaves:
                    add_cloud(game, cloud.leaves, cloud.spread_turns or Lifetime().turns, entity.cell)
            elif cloud and (cloud.spread or cloud.meets):
                x, y = entity.cell
                for dx, dy in DIRECTIONS[:4]:
                    if game.view.area.contains(x + dx, y + dy):
                        self._reach(game, entity, cloud, lifetime.turns, (x + dx, y + dy))

    def _reach(self, game: Game, source: Entity, cloud: Cloud, turns_left: int, cell: Cell) -> None:
        stage = game.stage
        other = stage.entities.cloud_at.get(cell)
        turns = cloud.spread_turns or turns_left // 2
        if other and other.kind.name in cloud.meets:
            add_cloud(game, cloud.meets[other.kind.name], max(turns, 2), cell)
            return
        if not cloud.spread or (other and not cloud.burns):
            return
        tile = stage.tile(*cell)
        if cloud.burns or cloud.over:
            fits = bool(cloud.burns and tile.burns_to) or (
                not other and (tile.name in cloud.over or tile.still in cloud.over)
            )
        else:
            fits = not other and can_hold(cloud, tile) and not (tile.door and tile.opaque)
        odds = cloud.spread * (cloud.outdoors if stage.info.outdoors else 1)
        if fits and turns > 1 and odds and game.rng.chance(odds):
            add_cloud(game, source.kind.name, turns, cell)
