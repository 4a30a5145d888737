import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from yoloaug.synthetic import SHAPES, blob, coverage, scene

seeds = st.integers(0, 10**6)


def centroid(weights):
    ys, xs = np.indices(weights.shape) + 0.5
    return np.array([(weights * xs).sum(), (weights * ys).sum()]) / weights.sum()


@given(seeds, st.booleans(), st.booleans())
def test_coverage_is_the_area_that_shapely_finds_in_each_pixel(seed, upright, reverse):
    sample = scene(seed, (12, 9), 1, angle=(0, 0) if upright else (-180, 180))
    ring = sample.polygons[0][0][:: -1 if reverse else 1]
    ys, xs = np.indices((9, 12))
    expected = shapely.area(shapely.intersection(shapely.box(xs, ys, xs + 1, ys + 1), shapely.Polygon(ring)))
    np.testing.assert_allclose(coverage(ring, (12, 9)), expected, atol=1e-9)


@given(seeds, st.sampled_from(list(SHAPES)))
def test_the_polygon_has_the_area_and_centroid_of_the_pixels(seed, shape):
    sample = scene(seed, (64, 48), 1, [shape])
    red = sample.image[..., 0].astype(float)
    weights = (red - red.min()) / np.ptp(red)
    polygon = shapely.Polygon(sample.polygons[0][0])
    assert weights.sum() == pytest.approx(polygon.area, rel=0.01)
    np.testing.assert_allclose(centroid(weights), polygon.centroid.coords[0], atol=0.02)


@given(seeds, st.integers(16, 90), st.integers(16, 90), st.integers(0, 12))
def test_objects_are_apart_and_in_view(seed, width, height, objects):
    sample = scene(seed, (width, height), objects)
    polygons = [shapely.Polygon(rings[0]) for rings in sample.polygons]
    assert len(polygons) == objects and sample.size == (width, height)
    assert all(shapely.box(0, 0, width, height).contains(p) for p in polygons)
    assert shapely.union_all(polygons).area == pytest.approx(sum(p.area for p in polygons))


def test_the_seed_decides_the_scene():
    assert np.array_equal(scene(1).image, scene(1).image)
    assert not np.array_equal(scene(1).image, scene(2).image)


def test_a_positive_angle_turns_anticlockwise():
    ring = scene(0, shapes=["triangle"], angle=(90, 90)).polygons[0][0]
    assert ring[0, 1] < ring[1, 1] == pytest.approx(ring[2, 1])


def test_an_unknown_shape_is_named():
    with pytest.raises(ValueError, match="'cube'; it must be one of 'ellipse'"):
        scene(shapes=["cube"])


def test_a_blob_is_centred_in_its_box():
    sample = blob((90, 70), (40.3, 31.8), 4)
    np.testing.assert_allclose(centroid(sample.image), (40.3, 31.8), atol=1e-4)
    np.testing.assert_allclose(sample.boxes, [[28.3, 19.8, 52.3, 43.8]])
