"""Many levels side by side, to compare seeds."""

from collections.abc import Iterable, Sized
from math import ceil, sqrt
from typing import TYPE_CHECKING

from levelgen.export.font import CELL_HEIGHT, PAPER, draw_label
from levelgen.export.image import blank, dot_image, enlarged, from_pixels
from levelgen.export.scene import Figures, Scene
from levelgen.level import Level
from levelgen.looks import Looks
from levelgen.recipes.draft import Draft

if TYPE_CHECKING:
    from PIL.Image import Image

#: The most levels on one contact sheet.
MAX_SHEET_LEVELS = 400
_THUMBNAIL = 400  # pixels on the longer side, at most
_NARROWEST = 240  # leaves room for a label
_GAP = 8


def contact_sheet(
    drafts: Iterable[Draft | Level], *, figures: Figures | None = None, looks: Looks | None = None
) -> "Image":
    """A grid of labelled thumbnails. `drafts` may be a generator: only one level is held at a time."""
    _check_count(len(drafts) if isinstance(drafts, Sized) else 1)
    cards: list[Image] = []
    for draft in drafts:
        _check_count(len(cards) + 1)
        cards.append(_card(Scene(draft, figures, looks)))
    _check_count(len(cards))
    width, height = max(card.width for card in cards) + _GAP, max(card.height for card in cards) + _GAP
    rows = ceil(len(cards) / ceil(sqrt(len(cards) * height / width)))
    columns = ceil(len(cards) / rows)
    sheet = blank(columns * width + _GAP, rows * height + _GAP, PAPER)
    for index, card in enumerate(cards):
        sheet.paste(card, (_GAP + index % columns * width, _GAP + index // columns * height))
    return sheet


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_SHEET_LEVELS:
        raise ValueError(f"drafts: a contact sheet holds from 1 to {MAX_SHEET_LEVELS} levels")


def _card(scene: Scene) -> "Image":
    thumbnail = dot_image(scene)
    thumbnail = enlarged(thumbnail, max(_THUMBNAIL // max(thumbnail.size), 1))
    thumbnail.thumbnail((_THUMBNAIL, _THUMBNAIL))
    return captioned(thumbnail, scene.title, _NARROWEST)


def captioned(image: "Image", caption: str, narrowest: int) -> "Image":
    """The image with a line of text above it."""
    card = blank(max(image.width, narrowest), image.height + CELL_HEIGHT, PAPER)
    card.paste(from_pixels(draw_label(caption, card.width)))
    card.paste(image, (0, CELL_HEIGHT))
    return card
