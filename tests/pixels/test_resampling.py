import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import yoloaug as ya
from yoloaug import geometry as g
from yoloaug.datasets.images import ImageFile

NOISE = np.random.default_rng(0).integers(0, 256, (840, 840), np.uint8)
FORMATS = [(dtype, pixel) for dtype in (np.uint8, np.uint16, np.float32) for pixel in ((), (1,), (3,), (4,))]


def picture(dtype=np.uint8, pixel=(3,), size=(53, 38)):
    unit = np.random.default_rng(1).random((size[1], size[0], *pixel))
    return (unit if dtype == np.float32 else unit * np.iinfo(dtype).max).astype(dtype)


def pixels(image, steps, **options):
    return ya.Pipeline(steps, **options)(ya.Sample(image), 0).image


def blob(size, centre, sigma):
    y, x = np.ogrid[: size[1], : size[0]]
    return np.exp(-((x + 0.5 - centre[0]) ** 2 + (y + 0.5 - centre[1]) ** 2) / (2 * sigma**2)).astype(
        np.float32
    )


def centroid(image):
    y, x = np.indices(image.shape) + 0.5
    return np.array([(x * image).sum(), (y * image).sum()]) / image.sum(dtype=float)


@given(st.floats(-180, 180), st.floats(0.5, 1.5), st.floats(4, 7), st.floats(-5, 5))
def test_pixels_and_labels_agree(degrees, scale, sigma, offset):
    x, y = 80 + offset, 70 - offset / 3
    sample = ya.Sample(blob((161, 140), (x, y), sigma), [[x - 9, y - 9, x + 9, y + 9]])
    out = ya.Pipeline([ya.Rotate(degrees), ya.Scale(scale)], fill=0)(sample)
    assert np.hypot(*centroid(out.image) - out.boxes.reshape(2, 2).mean(0)) < 0.02


@given(st.floats(-180, 180), st.floats(0.07, 0.5), st.floats(0.3, 1))
def test_averaging_moves_nothing(degrees, scale, squeeze):
    sample = ya.Sample(blob((901, 803), (440.3, 390.8), 70), [[430.3, 380.8, 450.3, 400.8]])
    out = ya.Pipeline([ya.Scale(scale, x=squeeze), ya.Rotate(degrees)], fill=0)(sample)
    assert_allclose(centroid(out.image), g.map_points(out.trace.matrix, [440.3, 390.8]), atol=0.02)


