from math import radians

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import yoloaug as ya
from yoloaug import geometry as g

IMAGE = np.zeros((100, 100), np.uint8)
PLANK = g.map_points(
    g.translation(50, 50) @ g.rotation(radians(20)), [[-40, -10], [40, -10], [40, 10], [-40, 10]]
)
POSE = ya.Sample(
    IMAGE, [[0, 0, 100, 100]], keypoints=[[[20, 25, 2], [60, 25, 1], [0, 0, 0]]], flip_index=[1, 0, 2]
)


@pytest.mark.parametrize("shift", [(30, 0), (-55, 10), (0, 48), (45, -45)])
def test_a_cut_oriented_box_keeps_its_angle(shift):
    (quad,) = ya.Pipeline([ya.Shift(*shift)])(ya.Sample(IMAGE, oriented=[PLANK])).oriented
    dx, dy = quad[1] - quad[0]
    assert np.degrees(np.arctan2(-dy, dx)) == pytest.approx(20)
    assert shapely.Polygon(quad).area <= 1600 + 1e-6


@given(st.integers(0, 2**32))
def test_oriented_result_is_a_rectangle_around_what_shows(seed):
    steps = [ya.Shear((-20, 20)), ya.Rotate((0, 360)), ya.Tilt((0.7, 1)), ya.Flip(p=0.5), ya.Shift((-30, 30))]
    out = ya.Pipeline(steps)(ya.Sample(IMAGE, oriented=[PLANK]), seed)
    shows = shapely.Polygon(g.map_points(out.trace.matrix, PLANK)) & shapely.box(0, 0, 100, 100)
    (quad,) = out.oriented
    assert np.dot(quad[1] - quad[0], quad[3] - quad[0]) == pytest.approx(0, abs=1e-6)
    assert (shows - shapely.Polygon(quad).buffer(1e-6)).is_empty
    for side in zip(quad, np.roll(quad, 1, 0), strict=True):
        assert shapely.LineString(side).distance(shows) < 1e-6
    assert_allclose(out.boxes[0], shows.bounds, atol=1e-6)


def test_a_whole_quadrilateral_is_only_moved():
    quad = np.array([[10, 10], [60, 14], [58, 30], [12, 28]])
    out = ya.Pipeline([ya.Flip(), ya.Gamma(2)])(ya.Sample(IMAGE, oriented=[quad]))
    assert_allclose(out.oriented[0], quad * (-1, 1) + (100, 0))


def test_a_keypoint_off_the_canvas_is_invisible_and_not_moved_to_the_edge():
    assert ya.Pipeline([ya.Shift(-30)])(POSE).keypoints.tolist() == [[[-10, 25, 0], [30, 25, 1], [0, 0, 0]]]


def test_a_keypoint_that_was_cut_stays_invisible():
    assert ya.Pipeline([ya.Crop(100, 30), ya.Shift(30)])(POSE).keypoints[0, 0].tolist() == [20, 25, 0]


@pytest.mark.parametrize(
    ("steps", "mirrored"),
    [
        ([ya.Flip()], True),
        ([ya.Flip("vertical")], True),
        ([ya.Flip(), ya.Flip("vertical")], False),
        ([ya.Reflect(30), ya.Gamma(2), ya.QuarterTurn()], True),
        ([ya.Flip(), ya.Gamma(2), ya.Reflect(10), ya.Tilt(0.9)], False),
        ([ya.Homography(-g.flip_x(100))], True),
        ([ya.Homography(-np.eye(3))], False),
        ([ya.Scale(0.3), ya.Shear(50, 50)], True),
    ],
)
def test_left_and_right_swap_when_the_whole_map_mirrors(steps, mirrored):
    out = ya.Pipeline(steps)(POSE)
    expected = POSE.keypoints[0, [1, 0] if mirrored else [0, 1]]
    assert_allclose(out.keypoints[0, :2, :2], g.map_points(out.trace.matrix, expected[:, :2]))
    assert out.keypoints[0, :2, 2].tolist() == expected[:, 2].tolist()
