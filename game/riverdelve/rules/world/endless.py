"""A stage that slides over an endless world, chunk by chunk."""

from collections.abc import Callable, Iterator

from levelgen.entities import populate
from levelgen.geometry import Rect, cells_of, covering
from levelgen.recipes.draft import EndlessWorld
from riverdelve.rules.data.rulebook import Rulebook
from riverdelve.rules.world.chunk_store import ChunkStore, unpack_part
from riverdelve.rules.world.stage import TILES, Stage, StageInfo, StageLayers, StagePart, blank_layers

_CHUNKS_AROUND = 2
_SLACK = 8  # pacing across a chunk's border must not slide the stage back and forth
_LOOK_AHEAD = 24

Dresser = Callable[[Rect, StageLayers], None]


class EndlessStage(Stage):
    """`dress` may change each chunk as it is first made."""

    world: EndlessWorld

    def __init__(
        self, info: StageInfo, world: EndlessWorld, book: Rulebook, dress: Dresser | None = None
    ) -> None:
        self.world = world
        super().__init__(info, self._bounds_around(*info.start), book.catalog.tiles, book)
        self._dress = dress
        self._store = ChunkStore()
        self._loaded: set[Rect] = set()
        self._warmed: set[Rect] = set()
        self._ready: Rect | None = None  # counted in chunks: some that are known to be loaded
        self._last_needed = Rect(*info.start, 1, 1)

    def _bounds_around(self, x: int, y: int) -> Rect:
        side = self.world.chunk_size
        return Rect(x // side * side, y // side * side, side, side).grown(_CHUNKS_AROUND * side)

    def _chunks(self, area: Rect) -> list[Rect]:
        side = self.world.chunk_size
        return [Rect(x * side, y * side, side, side) for x, y in cells_of(covering(area, side))]

    def centre_on(self, x: int, y: int) -> None:
        if self.bounds.grown(_SLACK - _CHUNKS_AROUND * self.world.chunk_size).contains(x, y):
            return
        old, bounds = self.bounds, self._bounds_around(x, y)
        for chunk in [chunk for chunk in self._loaded if not bounds.contains(chunk.x, chunk.y)]:
            self._evict(chunk)
        layers, kept = blank_layers(bounds.width, bounds.height), old.overlap(bounds)
        if kept.width and kept.height:
            layers[:, *kept.within(bounds)] = self.layers[:, *kept.within(old)]
        self.lay(bounds, layers)
        self._warmed &= set(self._chunks(bounds))
        self._load_stored()

    def _evict(self, chunk: Rect) -> None:
        self._store.put(self.freeze(chunk))
        self._loaded.remove(chunk)
        self._ready = None
        for thing in self.entities.all_in(chunk):
            self.entities.remove(thing)

    def _load_stored(self) -> None:
        for chunk in self._chunks(self.bounds):
            if chunk not in self._loaded and (part := self._store.take(chunk)):
                self.thaw(part)
                self._loaded.add(chunk)

    def ready(self, area: Rect) -> Rect:
        self._last_needed = area = super().ready(area)
        if (span := covering(area, self.world.chunk_size)) != self._ready:
            for chunk in self._chunks(area):
                if chunk not in self._loaded:
                    self._make(chunk)
            self._ready = span
        return area

    def _make(self, chunk: Rect) -> None:
        made = self.world.chunk(chunk.x // chunk.width, chunk.y // chunk.height)
        layers = self.layers[:, *chunk.within(self.bounds)]
        layers[TILES] = made.ids
        if self._dress:
            self._dress(chunk, layers)
        spawns = [spawn for spawn in made.spawns if self.tile(spawn.x, spawn.y).solid is False]
        populate(spawns, self.entities.spawn, self.entities.tag)
        self._loaded.add(chunk)

    def revise(self, change: Dresser) -> None:
        """Change every chunk that has been made, whether it is loaded or stored."""
        for chunk in self._loaded:
            change(chunk, self.layers[:, *chunk.within(self.bounds)])
        for part in map(unpack_part, self._store.packed()):
            change(part.area, layers := part.layers.copy())
            self._store.put(part._replace(layers=layers))

    def prepare_ahead(self) -> bool:
        """Only the world's own cache is filled, so play is the same however much time there was for this."""
        for chunk in self._chunks(self._last_needed.grown(_LOOK_AHEAD).overlap(self.bounds)):
            if chunk not in self._loaded and chunk not in self._warmed:
                self._warmed.add(chunk)
                self.world.chunk(chunk.x // chunk.width, chunk.y // chunk.height)
                return True
        return False

    def parts(self) -> Iterator[StagePart]:
        """Only those in play. A save needs the `evicted` ones too."""
        yield from (self.freeze(chunk) for chunk in sorted(self._loaded))

    def evicted(self) -> Iterator[bytes]:
        """The other parts as they are now, packed. Any thread may read them."""
        return self._store.packed()

    def restore(self, parts: list[StagePart]) -> None:
        for part in parts:
            self._store.put(part)
        self._load_stored()
