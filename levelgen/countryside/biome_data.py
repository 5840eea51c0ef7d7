"""A biome, as a data file gives it."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, field

from levelgen.assets import ASSETS
from levelgen.data.faults import Faults
from levelgen.data.layers import Layers
from levelgen.data.schema import Entry
from levelgen.data.values import Colour, Share, TileName, default

CONDITIONS = "height", "slope", "wetness", "temperature"

Limits = tuple[float, float] | None
TreeShape = Literal["broadleaf", "conifer", "palm", "cactus"]


class Biome(Entry, frozen=True, kw_only=True):
    """A kind of country. A cell has the last biome whose limits it is within, or else the first of all."""

    name: str = ""
    description: str = ""
    height: Annotated[Limits, Meta(description="[least, most]: 0 at the shore, 1 on high peaks")] = None
    slope: Annotated[Limits, Meta(description="[least, most]: 0 is level, 1 is 45°")] = None
    wetness: Annotated[Limits, Meta(description="[least, most]: 0 is parched, 1 is sodden")] = None
    temperature: Annotated[Limits, Meta(description="[least, most]: 0 is frozen, 1 is tropical")] = None
    ground: TileName = "grass"
    colour: Annotated[Colour, Meta(description="of the ground, on maps, views and meshes")] = default(
        Colour, "#86ac58"
    )
    scatter: Annotated[
        dict[TileName, Share], Meta(description="other tiles, and each one's share of cells")
    ] = field(default_factory=dict)
    trees: Annotated[float, Meta(ge=0, le=1, description="the share of cells; over 0.3 bars the way")] = 0.0
    tree: TileName = "tree"
    tree_shape: Annotated[TreeShape, Meta(description="how a view draws a tree")] = "broadleaf"
    tree_colour: Colour = default(Colour, "#34682f")

    def __post_init__(self) -> None:
        for condition in CONDITIONS:
            least, most = getattr(self, condition) or (0, 0)
            if not least <= most:
                raise ValueError(f"{condition} is [least, most], but {least} is more than {most}")
            if condition in ("wetness", "temperature") and (least > 1 or most < 0):
                raise ValueError(f"{condition} runs from 0 to 1, so no cell is within [{least}, {most}]")
        if (total := sum(self.scatter.values())) > 1 + 1e-9:
            raise ValueError(f"the shares in scatter add up to {total:g}; the most is 1")

    @property
    def tiles(self) -> tuple[str, ...]:
        """Those that it scatters, then its ground, then its tree."""
        return *self.scatter, self.ground, self.tree


@cache
def built_in_biomes() -> Mapping[str, Biome]:
    """Those of the built-in data, without the cost of loading a whole catalog."""
    layers = Layers(Biome, faults := Faults())
    layers.read(ASSETS / "biomes.toml")
    layers.finish()
    faults.raise_any()
    return layers.entries
