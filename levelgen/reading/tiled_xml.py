"""The elements of Tiled's files, and the encodings of their layers."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

import numpy as np
from numpy.typing import NDArray

from levelgen.reading.raw import from_base64, inflate, read_bytes

#: What is left of a global tile id without its four bits for flips and turns.
GID_BITS = 2**28 - 1
_LARGEST_NUMBER = 10**15  # so that sums of them stay finite


def read_xml(path: Path, tag: str) -> Element:
    try:
        root = fromstring(read_bytes(path))
    except (ParseError, LookupError) as error:
        raise ValueError(f"not valid XML: {error}") from None
    if root.tag != tag:
        raise ValueError(f"expected a Tiled <{tag}>, not <{root.tag:.40}>")
    return root


def read_linked(folder: Path, source: str, tag: str) -> Element:
    """A tileset or a template that a map names."""
    try:
        return read_xml(folder / source.replace("\\", "/"), tag)
    except ValueError as error:
        raise ValueError(f"its {tag} {source!r:.200}: {error}") from None


def number(element: Element, name: str, default: float | None = None) -> float:
    text = element.get(name, default)
    try:
        value = float("" if text is None else text)
    except ValueError:
        raise ValueError(f"<{element.tag}> needs a number for {name}, not {text!r:.40}") from None
    if not abs(value) <= _LARGEST_NUMBER:
        raise ValueError(f"<{element.tag}> has {text!r:.40} for {name}, which is out of range")
    return value


def integer(element: Element, name: str, default: int | None = None) -> int:
    if not (value := float(number(element, name, default))).is_integer():
        raise ValueError(f"<{element.tag}> needs a whole number for {name}, not {value}")
    return int(value)


def class_of(element: Element) -> str:
    """Tiled 1.9 called the attribute `class`; earlier and later versions call it `type`."""
    return element.get("type") or element.get("class") or ""


def properties(element: Element) -> dict[str, Any]:
    """The values are text. Tiled puts one of several lines inside the element, and alpha in a colour."""
    found = {}
    for item in element.iterfind("properties/property"):
        value = item.get("value", item.text or "")
        found[item.get("name", "")] = f"#{value[-6:]}" if item.get("type") == "color" and value else value
    return found


def read_gids(data: Element, holder: Element, width: int, height: int) -> NDArray[np.uint32]:
    """The [y, x] tile ids in `holder`, which is a layer's <data> or one of the chunks in that."""
    text, count = holder.text or "", width * height
    match data.get("encoding"):
        case "base64":
            packed = _unpacked(text, data.get("compression", ""), 4 * count)
            if len(packed) % 4:
                raise ValueError(f"it has {len(packed):,} bytes, but {width}x{height} needs {4 * count:,}")
            gids = np.frombuffer(packed, "<u4")
        case "csv":
            gids = _numbers(text.replace(",", " ").split())
        case None:
            gids = _numbers([tile.get("gid", "0") for tile in holder.iterfind("tile")])
        case other:
            raise ValueError(f"unknown encoding {other!r:.40}")
    if gids.size != count:
        raise ValueError(f"it has {gids.size:,} tiles, but {width}x{height} needs {count:,}")
    return np.asarray(gids & GID_BITS, np.uint32).reshape(height, width)


def _numbers(words: list[str]) -> NDArray[np.uint32]:
    for word in dict.fromkeys(words):
        if not (word.isdecimal() and len(word) <= 10 and int(word) < 2**32):
            raise ValueError(f"a tile's id is not a whole number of 32 bits: {word!r:.40}")
    return np.array(list(map(int, words)), np.uint32)


def _unpacked(text: str, compression: str, size: int) -> bytes:
    packed = from_base64(text)
    if compression in ("zlib", "gzip"):
        return inflate(packed, size)[0]
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(packed).read(size + 4)
        except zstandard.ZstdError as error:
            raise ValueError(f"the compressed data is damaged ({error})") from None
    if compression:
        raise ValueError(f"unknown compression {compression!r:.40}")
    return packed
