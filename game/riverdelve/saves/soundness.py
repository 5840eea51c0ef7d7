"""What the rules take for granted of a game, checked before a snapshot is trusted."""

from collections.abc import Iterator

from levelgen import fov
from levelgen.countryside.world import Countryside
from levelgen.geometry import Cell, Rect
from riverdelve.rules.modes.adventure.quest import ISLAND, RIVER
from riverdelve.rules.world.stage import HEIGHTS, TILES, UNKNOWN, StageLayers
from riverdelve.saves.records import Snapshot, StageRecord

_WORLD = Rect(0, 0, 0, 0).grown(2 * 10**12)


def check_sound(snapshot: Snapshot, arrays: list[StageLayers]) -> None:
    """Raises a ValueError that names the first thing that is wrong."""
    for holds, subject in _requirements(snapshot, arrays):
        if not holds:
            raise ValueError(f"there is a flaw in {subject}")


def _requirements(snapshot: Snapshot, arrays: list[StageLayers]) -> Iterator[tuple[bool, str]]:
    yield (
        snapshot.sight.algorithm in fov.ALGORITHMS and snapshot.sight.shape in fov.SHAPES,
        "the rules of sight",
    )
    delves, riverside = snapshot.progress.story.delves, snapshot.progress.riverside
    yield 0 <= snapshot.progress.cleared < len(delves) == len(riverside.spurs), "the list of delves"
    delves = snapshot.progress.story.every_delve
    sides = range(len(riverside.spurs) + 1, len(delves) + 1)
    yield (
        len(sides) == len(riverside.side_spurs) and set(snapshot.progress.heard) <= set(sides),
        "side delves",
    )
    ways: list[list[Cell]] = [riverside.trail, [riverside.home, riverside.harbour], *riverside.spurs]
    ways += [riverside.course, *riverside.side_spurs]
    yield all(len(way) > 1 and all(_WORLD.contains(*cell) for cell in way) for way in ways), "the trail"
    keys = {stage.info.key for stage in snapshot.stages}
    floors = {f"{d}.{f}" for d, delve in enumerate(delves, 1) for f in range(1, len(delve.floors) + 1)}
    yield {RIVER} <= keys <= {RIVER, ISLAND, *floors}, "the list of levels"
    yield not any((layers[TILES] == UNKNOWN).any() for layers in arrays), "the tiles"
    known = len(snapshot.tiles)
    yield all(((ids[:HEIGHTS] < known) | (ids[:HEIGHTS] == UNKNOWN)).all() for ids in arrays), "the tiles"
    here = [
        part for stage in snapshot.stages if stage.info.key == snapshot.current_stage for part in stage.parts
    ]
    players = [thing for part in here for thing in part.entities if thing.growth]
    yield [thing.position.cell for thing in players] == [snapshot.player_at], "the player"
    for stage in snapshot.stages:
        yield _is_laid_out(stage), f"the map of {stage.info.title!r:.60}"
        for area, things in ((part.area, part.entities) for part in stage.parts):
            creatures = [thing.position.cell for thing in things if thing.health]
            inside = all(area.contains(*thing.position.cell) for thing in things)
            yield (
                inside and len(set(creatures)) == len(creatures),
                f"who is where in {stage.info.title!r:.60}",
            )


def _is_laid_out(stage: StageRecord) -> bool:
    areas, bounds, side = [part.area for part in stage.parts], stage.bounds, Countryside.chunk_size
    if stage.info.key != RIVER:
        return (
            areas == [bounds]
            and bounds[:2] == (0, 0)
            and bounds.contains(*stage.info.start)
            and bounds.contains(*stage.info.end)
        )
    aligned = all(
        not (area.x % side or area.y % side) and _WORLD.contains(*area[:2]) for area in (*areas, bounds)
    )
    return aligned and all(area[2:] == (side, side) for area in areas)
