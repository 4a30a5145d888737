import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from yoloaug.datasets.rings import join_parts, split_parts
from yoloaug.datasets.yolo_rows import fit_oriented, trainers_accept


@given(st.integers(0, 10**6), st.integers(1, 6))
def test_bridges_come_apart_again(seed, count):
    rng = np.random.default_rng(seed)
    cells = rng.permutation(9)[:count]
    parts = []
    for cell in cells:
        angles = np.sort(rng.uniform(0, 2 * np.pi, rng.integers(3, 9)))
        parts.append(np.column_stack([np.cos(angles), np.sin(angles)]) + 3 * np.array(divmod(cell, 3)))
    joined = join_parts(parts)
    assert shapely.Polygon(joined).area == pytest.approx(sum(shapely.Polygon(part).area for part in parts))
    found = split_parts(list(map(tuple, joined)))
    assert {shapely.Polygon(p).normalize().wkt for p in found} == {
        shapely.Polygon(p).normalize().wkt for p in parts
    }


def test_a_hole_is_not_made_a_part():
    keyhole = [(0, 0), (9, 0), (9, 9), (0, 9), (0, 0), (3, 3), (3, 6), (6, 6), (3, 3)]
    assert split_parts(keyhole) == [keyhole]


@given(st.floats(0, 3.14), st.floats(5, 900), st.floats(5, 300), st.floats(-80, 280), st.floats(-80, 180))
def test_a_fitted_oriented_box_keeps_its_angle_and_is_accepted(angle, length, width, x, y):
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (length / 2, width / 2) @ axes + (x, y)
    if shapely.Polygon(corners).intersection(shapely.box(0, 0, 200, 100)).area > 1:
        fitted = fit_oriented(corners, (200, 100))
        assert trainers_accept(fitted, (200, 100))
        edges = np.diff(fitted, axis=0) @ axes.T
        np.testing.assert_allclose([edges[0, 1], edges[1, 0], edges[2, 1]], 0, atol=1e-6)
        assert shapely.Polygon(corners).buffer(0.01).contains(shapely.Polygon(fitted))
