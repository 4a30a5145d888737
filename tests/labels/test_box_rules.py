from math import radians

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import yoloaug as ya
from yoloaug import geometry as g

RULES = ["corners", "rounded", "ellipse"]
HORIZON = g.compose(g.translation(320, 320), g.perspective(0, 0.01), g.translation(-320, -240))


@pytest.mark.parametrize(("rule", "side"), [("corners", 141.42), ("rounded", 112.25), ("ellipse", 100)])
def test_square_turned_45_degrees(rule, side):
    sample = ya.Sample(np.zeros((300, 300), np.uint8), [[100, 100, 200, 200]])
    (box,) = ya.Pipeline([ya.Rotate(45)], rule)(sample).boxes
    assert_allclose(box[2:] - box[:2], side, atol=0.005)


def test_rounded_is_the_default():
    assert ya.Pipeline([]).box_rule == ya.recipes.yolov5().box_rule == "rounded"


def test_clip_comes_before_enclose():
    boxes = ya.map_boxes(
        [[-100, 50, 0, 150]], g.about(g.rotation(radians(45)), -50, 100), (200, 200), "corners"
    )
    assert_allclose(boxes, [[0, 79.29, 20.71, 120.71]], atol=0.005)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("rule", RULES)
def test_horizon(sign, rule):
    sample = ya.Sample(np.full((480, 640), 255, np.uint8), [[300, 100, 340, 300], [300, 10, 340, 60]])
    out = ya.Pipeline([ya.Homography(sign * HORIZON, (640, 640))], rule)(sample)
    assert_allclose(out.boxes, [[236, 0, 404, 357.5]])
    assert [(d.label, d.reason) for d in out.trace.dropped] == [(1, "behind the horizon")]
    assert (out.image[420:] == 114).all()
    assert (out.image[:380, 320] == 255).all()


@pytest.mark.parametrize("rule", RULES)
def test_no_jump_at_zero_degrees(rule):
    turned = ya.map_boxes(
        [[-170, 100, 30, 300]], g.about(g.rotation(radians(0.001)), 200, 200), (400, 400), rule
    )
    assert_allclose(turned, [[0, 100, 30, 300]], atol=0.01)


@pytest.mark.parametrize("rule", RULES)
def test_continuous_in_the_angle_while_clipped(rule):
    matrices = (g.about(g.rotation(a) @ g.perspective(1e-3, 0), 60, 50) for a in np.linspace(0, 6.3, 2000))
    boxes = np.array([ya.map_boxes([[-20, 20, 110, 70]], m, (100, 100), rule)[0] for m in matrices])
    assert np.abs(np.diff(boxes, axis=0)).max() < 1.5


@given(st.integers(0, 2**32), st.integers(0, 3))
def test_maps_that_keep_the_axes_give_the_plain_clipped_box(seed, turns):
    rng = np.random.default_rng(seed)
    boxes = np.sort(rng.uniform([[-50], [51]], [[49], [150]], (5, 2, 2)), 1).reshape(5, 4)
    matrix = g.about(g.scaling(*rng.uniform(0.5, 2, 2) * rng.choice([-1, 1], 2)), 50, 50)
    matrix = g.quarter_turn(turns, (100, 100)) @ matrix
    plain = np.sort(g.map_points(matrix, boxes.reshape(-1, 2, 2)), 1).reshape(-1, 4).clip(0, 100)
    results = [ya.map_boxes(boxes, matrix, (100, 100), rule) for rule in RULES]
    assert_allclose(results[0], plain, atol=1e-9)
    assert_array_equal(results[0], results[1])
    assert_array_equal(results[0], results[2])


@pytest.mark.parametrize(("rule", "n"), [("rounded", 3), ("ellipse", 2)])
@given(st.floats(-3, 3), st.floats(-0.004, 0.004), st.floats(-0.004, 0.004))
def test_perspective_against_a_finely_drawn_superellipse(rule, n, angle, px, py):
    t = np.linspace(0, 2 * np.pi, 20001)
    circle = np.column_stack((np.cos(t), np.sin(t)))
    outline = (10, 20) + (90, 40) * np.sign(circle) * abs(circle) ** (2 / n)
    matrix = g.compose(g.translation(1000, 1000), g.rotation(angle), g.perspective(px, py))
    mapped = g.map_points(matrix, outline)
    boxes = ya.map_boxes([[-80, -20, 100, 60]], matrix, (2000, 2000), rule)
    assert_allclose(boxes[0], [*mapped.min(0), *mapped.max(0)], atol=1e-3)
