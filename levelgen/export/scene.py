"""A level seen from above, with its entities: what every picture of it starts from."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from levelgen.arguments import whole
from levelgen.catalog import built_in
from levelgen.cells import START, Cells, Marks, initial, shaded
from levelgen.data.values import Colour, Glyph
from levelgen.geometry import Rect, pieces
from levelgen.level import Level, Surface
from levelgen.level_file import STRANGER, named_places, seed_text
from levelgen.looks import Looks
from levelgen.recipes.draft import Draft
from levelgen.recipes.recipe import Recipe

#: An entity's glyph and colour, by its name.
Figures = Mapping[str, tuple[str, Colour]]

_STRIP_CELLS = 2**16  # drawing a strip at a time bounds memory, and stays in the processor's cache


class Scene:
    def __init__(
        self, draft: Draft | Level, figures: Figures | None = None, looks: Looks | None = None
    ) -> None:
        if isinstance(draft, Level):
            draft = Draft(Recipe(), "" if draft.last_seed is None else draft.last_seed, built_in(), draft)
        if not isinstance(draft, Draft):
            raise TypeError(f"draft must be a Level or what generate() returns, not {type(draft).__name__}")
        _check(draft)
        if looks and looks.tiles.names != draft.level.tiles.names:
            raise ValueError("looks must be made from the level's own tiles, in their order")
        self.draft, self.level = draft, draft.level
        self.figures = figures or {}
        self.looks = looks or Looks(draft.level.tiles, draft.catalog.autotiles)

    @cached_property
    def surface(self) -> Surface:
        return self.level.surface()

    @cached_property
    def marks(self) -> Marks:
        figures = {name: self.figure(name) for name in {spawn.name for spawn in self.draft.spawns}}
        shown = {(spawn.x, spawn.y): figures[spawn.name] for spawn in self.draft.spawns}
        if self.draft.start:
            shown[self.draft.start[0], self.draft.start[1]] = START
        return Marks.of(shown).within(self.level.bounds)

    @property
    def title(self) -> str:
        return f"{self.draft.recipe.name} {seed_text(self.draft.seed)}"

    def figure(self, name: str) -> tuple[str, Colour]:
        if name not in self.figures:
            return initial(name), STRANGER
        try:
            glyph, colour = self.figures[name]
            return Glyph(glyph), Colour(colour)
        except ValueError as error:
            raise ValueError(f"figures[{name!r}]: {error}") from None

    def rows(self) -> Iterator[Rect]:
        """Strips that cover the level, from the top down."""
        return pieces(self.level.bounds, self.level.width, _STRIP_CELLS // self.level.width)

    def columns(self) -> Iterator[Rect]:
        """Strips that cover the level, from left to right."""
        return pieces(self.level.bounds, _STRIP_CELLS // self.level.height, self.level.height)

    def ground(self, window: Rect) -> Cells:
        """The surface without its entities, shaded by height."""
        around = window.grown(1).overlap(self.level.bounds)  # joins and slopes look one cell further
        left, top = self.draft.at or (0, 0)
        picture = self.looks.picture(self.surface.ids[around.cells], left + around.x, top + around.y)
        glyphs, fg, bg = shaded(picture, self.surface.heights[around.cells], self.level.depth)
        inner = window.within(around)
        return Cells(glyphs[inner], fg[inner], bg[inner])


def _check(draft: Draft) -> None:
    """A place between cells would be drawn in one of them without a word."""
    draft.level.check()
    for name, place in named_places(draft.start, draft.spawns):
        if len(place) != 3:
            raise ValueError(f"draft: the place of {name!r:.60} must be (x, y, z), not {place}")
        for coordinate in place:
            whole(f"draft: each coordinate of {name!r:.60}", coordinate)
