"""The step that makes a level from an example."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from levelgen.collapse.limits import MAX_N, MAX_SAMPLE_SIDE
from levelgen.data.drawings import drawing_flaws, legend_flaws, legend_of, symbols_of
from levelgen.data.schema import Entry
from levelgen.data.values import EntityName, TileName
from levelgen.entities import Spawn
from levelgen.geometry import Cell
from levelgen.masks import inside
from levelgen.recipes.draft import Draft, Step
from levelgen.recipes.steps.rooms.fields import LAYER
from levelgen.seeds import Rng


class Pin(Entry, frozen=True, kw_only=True):
    """A cell whose symbol is fixed. A negative x or y counts from the far side."""

    x: int
    y: int
    symbol: str


class WaveCollapse(Step, frozen=True, kw_only=True, tag="wave_collapse"):
    """Fills the level so that every small window of it is one from a drawing."""

    sample: Annotated[str, Meta(description="rows of symbols: # wall, . floor, + door")] = (
        "########\n#...####\n#.......\n#...####\n##.#####\n##.#####"
    )
    tiles: Annotated[dict[str, TileName], Meta(description="the tile for each further symbol")] = {}
    entities: Annotated[
        dict[str, EntityName], Meta(description="the entity for a symbol; it stands on . unless in tiles too")
    ] = {}
    n: Annotated[
        int, Meta(ge=1, le=MAX_N, description="the side of a window; larger is more like the sample")
    ] = 3
    symmetry: Annotated[int, Meta(ge=1, le=8, description="1 as drawn, 2 mirrored too, 8 turned too")] = 8
    wrap_sample: Annotated[bool, Meta(description="whether windows run over the sample's edges")] = True
    connected: Annotated[bool, Meta(description="whether all that can be walked is one region")] = True
    border: Annotated[str, Meta(description="the symbol all round the level; empty for any")] = "#"
    pinned: Annotated[list[Pin], Meta(description="cells that are fixed: x, y and symbol")] = []

    def __post_init__(self) -> None:
        legend = legend_of(self.tiles, self.entities)
        flaws = legend_flaws(legend, self.tiles | self.entities)
        flaws += [f"sample: {flaw}" for flaw in drawing_flaws(self.sample, legend, MAX_SAMPLE_SIDE)]
        drawn = set(self.sample) & set(legend)
        if self.border and self.border not in drawn:
            flaws.append(f'border: the sample has no {self.border!r:.40}; name one of its symbols, or ""')
        flaws += [
            f"pinned: the sample has no {pin.symbol!r:.40}" for pin in self.pinned if pin.symbol not in drawn
        ]
        if flaws:
            raise ValueError("; ".join(flaws[:10]))

    def run(self, draft: Draft, rng: Rng) -> None:
        from levelgen.collapse.overlapping import CollapseError, wave_collapse  # few recipes need these

        level, legend, drawn = draft.level, legend_of(self.tiles, self.entities), symbols_of(self.sample)
        found, sample = np.unique(drawn, return_inverse=True)
        symbols: list[str] = found.tolist()
        ids = np.array([level.tiles.id_of(legend[symbol], "tiles") for symbol in symbols], np.uint16)
        walkable = np.flatnonzero(level.tiles.column("walkable")[ids]).tolist()
        if self.connected and not walkable:
            raise ValueError("connected: none of the sample's tiles is walkable")
        try:
            values = wave_collapse(
                sample.reshape(drawn.shape),
                level.width,
                level.height,
                n=self.n,
                symmetry=self.symmetry,
                wrap_sample=self.wrap_sample,
                connected=walkable if self.connected else None,
                pinned=self._pins(symbols, level.width, level.height),
                seed=rng.fork(),
            )
        except CollapseError as error:
            if self.pinned or not str(error).startswith("pinned"):
                raise
            raise ValueError(
                f"border: the size is too small for the sample, or it has no straight runs and corners of "
                f'{self.border!r}; draw a frame round it, or set border = ""'
            ) from error
        level.layer(LAYER)[:] = ids[values]
        footing = ~level.having("solid", LAYER)
        spawns = [
            Spawn(name, x, y, LAYER)
            for symbol, name in self.entities.items()
            if symbol in symbols
            for y, x in np.argwhere((values == symbols.index(symbol)) & footing).tolist()
        ]
        draft.spawns += spawns
        level.occupied.update(spawn[1:4] for spawn in spawns)

    def _pins(self, symbols: list[str], width: int, height: int) -> dict[Cell, int]:
        edge = np.argwhere(~inside((height, width))).tolist() if self.border else []
        pins = {(x, y): symbols.index(self.border) for y, x in edge}
        for pin in self.pinned:
            pins[pin.x + width * (pin.x < 0), pin.y + height * (pin.y < 0)] = symbols.index(pin.symbol)
        return pins


STEPS = (WaveCollapse,)
