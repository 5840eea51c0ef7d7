"""Text as a speech synthesiser or a braille line can take it."""

import re

from levelgen.data.faults import printable

_DRAWING = re.compile("[\u2190-\u21ff\u2500-\u25ff\U000f0000-\U000fffff]")  # arrows, boxes, blocks, sprites
_SPELT = str.maketrans({"…": "...", "—": ", ", "–": "-", "‘": "'", "’": "'", "“": '"', "”": '"', "·": ","})


def plain(text: str) -> str:
    """One line, with no escape codes, drawing characters or runs of spaces."""
    text = re.sub(r"(?<=\d)×(?=\d)", " by ", _DRAWING.sub(" ", text)).replace("×", "times ")
    return printable(" ".join(text.translate(_SPELT).split()))
