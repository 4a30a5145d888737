import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import hsv_to_rgb, rgb_to_hsv
from numpy.testing import assert_allclose, assert_array_equal

import yoloaug as ya
from yoloaug import pixels
from yoloaug.pixels.formats import from_unit

RANDOM = np.random.default_rng(0).random((30, 41, 4))
STEPS = [
    ya.HSV(0.2, 1.2, 0.8),
    ya.Contrast(1.5),
    ya.Brightness(0.1),
    ya.Gamma(0.5),
    ya.Noise(9),
    ya.SaltAndPepper(0.1),
]


def float_formula(unit, hue, saturation, value):
    hsv = rgb_to_hsv(unit) * np.array((1, saturation, value), unit.dtype)
    hsv[..., 0] = (hsv[..., 0] + hue) % 1
    return hsv_to_rgb(hsv.clip(0, 1))


def test_all_colours_are_within_one_level_and_the_identity_is_exact():
    from yoloaug.pixels.colour_kernels import adjust_hsv

    for red in range(0, 256, 4):
        colours = np.ascontiguousarray(np.mgrid[red : red + 4, :256, :256].reshape(3, 1, -1).T, np.uint8)
        settings = (red / 256 - 0.5, 0.4 + red % 28 / 20, 1.5 - red % 20 / 20)
        expected = float_formula(colours / np.float32(255), *settings) * 255
        assert np.abs(pixels.hsv(colours, *settings) - expected).max() < 0.51
        same = np.empty_like(colours)
        adjust_hsv(colours.ravel(), same.ravel(), np.array([6, 1, 1, 255, 0.5], np.float32))
        assert_array_equal(same, colours)


@given(st.floats(-1, 1), st.floats(0, 3), st.floats(0, 3))
def test_hsv_in_every_dtype(hue, saturation, value):
    for dtype, white, within in ((np.uint8, 255, 0.51), (np.uint16, 65535, 0.6), (np.float32, 1, 1e-5)):
        image = (RANDOM[..., :3] * white).astype(dtype)
        expected = float_formula(image.astype(float) / white, hue, saturation, value) * white
        assert_allclose(pixels.hsv(image, hue, saturation, value), expected, atol=within, rtol=0)


def test_hue_adds_and_wraps():
    assert pixels.hsv(np.array([[[255, 0, 0]]], np.uint8), 0.1).tolist() == [[[255, 153, 0]]]
    image = hsv_to_rgb([[[350 / 360, 1, 1]]]).astype(np.float32)
    assert rgb_to_hsv(pixels.hsv(image, 20 / 360))[0, 0, 0] * 360 == pytest.approx(10, abs=1e-3)


@pytest.mark.parametrize(("dtype", "white"), [(np.uint8, 255), (np.uint16, 65535), (np.float32, 1)])
def test_neutral_settings_change_nothing(dtype, white):
    image = (RANDOM * white).astype(dtype)
    steps = [ya.HSV(), ya.Contrast(1), ya.Brightness(0), ya.Gamma(1), ya.Noise(0), ya.SaltAndPepper(0)]
    assert_array_equal(ya.Pipeline(steps)(ya.Sample(image)).image, image, strict=True)


@pytest.mark.parametrize("step", STEPS, ids=repr)
@pytest.mark.parametrize("channels", [0, slice(1), slice(3), slice(4)])
def test_a_step_means_the_same_in_every_dtype_and_spares_alpha(step, channels):
    levels = np.round(RANDOM[..., channels] * 255)
    images = [levels.astype(np.uint8), (levels * 257).astype(np.uint16), (levels / 255).astype(np.float32)]
    results = [ya.Pipeline([step])(ya.Sample(image), 0).image for image in images]
    assert [(r.shape, r.dtype) for r in results] == [(i.shape, i.dtype) for i in images]
    assert_allclose(results[0], results[2] * 255, atol=0.51)
    assert_allclose(results[1], results[2] * 65535, atol=0.6)
    assert (results[0] != images[0]).any()
    if channels == slice(4):
        assert_array_equal(results[1][..., 3], images[1][..., 3])


def test_tone_values():
    image = np.array([[0, 51, 204, 255]], np.uint8)
    assert pixels.contrast(image, 0.2).tolist() == [[102, 112, 143, 153]]
    assert pixels.brightness(image, 0.4).tolist() == [[102, 153, 255, 255]]
    assert pixels.gamma(image, 2).tolist() == [[0, 10, 163, 255]]


def test_sixteen_bits_survive():
    image = np.array([[[1024] * 3, [1100] * 3]], np.uint16)
    out = ya.Pipeline([ya.Flip(), ya.HSV(0.1, 1.2, 1)])(ya.Sample(image)).image
    assert_array_equal(out, image[:, ::-1], strict=True)


def test_noise_is_normal_and_independent():
    noise = (pixels.gaussian_noise(np.full((500, 500, 3), 0.5, np.float32), 10, seed=1) - 0.5) * 25.5
    assert_allclose([noise.mean(), noise.std(), (noise**4).mean() / 3], [0, 1, 1], atol=0.01)
    assert abs(np.corrcoef(noise.ravel()[1:], noise.ravel()[:-1])[0, 1]) < 0.005


def test_salt_and_pepper_hits_whole_pixels():
    out = pixels.salt_and_pepper(np.full((200, 200, 3), 7, np.uint8), 0.1)
    assert (out == out[..., :1]).all()
    assert_allclose([(out == 0).mean(), (out == 255).mean()], 0.05, atol=0.004)


@pytest.mark.parametrize("step", STEPS, ids=repr)
def test_floats_out_of_255_are_refused_and_not_clipped(step):
    with pytest.raises(ValueError, match=r"runs from 200 to 200.*0 to 1"):
        ya.Pipeline([step])(ya.Sample(np.full((4, 4, 3), 200, np.float32)))


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])
@pytest.mark.parametrize("step", [ya.HSV(0.2, 1.3, 0.8), ya.Contrast(1.4), ya.Brightness(0.1), ya.Gamma(0.7)])
def test_a_step_on_a_fresh_canvas_matches_one_on_the_input_and_spares_it(step, dtype):
    image = from_unit(np.random.default_rng(0).random((301, 250, 3)), np.dtype(dtype))
    image[100:200] = image[0, 0]
    before = image.copy()
    direct = ya.Pipeline([step, step])(ya.Sample(image)).image
    mirrored = ya.Pipeline([ya.Flip("vertical"), step, step])(ya.Sample(image)).image
    np.testing.assert_allclose(mirrored[::-1], direct, atol=1e-6)
    np.testing.assert_array_equal(image, before)
    assert direct.flags.writeable and mirrored.flags.writeable
