"""The compiled loops for 8-bit images, against plain sums in float64."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import yoloaug as ya
from yoloaug import geometry as g
from yoloaug.pixels.byte_kernels import small_box


def exact_bilinear(image, points):
    last = np.array(image.shape[1::-1]) - 1
    whole, part = np.divmod((points - 0.5).clip(0, last), 1)
    total = 0
    for corner in np.ndindex(2, 2):
        x, y = np.minimum(whole.astype(int) + corner, last).T
        total += image[y, x] * np.where(corner, part, 1 - part).prod(1, keepdims=True)
    return total


@given(st.integers(0, 2**32), st.sampled_from(["upright", "cut", "affine", "perspective"]))
def test_the_rgb_warp_rounds_the_exact_value(seed, kind):
    rng = np.random.default_rng(seed)
    width, height = rng.choice([2, 3, 17, 90], 2)
    image = rng.integers(0, 256, (height, width, 3), np.uint8)[:: rng.choice([-1, 1])]
    steps = [ya.Crop(120, "center", "center")] * (kind != "cut")
    if kind == "cut":  # an upright map whose runs differ from row to row
        steps = [ya.Rotate(30), ya.Crop((width, height)), ya.Rotate(-30)]
    steps += [ya.Scale(x=(0.7, 4), y=(0.7, 4)), ya.Flip(p=0.5), ya.Flip("vertical", p=0.5), ya.Shift((-3, 3))]
    steps += [ya.Rotate((-180, 180))] * (kind in ("affine", "perspective"))
    steps += [ya.Perspective((-1e-3, 1e-3), (-1e-3, 1e-3))] * (kind == "perspective")
    pipeline = ya.Pipeline(steps, fill=0)
    out, shown = pipeline(ya.Sample(image), seed), pipeline(ya.Sample(image[..., 0] | 255), seed).image > 0
    points = g.map_points(np.linalg.inv(out.trace.matrix), np.argwhere(shown)[:, ::-1] + 0.5)
    assert np.abs(out.image[shown] - exact_bilinear(image, points)).max(initial=0) < 0.52
    assert not out.image[~shown].any()


def test_the_rgb_warp_stays_exact_along_a_very_wide_row():
    image = np.random.default_rng(0).integers(0, 256, (2, 30_000, 3), np.uint8)
    out = ya.Pipeline([ya.Resize((31_001, 2))])(ya.Sample(image))
    points = g.map_points(np.linalg.inv(out.trace.matrix), np.indices((31_001, 2)).T.reshape(-1, 2) + 0.5)
    assert np.abs(out.image.reshape(-1, 3) - exact_bilinear(image, points)).max() < 1.5


@pytest.mark.parametrize("shape", [(1, 1), (9, 2, 1), (7, 70, 3), (5, 11, 4)])
def test_small_box_is_the_mean(shape):
    image = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    for wide, tall in np.ndindex(4, 4):
        mean = cv2.blur(image.astype(float), (wide + 1, tall + 1), borderType=cv2.BORDER_REPLICATE)
        assert np.abs(small_box(image, wide + 1, tall + 1) - mean.reshape(shape)).max() < 0.501


@pytest.mark.parametrize("shape", [(3, 5), (301, 301, 3)])
def test_gamma_on_small_and_large_images(shape):
    image = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    assert_array_equal(ya.pixels.gamma(image, 0.6), np.rint((image / 255) ** 0.6 * 255))


@given(st.integers(0, 2**32))
def test_hsv_copies_only_what_repeats(seed):
    rng = np.random.default_rng(seed)
    image = np.tile(rng.integers(0, 256, (1, rng.choice([1, 128]), 3), np.uint8), (1, 2000, 1))[
        :, :2000
    ].copy()
    image.ravel()[rng.integers(0, image.size, 4)] ^= 85
    order = rng.permutation(2000)
    shuffled = ya.pixels.hsv(image[:, order], 0.2, 1.3, 0.8)
    assert_array_equal(ya.pixels.hsv(image, 0.2, 1.3, 0.8)[:, order], shuffled)
