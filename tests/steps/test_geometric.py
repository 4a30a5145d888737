import numpy as np
import pytest
from numpy.testing import assert_allclose

import yoloaug as ya

SAMPLE = ya.Sample(np.zeros((375, 500), np.uint8))
WHOLE = ya.Sample(np.zeros((20, 30), np.uint8))


@pytest.mark.parametrize(
    ("step", "point", "expected"),
    [
        (ya.Shift(10, -5), (1, 2), (11, -3)),
        (ya.Flip(), (100, 7), (400, 7)),
        (ya.Flip("vertical"), (100, 7), (100, 368)),
        (ya.Crop(50, 20, 30), (20, 30), (0, 0)),
        (ya.Crop(100, "center", "center"), (200, 137), (0, 0)),
        (ya.Scale(2, y=0.25), (260, 197.5), (270, 192.5)),
        (ya.Aspect(4), (260, 197.5), (270, 192.5)),
        (ya.Resize((250, 750)), (500, 375), (250, 750)),
        (ya.Letterbox(100), (500, 375), (100, 87.5)),
        (ya.Rotate(90), (260, 187.5), (250, 177.5)),
        (ya.QuarterTurn(-1), (0, 0), (375, 0)),
        (ya.Reflect(45), (260, 187.5), (250, 177.5)),
        (ya.Shear(x=45), (250, 197.5), (260, 197.5)),
        (ya.Perspective(x=0.01), (350, 197.5), (300, 192.5)),
        (ya.Tilt(0.8), (250, 375), (250, 337.5)),
        (ya.Tilt(0.8), (3, 187.5), (3, 187.5)),
        (ya.Tilt(0.9, hinge="top", focal=375), (250, 375), (250, 337.5)),
        (ya.Tilt(0.8, "y"), (500, 187.5), (450, 187.5)),
        (ya.Tilt(0.8, "y", "left"), (500, 187.5), (400, 187.5)),
        (ya.Homography([[0, 1, 0], [1, 0, 0]]), (1, 2), (2, 1)),
    ],
    ids=repr,
)
def test_where_a_point_goes(step, point, expected):
    assert_allclose(
        ya.geometry.map_points(ya.Pipeline([step])(SAMPLE).trace.matrix, point), expected, atol=1e-9
    )


def drawn(step, name, count=400):
    return np.array([ya.Pipeline([step])(WHOLE, seed).trace.values[0][name] for seed in range(count)])


def test_whole_number_ranges_reach_both_ends():
    assert set(drawn(ya.QuarterTurn((0, 3)), "turns")) == {0, 1, 2, 3}
    assert set(drawn(ya.Crop((27, 20), x="random"), "x")) == {0, 1, 2, 3}
    assert set(drawn(ya.Crop((32, 20), x="random"), "x")) == {-2, -1, 0}
    assert set(drawn(ya.Crop(5, x=(1, 3)), "x")) == {1, 2, 3}


@pytest.mark.parametrize(("parameter", "limit"), [(ya.Gain(1.5), 1.5), (ya.Ratio(0.3), 1.3 / 0.7)])
def test_gain_and_ratio_are_symmetric_in_the_logarithm(parameter, limit):
    logs = np.log(drawn(ya.Aspect(parameter), "ratio", 1000))
    assert abs(logs.mean()) < 0.025
    assert 0.85 < np.abs(logs).max() / np.log(limit) <= 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ya.Rotate((10, -10)), r"degrees is \(10, -10\).*low ≤ high"),
        (lambda: ya.Rotate(float("nan")), "degrees is nan"),
        (lambda: ya.Rotate("10"), "degrees is '10'"),
        (lambda: ya.Flip(p=50), "p is 50.*from 0 to 1"),
        (lambda: ya.Flip(0.5), "direction is 0.5.*'horizontal'"),
        (lambda: ya.Scale((-0.5, 0.5)), "factor is -0.5"),
        (lambda: ya.Scale(lambda rng: -1), "factor is -1"),
        (lambda: ya.HSV(hue=20), "hue is 20.*-1 to 1"),
        (lambda: ya.Crop((0, 5)), r"size is \(0, 5\)"),
        (lambda: ya.Resize(40000), "limit is 32000"),
        (lambda: ya.QuarterTurn(0.5), "whole numbers"),
        (lambda: ya.Tilt(0.9, "y", "top"), "'top'.*'left'"),
        (lambda: ya.Tilt(0.9, hinge="top", focal=800), r"k is 0\.9.*at least 0\.905459"),
        (lambda: ya.Shear(45, 45), "Shear with.*45.*singular"),
        (lambda: ya.Homography([[1, 2, 3], [2, 4, 6], [0, 0, 1]]), "singular"),
        (lambda: ya.Homography(np.full((3, 3), np.inf)), "finite"),
        (lambda: ya.Homography(np.eye(4)), r"shape \(4, 4\)"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        ya.Pipeline([make()])(SAMPLE)
