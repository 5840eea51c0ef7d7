"""A step of your own, in a recipe that is built in Python."""

from typing import Annotated

import numpy as np
from msgspec import Meta

import levelgen
from levelgen import Draft, Recipe, Rng, Step, TileName, make_step


class Pond(Step, frozen=True, kw_only=True, tag="pond"):
    """A round pond somewhere on the floor."""

    radius: Annotated[int, Meta(ge=1, le=20)] = 2
    tile: TileName = "water"

    def run(self, draft: Draft, rng: Rng) -> None:
        floor = draft.level.walkable(0)
        if not floor.any():
            raise ValueError("there is no floor to put a pond on")
        y, x = rng.choice(np.argwhere(floor).tolist())
        rows, columns = np.indices(floor.shape)
        inside = (columns - x) ** 2 + (rows - y) ** 2 <= self.radius**2
        draft.level.layer(0)[floor & inside] = draft.level.tiles.id_of(self.tile)


recipe = Recipe(
    name="ponds",
    size=(60, 20),
    steps=(make_step("caves"), make_step("join"), Pond(), Pond(), make_step("stairs")),
)
print(levelgen.export.as_text(levelgen.generate(recipe.with_setting("3.radius", 5), seed=7)))
