"""The land as one binary glTF 2.0 file."""

import io
import struct
from os import PathLike
from typing import Any

import msgspec
import numpy as np
from PIL import Image

from levelgen.arguments import ProgressFunc
from levelgen.countryside.climate import RELIEF
from levelgen.countryside.world import Countryside
from levelgen.data.writing import write_all
from levelgen.meshes.land import ERROR, LandMesh, checked_area, checked_path, land_mesh
from levelgen.rivers.grid import Values

# The format's own numbers, which are OpenGL's.
_FLOAT, _UNSIGNED_INT, _VERTICES, _INDICES, _CLAMP = 5126, 5125, 34962, 34963, 33071
_LINEAR, _MIPMAPPED = 9729, 9987

_GLOSSY = 0.15
_LAND = {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 1}, "metallicFactor": 0}
_WATER = {"baseColorFactor": [0.06, 0.28, 0.55, 0.6], "metallicFactor": 0, "roughnessFactor": _GLOSSY}


def write_glb(
    world: Countryside,
    path: str | PathLike[str],
    x: int,
    y: int,
    width: int,
    height: int,
    lod: int = 0,
    *,
    error: float = ERROR,
    overwrite: bool = False,
    progress: ProgressFunc | None = None,
) -> LandMesh:
    """Write `land_mesh`, painted, with a sheet of water at sea level if any of it lies below. Returns it."""
    (bounds, lod), target = checked_area(world, x, y, width, height, lod), checked_path(path, overwrite)
    report = progress or (lambda share: None)
    land = land_mesh(world, *bounds, lod, error=error, progress=lambda share: report(0.7 * share))
    file, cell = _Glb(), 1 << lod
    places = (land.positions[:, ::2] / cell + 0.5) / np.array([bounds.width + 1, bounds.height + 1], "f4")
    file.add_mesh("land", land.triangles, POSITION=land.positions, NORMAL=land.normals, TEXCOORD_0=places)
    file.add("materials", name="land", pbrMetallicRoughness=_LAND)
    file.add_texture(land.colours)
    file.add_texture(np.where(land.rivers, np.uint8(255 * _GLOSSY), np.uint8(255)))
    if land.positions[:, 1].min() < 0:
        corners = np.array([(0, 0, 0), (0, 0, 1), (1, 0, 1), (1, 0, 0)]) * land.positions.max(axis=0)
        upward = np.tile((0, 1, 0), (4, 1))
        file.add_mesh("water", np.array([(0, 1, 2), (0, 2, 3)]), POSITION=np.abs(corners), NORMAL=upward)
        file.add("materials", name="water", alphaMode="BLEND", pbrMetallicRoughness=_WATER)
    facts = {
        "seed": str(world.seed),
        "origin": [(bounds.x + 0.5) * cell, (bounds.y + 0.5) * cell],
        "tiles_per_cell": cell,
        "tiles_per_altitude": RELIEF,
        "error_in_tiles": float(error) * cell,
    }
    file.add("scenes", nodes=list(range(len(file.tables["nodes"]))), extras=facts)
    write_all({target: file.packed()}, overwrite)
    report(1)
    return land


class _Glb:
    """The format's numbered tables, and the bytes that they point into."""

    def __init__(self) -> None:
        self.tables: dict[str, list[dict[str, Any]]] = {}
        self._parts: list[bytes | memoryview] = []
        self._size = 0
        self.add("samplers", magFilter=_LINEAR, minFilter=_MIPMAPPED, wrapS=_CLAMP, wrapT=_CLAMP)

    def add(self, table: str, **fields: Any) -> int:
        self.tables.setdefault(table, []).append(fields)
        return len(self.tables[table]) - 1

    def add_mesh(self, name: str, triangles: Values, **attributes: Values) -> None:
        """It takes the next material to be added."""
        indices = self._view(np.ascontiguousarray(triangles, "<u4").data, target=_INDICES)
        primitive = {
            "attributes": {key: self._vectors(values) for key, values in attributes.items()},
            "indices": self.add(
                "accessors",
                bufferView=indices,
                componentType=_UNSIGNED_INT,
                count=triangles.size,
                type="SCALAR",
            ),
            "material": len(self.tables.get("materials", ())),
        }
        self.add("nodes", name=name, mesh=self.add("meshes", name=name, primitives=[primitive]))

    def add_texture(self, pixels: Values) -> None:
        Image.fromarray(pixels).save(png := io.BytesIO(), "png", compress_level=3)
        image = self.add("images", bufferView=self._view(png.getbuffer()), mimeType="image/png")
        self.add("textures", source=image, sampler=0)

    def packed(self) -> bytes:
        head = {"asset": {"version": "2.0", "generator": "levelgen"}, "scene": 0}
        text = msgspec.json.encode(head | self.tables | {"buffers": [{"byteLength": self._size}]})
        text += b" " * (-len(text) % 4)
        opening = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + self._size, len(text), b"JSON")
        return b"".join([opening, text, struct.pack("<I4s", self._size, b"BIN\0"), *self._parts])

    def _vectors(self, values: Values) -> int:
        values = np.ascontiguousarray(values, "<f4")
        return self.add(
            "accessors",
            bufferView=self._view(values.data, target=_VERTICES),
            componentType=_FLOAT,
            count=len(values),
            type=f"VEC{values.shape[1]}",
            min=[float(column.min()) for column in values.T],
            max=[float(column.max()) for column in values.T],
        )

    def _view(self, content: memoryview, **fields: int) -> int:
        index = self.add("bufferViews", buffer=0, byteOffset=self._size, byteLength=content.nbytes, **fields)
        padding = bytes(-content.nbytes % 4)
        self._parts += [content, padding]
        self._size += content.nbytes + len(padding)
        return index
