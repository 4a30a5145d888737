import math

import cv2
import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from yoloaug import geometry as g

BUILDERS = {
    "translation": g.translation,
    "scaling": g.scaling,
    "shear": g.shear,
    "perspective": g.perspective,
    "rotation": lambda a, b: g.about(g.rotation(a), b, 3),
    "reflection": lambda a, b: g.to_opencv(g.reflection(a * b)),
    "flips": lambda a, b: g.compose(g.flip_x(a), g.flip_y(b), g.scaling(0.5)),
    "quarter_turn": lambda a, b: g.quarter_turn(3, (a, b)),
    "resize": lambda a, b: g.resize((a, 3), (b, 1)),
    "letterbox": lambda a, b: g.letterbox((a, 3), (b, 1)),
    "tilt": lambda a, b: g.tilt(100 * a, b, 2, "y"),
    "lean": lambda a, b: g.lean(g.tilt_angle(100 * a, b), 2),
    "3-D": lambda a, b: g.compose(g.rotation_x(a), g.rotation_y(b)),
    "keras": lambda a, b: g.keras_yolo3_matrix((a, 5), (b, 7), (9, 9), 1, a, True),
    "yolov5": lambda a, b: g.yolov5_matrix((5, 7), (a, 9), angle=a, px=b),
    "mosaic": lambda a, b: g.mosaic_tile((a, 5), (b, 7), 1, 2, 0),
}


@pytest.mark.parametrize("name", BUILDERS)
def test_symbols_stay_exact_and_agree_with_numbers(name):
    a, b = sp.symbols("a b", positive=True)
    symbolic = BUILDERS[name](a, b)
    assert not symbolic.atoms(sp.Float)
    assert_allclose(np.array(symbolic.subs({a: 0.7, b: 0.9}), float), BUILDERS[name](0.7, 0.9), atol=1e-12)


@given(st.floats(-180, 180), st.floats(0.1, 3))
def test_rotation_is_opencvs(degrees, scale):
    ours = g.about(g.compose(g.rotation(math.radians(degrees)), g.scaling(scale)), 250, 187.5)
    assert_allclose(ours[:2], cv2.getRotationMatrix2D((250, 187.5), degrees, scale), atol=1e-9)


@given(st.floats(-4, 4))
def test_reflection_keeps_its_line_and_reverses_the_normal(angle):
    along, normal = [math.cos(angle), -math.sin(angle)], np.array([math.sin(angle), math.cos(angle)])
    assert_allclose(g.map_points(g.reflection(angle), [along, normal]), [along, -normal], atol=1e-12)


def test_opencv_offset():
    assert g.to_opencv(g.scaling(10))[:2, 2].tolist() == [4.5, 4.5]


@pytest.mark.parametrize(
    ("h", "k", "focal", "z", "angle"),
    [
        (375, 0.9, 1, 0.899999960494, 2.962964176871e-4),
        (640, 0.8, 1, 0.799999938965, 3.906251291435e-4),
        (500, 1, 1, 1, 0),
        (500, 1.1, 1, 1.099999981818, -1.818181497621e-4),
        (375, 0.9, 375, 335.137647638, math.radians(6.783076704)),
    ],
)
def test_tilt_table(h, k, focal, z, angle):
    assert_allclose([g.tilt_depth(h, k, focal), g.tilt_angle(h, k, focal)], [z, angle], rtol=1e-9)


@given(st.floats(10, 2000), st.floats(0.75, 2), st.floats(0.001, 1))
def test_tilt_undoes_the_lean_and_sends_h_to_kh(h, k, focal_share):
    focal = focal_share * h
    tilt = g.tilt(h, k, focal)
    assert_allclose(tilt @ g.lean(g.tilt_angle(h, k, focal), focal), np.eye(3), atol=1e-9)
    assert_allclose(g.map_points(tilt, [[0, h], [7, 0]]), [[0, k * h], [7, 0]], atol=1e-9)


def test_impossible_k_names_the_least():
    with pytest.raises(ValueError, match=r"k is 0\.9.*at least 0\.905459"):
        g.tilt_angle(375, 0.9, focal=800)
    with pytest.raises(ValueError, match="k is nan"):
        g.tilt_angle(375, math.nan)
    assert g.tilt_depth(375, g.smallest_k(375, 800), 800) > 0
