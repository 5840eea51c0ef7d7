"""The colours of a mini-world."""

from colorsys import hsv_to_rgb
from typing import Annotated, Literal

from msgspec import Meta

from levelgen.data.schema import Entry
from levelgen.data.values import Colour, default
from levelgen.seeds import Rng, Seed

#: What a pixel can be, in the order of its number.
KINDS = ("ocean", "shore", "land", "mountain", "snow", "boat", "sheep")
_BRIGHTNESS = 0.4, 0.95, 0.72, 0.4, 1, 1, 0.15


class Palette(Entry, frozen=True, kw_only=True):
    """One table of palettes.toml: the colours of a mini-world."""

    name: str = ""
    description: str = ""
    style: Annotated[
        Literal["bands", "random", "elevation"],
        Meta(description="the colours below; colours from the seed; or a blend from ocean to snow by height"),
    ] = "bands"
    ocean: Colour = default(Colour, "#2f63c8")
    shore: Colour = default(Colour, "#e6d29c")
    land: Colour = default(Colour, "#3f9440")
    mountain: Colour = default(Colour, "#807a76")
    snow: Colour = default(Colour, "#f8f8fc")
    boat: Colour = default(Colour, "#6e4018")
    sheep: Colour = default(Colour, "#fffdf0")

    def colours(self, seed: Seed) -> list[Colour]:
        """One for each of KINDS."""
        if self.style != "random":
            return [Colour(getattr(self, kind)) for kind in KINDS]
        # Hues go round the wheel and brightness alternates, so that neighbouring bands never look alike.
        rng = Rng(seed, "palette")
        first, turns = rng.random(), rng.shuffled(range(len(KINDS)))
        return [
            Colour(
                [
                    round(255 * part)
                    for part in hsv_to_rgb((first + turn / len(KINDS)) % 1, 0.35 + rng.random() / 2, value)
                ]
            )
            for turn, value in zip(turns, _BRIGHTNESS, strict=True)
        ]
