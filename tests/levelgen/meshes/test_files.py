import json

import numpy as np
import pytest
import trimesh
from PIL import Image

from levelgen.countryside.climate import RELIEF
from levelgen.countryside.world import Countryside
from levelgen.meshes.geojson import write_geojson
from levelgen.meshes.gltf import write_glb
from levelgen.meshes.heights import write_heights
from levelgen.meshes.land import land_mesh
from levelgen.meshes.reaches import river_reaches
from levelgen.rivers.continents import EXITS
from levelgen.tiles import TileRegistry
from tests.levelgen.meshes.surfaces import check_mesh

TILES = TileRegistry.load()
WORLD = Countryside(7, TILES, varied=True)
X, Y = (axis - 60 for axis in WORLD.journey().course[0])  # a river's mouth is in the window
WRITERS = [write_glb, write_heights, write_geojson]


@pytest.mark.parametrize(("x", "y", "lod"), [(X, Y, 0), (-40, -30, 3), (10**12, -(10**12), 1)])
def test_the_land_keeps_to_its_error_and_keeps_its_river_beds(x, y, lod):
    land = land_mesh(WORLD, x, y, 120, 90, lod, error=0.5)
    altitude = WORLD.landscape.window(x, y, 121, 91, lod).altitude
    vertices = land.positions[:, ::2].astype(int) >> lod
    check_mesh(vertices, land.triangles, altitude * RELIEF, 0.5 * 2**lod)
    assert np.allclose(land.positions[:, 1], RELIEF * altitude[vertices[:, 1], vertices[:, 0]])
    beds = {cell for reach in river_reaches(WORLD, x, y, 121, 91, lod) for cell in reach.cells[:-1]}
    assert beds <= {(x + column, y + row) for column, row in vertices.tolist()}
    assert beds or x == 10**12


@pytest.mark.parametrize(("axis", "step"), [(0, (70, 0)), (2, (0, 45))])
def test_neighbouring_windows_meet_exactly(axis, step):
    first = land_mesh(WORLD, X, Y, 70, 45)
    second = land_mesh(WORLD, X + step[0], Y + step[1], 70, 45, error=3)
    ours, theirs = first.positions[:, axis] == max(step), second.positions[:, axis] == 0
    assert ours.sum() > 45
    assert np.array_equal(first.positions[ours], second.positions[theirs] + (step[0], 0, step[1]))
    assert np.array_equal(first.normals[ours], second.normals[theirs])


def test_a_glb_loads_with_y_up_and_with_colours_and_water(tmp_path):
    land = write_glb(WORLD, tmp_path / "land.glb", X, Y, 120, 90)
    parts = trimesh.load(tmp_path / "land.glb", process=False).geometry
    ground, water = parts["land"], parts["water"]
    assert np.array_equal(ground.vertices, land.positions) and np.array_equal(ground.faces, land.triangles)
    assert (ground.face_normals[:, 1] > 0).all() and (water.face_normals == (0, 1, 0)).all()
    assert water.bounds.tolist() == [[0, 0, 0], [120, 0, 90]]
    picture = np.asarray(ground.visual.material.baseColorTexture)
    assert np.array_equal(picture, WORLD.overview(X, Y, 121, 91, plain=True))
    u, v = ground.visual.uv.T  # trimesh counts v from the bottom
    assert np.allclose(np.column_stack([u * 121, (1 - v) * 91]) - 0.5, land.positions[:, ::2], atol=1e-3)


def test_dry_land_has_no_sheet_of_water(tmp_path):
    write_glb(WORLD, tmp_path / "green.glb", *WORLD.home(), 1, 1)
    assert list(trimesh.load(tmp_path / "green.glb").geometry) == ["land"]


