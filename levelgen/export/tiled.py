"""A level as a map for the Tiled editor, with its tileset's image beside it."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Mapping
from os.path import relpath
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from levelgen.data.faults import printable
from levelgen.entities import Spawn
from levelgen.export.document import describe_draft, describe_tile
from levelgen.export.image import from_pixels, png_file
from levelgen.export.scene import Scene
from levelgen.export.tiled_sprites import SheetUse, SpriteTilesets
from levelgen.export.tileset import COLUMNS, Tileset
from levelgen.level_file import COMPLETE, DETAILS, OWN_GLYPH, seed_text

_NOT_XML = re.compile("[^\t\n\r -~\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def tmx_files(scene: Scene, path: Path, shared: Path | None = None) -> dict[Path, bytes]:
    """The map comes last, so that it is never without its tileset: its own, or the `shared` .tsx file."""
    draft, level, tileset = scene.draft, scene.level, Tileset(scene.looks)
    size = {"width": level.width, "height": level.height}
    cell = {"tilewidth": tileset.cell[0], "tileheight": tileset.cell[1]}
    root = _element(
        None, "map", version="1.10", orientation="orthogonal", renderorder="right-down", **size, **cell
    )
    details = json.dumps(describe_draft(draft))
    _add_properties(root, {"recipe": draft.recipe.name, "seed": seed_text(draft.seed), DETAILS: details})
    beside = shared or path
    image_path = beside.with_name(_NOT_XML.sub("_", f"{beside.stem}.tileset.png"))
    tiles = _element(None, "tileset", name="tiles", columns=COLUMNS, **cell)
    files = {image_path: _fill_tileset(tiles, scene, tileset, image_path.name)}
    if shared:
        files[shared] = _xml(tiles)
        _element(root, "tileset", firstgid=1, source=Path(relpath(shared, path.parent)).as_posix())
    else:
        tiles.set("firstgid", "1")
        root.append(tiles)
    sprites = SpriteTilesets(scene.looks, 1 + int(tiles.attrib["tilecount"]))
    for use in sprites.uses:
        number = list(scene.looks.sheets).index(use.sheet) + 1
        copy = beside.with_name(_NOT_XML.sub("_", f"{beside.stem}.sprites{number}.png"))
        files[copy] = _add_sheet(root, scene, use, Path(relpath(copy, path.parent)).as_posix())
    for z, ids in enumerate(level.ids):
        layer = _element(root, "layer", id=z + 1, name=f"z{z}", **size)
        packed = zlib.compress(sprites.number(ids, tileset.number(ids)).astype("<u4").tobytes(), 1)
        _element(layer, "data", encoding="base64", compression="zlib").text = b64encode(packed).decode()
    objects = _add_objects(root, scene, *tileset.cell)
    root.attrib |= {"nextlayerid": str(level.depth + 2), "nextobjectid": str(objects + 1)}
    return files | {path: _xml(root)}


def _xml(root: Element) -> bytes:
    indent(root, " ")
    text: bytes = tostring(root, "UTF-8", xml_declaration=True)
    return text + b"\n"


def _fill_tileset(parent: Element, scene: Scene, tileset: Tileset, image_name: str) -> bytes:
    """Describe each face, and return the image of them all."""
    image = from_pixels(tileset.pixels())
    parent.set("tilecount", str(COLUMNS * image.height // tileset.cell[1]))
    _add_properties(parent, {COMPLETE: True})
    _element(parent, "image", source=image_name, width=image.width, height=image.height)
    tiles = [describe_tile(scene, tile) for tile in range(len(scene.level.tiles))]
    for index, face in enumerate(tileset.faces):
        properties = tiles[face.tile]
        if chr(face.glyph) != properties["glyph"]:
            properties = properties | {"glyph": chr(face.glyph), OWN_GLYPH: properties["glyph"]}
        _add_properties(_element(parent, "tile", id=index, type=properties["name"]), properties)
    return png_file(image)


def _add_sheet(root: Element, scene: Scene, use: SheetUse, source: str) -> bytes:
    """Describe a sprite sheet as sprites.toml does, and return its file."""
    sheet = scene.looks.sheets[use.sheet]
    layout = {
        "tilewidth": sheet.width,
        "tileheight": sheet.height,
        "margin": sheet.margin,
        "spacing": sheet.spacing,
    }
    counts = {"firstgid": use.first, "tilecount": use.count, "columns": use.columns}
    parent = _element(root, "tileset", name=use.sheet or "sprites", tilerendersize="grid", **layout, **counts)
    _add_properties(parent, {COMPLETE: True})
    key = {} if sheet.transparent is None else {"trans": bytes(sheet.transparent).hex()}
    _element(parent, "image", source=source, width=use.size[0], height=use.size[1], **key)
    for number, tile in sorted(use.tiles.items()):
        properties = describe_tile(scene, tile)
        _add_properties(_element(parent, "tile", id=number, type=properties["name"]), properties)
    return Path(sheet.image).read_bytes()


def _add_objects(root: Element, scene: Scene, width: int, height: int) -> int:
    """Add the start and the entities, and return how many they are."""
    group = _element(root, "objectgroup", id=scene.level.depth + 1, name="entities")
    start = [("start", Spawn("start", *scene.draft.start))] if scene.draft.start else []
    for number, (kind, spawn) in enumerate(start + [("entity", spawn) for spawn in scene.draft.spawns], 1):
        box = {"x": spawn.x * width, "y": spawn.y * height, "width": width, "height": height}
        element = _element(group, "object", id=number, name=spawn.name, type=kind, **box)
        _add_properties(element, {"z": int(spawn.z), "group": spawn.group})
    return len(group)


def _add_properties(parent: Element, properties: Mapping[str, object]) -> None:
    holder = _element(parent, "properties")
    for name, value in properties.items():
        value = value.item() if isinstance(value, np.generic) else value
        if isinstance(value, int | float):
            _element(holder, "property", name=name, type=type(value).__name__, value=str(value).lower())
        elif value:
            _element(
                holder, "property", name=name, value=value if isinstance(value, str) else json.dumps(value)
            )


def _element(parent: Element | None, tag: str, **attributes: object) -> Element:
    """XML cannot hold control characters at all, so they are spelt out."""
    texts = {
        key: _NOT_XML.sub(lambda found: printable(found[0]), str(value)) for key, value in attributes.items()
    }
    return Element(tag, texts) if parent is None else SubElement(parent, tag, texts)