@pytest.mark.parametrize("interpolation", ["bilinear", "bicubic"])
@pytest.mark.parametrize("shrink", [2.01, 2.3, 2.49, 2.5, 3, 10 / 3, 3.5, 3.99, 4, 4.9, 5, 7, 8, 12])
@pytest.mark.parametrize("steps", [[], [ya.Rotate(31)], [ya.Shift(0.5, 0.5)], [ya.Shift(0.25, 0.25)]])
def test_shrinking_does_not_alias(shrink, steps, interpolation):
    area = cv2.resize(NOISE, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    window = ya.Crop(int(560 / shrink), "center", "center")
    ours = pixels(NOISE, [ya.Scale(1 / shrink), *steps, window], interpolation=interpolation)
    assert 0.55 < ours.std() / area.std() < 1.5


def test_averaging_keeps_every_flat_level():
    stripes = np.arange(256, dtype=np.uint8).repeat(60)[:, None].repeat(45, 1)
    for wide, tall in np.ndindex(9, 9):
        out = pixels(stripes, [ya.Resize((int(45 / (1.15 + wide)), int(256 * 60 / (1.15 + tall))))])
        middles = ((np.arange(256) + 0.5) * len(out) / 256).astype(int)
        assert (np.arange(256) == out[middles].T).all()


def test_shrinking_one_axis_leaves_the_other_sharp():
    ours = pixels(NOISE, [ya.Resize((168, 840))])
    assert np.abs(ours - cv2.resize(NOISE, (168, 840), interpolation=cv2.INTER_AREA).astype(int)).max() <= 1


def test_perspective_smooths_the_far_side_and_not_the_near():
    out = ya.Pipeline([ya.Perspective(0, 0.004)])(ya.Sample(NOISE))
    for y in (440, 480, 520, 560):  # w = 1.09 to 2.3, so the shrink is w by w²
        w = 1 / (1 - 0.004 * (y - 420))
        ratio = out.image[y - 2 : y + 2, 340:500].std() / (NOISE.std() / w**1.5)
        assert 0.4 < ratio < 1.5
    assert out.image[100:300, 340:500].std() > 0.6 * NOISE.std()


@pytest.mark.parametrize(("dtype", "pixel"), FORMATS)
def test_whole_pixel_moves_are_exact(dtype, pixel):
    image = picture(dtype, pixel)
    for turns in range(4):
        assert_array_equal(pixels(image, [ya.QuarterTurn(turns)]), np.rot90(image, turns), strict=True)
        assert_array_equal(pixels(image, [ya.QuarterTurn(turns), ya.Flip()]), np.rot90(image, turns)[:, ::-1])
    for steps in ([ya.QuarterTurn()] * 4, [ya.Flip()] * 2, [ya.Rotate(45), ya.Rotate(-45)], [ya.Tilt(1)]):
        assert_array_equal(pixels(image, steps), image)
    assert_array_equal(pixels(image, [ya.Crop((20, 10), 5, 7), ya.Flip("vertical")]), image[16:6:-1, 5:25])
    assert_array_equal(pixels(image, [ya.Flip(), ya.Shift(3, -2)])[:-2, 3:], image[2:, :2:-1])
    assert_array_equal(pixels(image, [ya.Letterbox(53)])[7:45], image)


@pytest.mark.parametrize(("dtype", "pixel"), FORMATS)
@pytest.mark.parametrize("interpolation", ["bilinear", "bicubic", "nearest"])
def test_every_format_warps_and_pads(dtype, pixel, interpolation):
    white = {np.uint8: 255, np.uint16: 65535, np.float32: 1}[dtype]
    image = np.full((60, 80, *pixel), white, dtype)
    for step in (ya.Scale(0.2), ya.Rotate(30), ya.Perspective(0.01, 0.02)):
        out = pixels(image, [step, ya.Shift(3)], interpolation=interpolation)
        assert (out.shape, out.dtype) == (image.shape, image.dtype)
        assert set(np.unique(np.round(out / white * 255))) == {114, 255}  # padding never bleeds in
        assert pixel != (4,) or (out[..., 3] > 0.999 * white).all()


def test_fill_colour():
    assert pixels(picture(np.uint16, (4,)), [ya.Shift(5)], fill=(255, 0, 1, 0))[0, 0].tolist() == [
        65535,
        0,
        257,
        0,
    ]


def test_enlarging_a_crop_reads_nothing_that_was_cut():
    image = picture()
    ours = pixels(image, [ya.Crop((20, 10), 5, 7), ya.Resize((70, 45))])
    assert np.abs(ours - cv2.resize(image[7:17, 5:25], (70, 45)).astype(int)).max() <= 6  # OpenCV 4: 1/32 px


def test_nearest_invents_no_values():
    image = NOISE // 128 * 200
    assert set(np.unique(pixels(image, [ya.Scale(0.2), ya.Rotate(9)], interpolation="nearest", fill=0))) == {
        0,
        200,
    }


@given(st.integers(0, 2**32))
def test_any_homography_paints_the_pixels_whose_centres_come_from_the_picture(seed):
    rng = np.random.default_rng(seed)
    matrix = np.eye(3) + rng.normal(size=(3, 3)) * [[0.7, 0.7, 30], [0.7, 0.7, 30], [0.02, 0.02, 0]]
    out = ya.Pipeline([ya.Homography(matrix, (90, 70))], fill=0)(ya.Sample(np.full((60, 80), 255, np.uint8)))
    source = g.map_points(np.linalg.inv(out.trace.matrix), np.indices((90, 70)).T + 0.5)
    assert_array_equal(out.image, 255 * ((source > 0) & (source < (80, 60))).all(-1))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("scale", [0.4, 0.2, 0.1])
def test_reduced_jpeg_decode_moves_nothing(tmp_path, orientation, scale):
    exif = Image.Exif()
    exif[0x112] = orientation
    stored = np.round(blob((1203, 1001), (560.3, 470.6), 60) * 255).astype(np.uint8)
    Image.fromarray(stored).save(tmp_path / "blob.jpg", quality=98, exif=exif)
    sample = ya.Sample(ImageFile(tmp_path / "blob.jpg"))
    out = ya.Pipeline([ya.Scale(scale)], fill=0)(sample)
    assert sample._image is None
    expected = g.map_points(out.trace.matrix, centroid(sample.image[..., 0]))
    assert_allclose(centroid(out.image[..., 0]), expected, atol=0.03)
    assert_array_equal(ya.Pipeline([ya.Scale(scale)], fill=0)(sample).image, out.image)


@pytest.mark.parametrize("size", [(1, 1), (1, 50), (3000, 2), (32000, 3)])
def test_extreme_shapes(size):
    image = np.full((size[1], size[0], 3), 9, np.uint8)
    assert (pixels(image, [ya.Resize((7, 5))]) == 9).all()
    assert pixels(image, [ya.Rotate(33), ya.HSV(0.2)]).shape == image.shape


@pytest.mark.parametrize("interpolation", ["bilinear", "bicubic"])
@pytest.mark.parametrize("wide", [2.05, 2.39, 2.49, 3.39, 3.49])
@pytest.mark.parametrize("tall", [1.01, 1.39, 1.49, 2.39])
def test_an_uneven_shrink_does_not_alias(wide, tall, interpolation):
    size = round(840 / wide), round(840 / tall)
    ours = pixels(NOISE, [ya.Resize(size)], interpolation=interpolation)
    assert ours.std() < 1.5 * cv2.resize(NOISE, size, interpolation=cv2.INTER_AREA).std()