@pytest.mark.parametrize(("roughness", "lod"), [(1, 2), (3, 6)])
def test_a_height_map_holds_the_land_at_the_scale_that_it_states(tmp_path, roughness, lod):
    world = Countryside(2, TILES, varied=True, roughness=roughness)
    scale = write_heights(world, tmp_path / "h.png", -150, -100, 300, 200, lod)
    with Image.open(tmp_path / "h.png") as image:
        assert image.mode == "I;16" and image.size == (300, 200)
        values, stated = np.asarray(image), [float(image.text[key]) for key in scale._fields]
    assert stated == list(scale) and scale.pixel == 2**lod
    altitude = world.landscape.window(-150, -100, 300, 200, lod).altitude
    assert (altitude.max() > 3) == (roughness == 3)
    heights = scale.black + (scale.white - scale.black) * (values / 65535)
    assert np.abs(heights - altitude * RELIEF).max() < 0.02
    assert np.array_equal(heights < 0, altitude < 0)


def test_reaches_follow_the_water_once_and_have_strahlers_order():
    reaches, land = river_reaches(WORLD, -300, -300, 600, 600), WORLD.landscape.window(-300, -300, 600, 600)
    steps = np.array(
        [(*a, *b) for reach in reaches for a, b in zip(reach.cells, reach.cells[1:], strict=False)]
    )
    x, y = steps[:, :2].T + 300
    assert np.array_equal(steps[:, 2:] - steps[:, :2], np.array(EXITS)[land.exit[y, x]])
    assert sorted(y * 600 + x) == np.flatnonzero((land.flow >= 1000) & (land.altitude >= 0)).tolist()
    for reach in reaches:
        if all(-300 < axis < 299 for axis in reach.cells[0]):
            above = [other for other in reaches if other.cells[-1] == reach.cells[0]]
            orders = sorted(other.order for other in above)
            assert reach.order == (orders[-1] + (orders[-2] == orders[-1]) if above else 1)
            assert all(other.flow <= reach.flow for other in above)
    assert max(reach.order for reach in reaches) >= 3


def test_geojson_has_rivers_roads_and_places_where_the_tiles_have_them(tmp_path):
    window = X - 200, Y - 200, 500, 500
    write_geojson(WORLD, tmp_path / "a.geojson", *window)
    kinds = {"river": [], "road": [], "village": [], "mine": []}
    for feature in json.loads((tmp_path / "a.geojson").read_text())["features"]:
        kinds[feature["properties"]["kind"]].append(
            (feature["properties"], feature["geometry"]["coordinates"])
        )
    assert [(facts["flow"], facts["order"]) for facts, _ in kinds["river"]] == [
        reach[1:] for reach in river_reaches(WORLD, *window)
    ]
    villages = [(at.name, [at.x + 0.5, at.y + 0.5]) for at in WORLD.places(*window) if at.kind == "village"]
    assert villages and [(facts["name"], point) for facts, point in kinds["village"]] == villages
    x, y = (np.vstack([line for _, line in kinds["road"]]) - window[:2]).astype(int).T
    paved = [TILES.id_of(name) for name in ("road", "bridge", "ford", "rails")]
    assert np.isin(WORLD.window(*window).ids[y, x], paved).mean() > 0.98
    assert all(np.abs(np.diff(line, axis=0)).max() == 1 for _, line in kinds["road"])


@pytest.mark.parametrize("write", WRITERS)
def test_a_file_is_replaced_only_on_request_and_progress_rises_to_one(tmp_path, write):
    path, shares = tmp_path / "old", []
    path.write_text("mine")
    with pytest.raises(FileExistsError):
        write(WORLD, path, X, Y, 300, 20, progress=shares.append)
    assert path.read_text() == "mine" and not shares
    write(WORLD, path, X, Y, 300, 20, overwrite=True, progress=shares.append)
    assert path.read_bytes() != b"mine" and len(shares) > 1 and shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize("write", WRITERS)
def test_a_size_past_the_limit_is_refused_before_any_work(tmp_path, write):
    with pytest.raises(ValueError, match="width must be at most 4097"):
        write(WORLD, tmp_path / "big", 0, 0, 5000, 10, progress=pytest.fail)
    with pytest.raises(TypeError, match="world must be a Countryside"):
        write(WORLD.landscape, tmp_path / "big", 0, 0, 10, 10)
    assert not list(tmp_path.iterdir())
