import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import pyplot as plt
from matplotlib.figure import Figure
from PIL import Image

from yoloaug import Sample, plot
from yoloaug.trace import Source, Trace

BLACK = np.zeros((100, 120, 3), np.uint8)


def pixels(*items, **options):
    return np.asarray(plot.picture(*items, **{"zoom": 1, **options})).astype(int)


def ink_centre(image):
    weights = image.sum(2)
    ys, xs = np.indices(weights.shape) + 0.5
    return np.array([(weights * xs).sum(), (weights * ys).sum()]) / weights.sum()


def ink_box(image):
    ys, xs = np.nonzero(image.max(2) > 100)
    return [xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]


def result(matrix):
    sample = Sample(BLACK)
    sample.trace = Trace([], [Source(None, sample.size, np.array(matrix, float))], [])
    return sample


@given(st.floats(5, 50), st.floats(5, 40), st.sampled_from([0.5, 1, 3]))
def test_a_box_is_drawn_where_it_is(x, y, zoom):
    image = pixels(Sample(BLACK, [[x, y, x + 50, y + 40]]), zoom=zoom)
    np.testing.assert_allclose(ink_centre(image), np.multiply((x + 25, y + 20), zoom), atol=0.35)
    np.testing.assert_allclose(ink_box(image), np.multiply((x, y, x + 50, y + 40), zoom), atol=2)


def test_a_box_on_the_border_is_visible():
    image = pixels(Sample(BLACK, [[0, 0, 120, 100]])).max(2)
    assert min(image[0, 60], image[-1, 60], image[50, 0], image[50, -1]) > 150


@pytest.mark.parametrize(
    "image",
    [
        np.full((4, 4), 51, np.uint8),
        np.full((4, 4, 1), 51 * 257, np.uint16),
        np.full((4, 4, 3), 0.2, np.float32),
        np.full((4, 4, 3), 0.2),
        np.full((4, 4, 4), (51, 51, 51, 255), np.uint8),
    ],
)
def test_every_kind_of_image_shows_the_same_grey(image):
    assert (pixels(image) == 51).all()


def test_transparent_pixels_hide_their_colour():
    assert pixels(np.zeros((16, 16, 4), np.uint8)).min() > 200


def test_enlarged_pixels_stay_square_and_in_rgb_order():
    image = np.random.default_rng(0).integers(256, size=(3, 5, 3), dtype=np.uint8)
    assert np.array_equal(pixels(image, zoom=7), image.repeat(7, 0).repeat(7, 1))


def test_panels_share_one_scale():
    image = pixels(np.zeros((1000, 2000), np.uint8), np.zeros((500, 1000), np.uint8), zoom=None)
    heights = (image[:, [0, -1], 0] == 0).sum(0)
    assert image.shape[1] <= 901 and heights[0] == pytest.approx(2 * heights[1], abs=1)


def test_polygons_are_drawn_on_request():
    sample = Sample(BLACK, polygons=[[[(10, 10), (90, 10), (10, 90)]]])
    assert not pixels(sample)[50, 50].any() and pixels(sample, outlines=True)[50, 49].max() > 150


def test_an_oriented_box_replaces_the_upright_one():
    image = pixels(Sample(BLACK, oriented=[[(50, 10), (90, 50), (50, 90), (10, 50)]]))
    assert image[30, 70].max() > 150 and not image[10, 10].any()


def test_absent_keypoints_are_not_drawn():
    sample = Sample(BLACK, [[0, 0, 99, 99]], keypoints=[[(30, 40, 2), (70, 70, 0)]])
    np.testing.assert_allclose(ink_centre(pixels(sample, boxes=False)), (30, 40), atol=0.2)


@pytest.mark.parametrize("name", ["$\\frac{$", "猫", "café", "two\nlines", "x" * 10_000])
def test_any_name_is_written(name):
    sample = Sample(BLACK, [[20, 40, 80, 90]], names=[name])
    assert pixels(sample)[28:37].any() and not pixels(sample, names=False)[28:37].any()


def test_a_crowded_class_is_named_once():
    sample = Sample(BLACK, [[20, y, 80, y + 2] for y in range(16, 99, 20)], names=["coin"])
    changed = np.nonzero((pixels(sample) != pixels(sample, names=False)).any((1, 2)))[0]
    assert changed.max() <= 17


def test_quads_are_red_before_and_blue_after():
    image = pixels(Sample(BLACK, [[10, 10, 40, 30]]), result([[1, 1, 5], [0, 2, 0], [0, 0, 1]]), quads=True)
    before, after = image[:, :120], image[:, -120:]
    assert before.sum((0, 1)).argmax() == 0 and after.sum((0, 1)).argmax() == 2
    np.testing.assert_allclose(ink_box(after), (25, 20, 75, 60), atol=2)


def test_nothing_behind_the_horizon_is_drawn():
    assert not pixels(plot.mark(BLACK, [[10, 10, 40, 30]], points=[(5, 5)], matrix=-np.eye(3))).any()
    # w = 1 − y/50: the box's sides run from row 25 to the horizon, so nothing may appear above that.
    crossing = plot.mark(BLACK, [[10, 50 / 3, 20, 90]], matrix=[[1, 0, 0], [0, 1, 0], [0, -0.02, 1]])
    np.testing.assert_allclose(ink_box(pixels(crossing)), (15, 25, 60, 100), atol=2)


def test_draw_covers_the_image_box():
    ax = Figure().subplots()
    plot.draw(ax, BLACK)
    assert (ax.get_xlim(), ax.get_ylim()) == ((0, 120), (100, 0))


def test_to_jpeg_keeps_the_colour():
    image = Image.open(io.BytesIO(plot.to_jpeg(Sample(np.full((300, 300, 3), (200, 40, 0), np.uint8)))))
    np.testing.assert_allclose(image.getpixel((9, 9)), (200, 40, 0), atol=3)


def test_grid_saves_each_draw_of_each_sample(tmp_path):
    def pipeline(sample, seed, pool):
        return Sample(np.full((200, 200, 3), seed, np.uint8))

    plot.grid(pipeline, [Sample(BLACK)] * 2, draws=2, seed=7, path=tmp_path / "grid.png")
    colours = {colour for count, colour in Image.open(tmp_path / "grid.png").getcolors() if count >= 200**2}
    assert colours - {(255, 255, 255)} == {(7, i, j) for i in range(2) for j in range(2)}


def test_a_script_gets_a_window(monkeypatch):
    plt.switch_backend("agg")
    shown = []
    monkeypatch.setattr(plt, "show", lambda: shown.append(plt.gcf().images[0].get_array().shape))
    plot.show(BLACK, zoom=1)
    plt.close()
    assert shown == [BLACK.shape]


@pytest.mark.parametrize(
    ("items", "options", "message"),
    [
        ((), {}, "nothing to show"),
        ((BLACK,), {"titles": ["a", "b"]}, "1 pictures but 2 titles"),
        ((BLACK, BLACK), {"quads": True}, "what pipelines made"),
        (("cat.jpg",), {}, "must be an array"),
    ],
)
def test_bad_input_is_named(items, options, message):
    with pytest.raises(ValueError, match=message):
        plot.picture(*items, **options)
