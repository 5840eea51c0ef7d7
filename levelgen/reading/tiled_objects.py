"""The objects of a Tiled map: its start and its entities."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from levelgen.reading.key import LevelKey
from levelgen.reading.tiled_tilesets import Tilesets
from levelgen.reading.tiled_xml import GID_BITS, class_of, integer, number, properties, read_linked

_DRAWINGS = "polygon", "polyline", "text"


class MapObject(NamedTuple):
    name: str
    x: float  # of its middle
    y: float
    z: int | None
    group: str
    is_start: bool


class Template(NamedTuple):
    element: Element | None
    tilesets: Tilesets


def read_template(folder: Path, key: LevelKey, source: str) -> Template:
    root = read_linked(folder, source, "template")
    return Template(root.find("object"), Tilesets(root, (folder / source.replace("\\", "/")).parent, key))


def read_object(
    element: Element, templates: Callable[[str], Template], tilesets: Tilesets, key: LevelKey
) -> MapObject | None:
    """None for lines, notes and whatever has no name."""
    if source := element.get("template"):
        template = templates(source)
        if "gid" not in element.attrib:
            tilesets = template.tilesets
        element = _laid_over(template.element, element)
    gid, kind = integer(element, "gid", 0) & GID_BITS, class_of(element)
    name = element.get("name") or kind or (tilesets.name(gid) if gid else "")
    if not name or any(child.tag in _DRAWINGS for child in element):
        return None
    # An object turns about its top left corner, or about the bottom left if it shows a tile.
    across, down = number(element, "width", 0) / 2, number(element, "height", 0) / (-2 if gid else 2)
    angle = math.radians(number(element, "rotation", 0))
    x = number(element, "x", 0) + across * math.cos(angle) - down * math.sin(angle)
    y = number(element, "y", 0) + across * math.sin(angle) + down * math.cos(angle)
    given = properties(element)
    z = integer(Element(element.tag, z=given["z"]), "z") if "z" in given else None
    is_start = kind != "entity" and not {kind.lower(), name.lower()}.isdisjoint(("start", "player"))
    return MapObject(key.entities.get(name, name), x, y, z, given.get("group", ""), is_start)


def _laid_over(template: Element | None, element: Element) -> Element:
    if template is None:
        return element
    merged = Element(element.tag, template.attrib | element.attrib)
    merged.extend([*template, *element])
    return merged
