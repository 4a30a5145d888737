import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import yoloaug as ya
from yoloaug.labels.outlines import mask_of

KEEP_ALL = ya.Filter(min_visibility=0, min_size=0)
seeds = st.integers(0, 2**32)


def cropped(rings, steps=()):
    sample = ya.Sample(np.zeros((200, 200), np.uint8), polygons=[rings])
    return ya.Pipeline([*steps, ya.Crop(100)], filter=KEEP_ALL)(sample, 0)


def area(rings):
    return sum(shapely.Polygon(ring).area for ring in rings)


def star(rng, centre, points=24):
    angles = (np.arange(points) + rng.random(points)) * 2 * np.pi / points
    ring = centre + rng.uniform(5, 90, (points, 1)) * np.column_stack((np.cos(angles), np.sin(angles)))
    return ring[:: rng.choice([-1, 1])]


def assert_matches(out, expected):
    parts = shapely.get_parts(shapely.get_parts(expected))
    expected = shapely.MultiPolygon([part for part in parts if part.area > 1e-9])
    assert len(out.boxes) == (not expected.is_empty)
    if len(out.boxes):
        assert_allclose(out.boxes[0], expected.bounds, atol=1e-6)
        assert area(out.polygons[0]) == pytest.approx(expected.area)
        ours = shapely.union_all(
            [shapely.Polygon(ring).buffer(0) for ring in out.polygons[0]], grid_size=1e-7
        )
        assert shapely.symmetric_difference(ours, expected, grid_size=1e-7).area < 1e-3


def test_u_shape_stays_one_object():
    out = cropped([[(10, 10), (30, 10), (30, 120), (70, 120), (70, 10), (90, 10), (90, 140), (10, 140)]])
    assert out.boxes.tolist() == [[10, 10, 90, 100]]
    assert len(out.polygons[0]) == 2
    assert area(out.polygons[0]) == 3600


@pytest.mark.parametrize("order", [1, -1])
def test_no_bridge_along_the_border(order):
    hook = np.array([(50, 10), (140, 10), (140, 140), (50, 140), (50, 120), (120, 120), (120, 30), (50, 30)])
    assert cropped([hook[:, ::order]]).boxes.reshape(2, 2)[:, ::order].tolist() == [[50, 10], [100, 30]]


def test_vertices_on_the_border_count():
    ring = [[0, 50], [100, 50], [100, 100], [0, 100]]
    assert cropped([ring]).polygons[0][0].tolist() == ring


@given(seeds)
def test_concave_parts_under_perspective_match_shapely(seed):
    rng = np.random.default_rng(seed)
    rings = [star(rng, (0, 60)), star(rng, (181, 60))]
    out = cropped(rings, [ya.Perspective((-0.002, 0.002), (-0.002, 0.002)), ya.Rotate(rng.uniform(0, 360))])
    mapped = shapely.MultiPolygon(
        [shapely.Polygon(ya.geometry.map_points(out.trace.matrix, r)) for r in rings]
    )
    assert_matches(out, mapped & shapely.box(0, 0, 100, 100))
    if len(out.boxes):
        back = [ya.geometry.map_points(np.linalg.inv(out.trace.matrix), ring) for ring in out.polygons[0]]
        assert out.visibility[0] == pytest.approx(area(back) / area(rings))


@settings(max_examples=300)
@given(seeds)
def test_shapes_that_touch_and_run_along_the_border_match_shapely(seed):
    rng = np.random.default_rng(seed)
    cells = [(x, y) for x in range(-50, 150, 25) for y in range(-50, 150, 25)]
    halves = [
        shapely.Polygon([(x, y), (x + 25, y + 25), c]) for x, y in cells for c in ((x + 25, y), (x, y + 25))
    ]
    blob = shapely.union_all([half for half in halves if rng.random() < 0.65])
    shape = shapely.Polygon(max(shapely.get_parts(blob), key=shapely.area).exterior)
    assert_matches(cropped([shape.exterior.coords[:-1]]), shape & shapely.box(0, 0, 100, 100))


@given(seeds)
def test_polygon_across_the_horizon_matches_shapely(seed):
    ring = star(np.random.default_rng(seed), (100, 100))
    out = cropped([ring], [ya.Perspective(0.02, 0.03), ya.Shift(-30, -30)])
    inverse = np.linalg.inv(out.trace.matrix)
    front = shapely.Polygon(ring) & shapely.Polygon(
        [(250.01, -33.33), (-100.01, 200.02), (300, 300)]
    )  # w > 0
    parts = [ya.geometry.map_points(out.trace.matrix, p.exterior.coords) for p in shapely.get_parts(front)]
    assert np.isnan(ya.geometry.map_points(inverse, [100, 100])).all()  # the canvas holds the horizon too
    assert_matches(out, shapely.union_all([shapely.Polygon(p) & shapely.box(0, 0, 100, 100) for p in parts]))


@given(seeds)
def test_mask_is_the_pixel_centres_inside(seed):
    ring = star(np.random.default_rng(seed), (40, 50)).copy()
    y, x = np.mgrid[20:90, 10:70] + 0.5
    assert (mask_of([ring], 10, 20, 60, 70) == shapely.contains_xy(shapely.Polygon(ring), x, y)).all()
