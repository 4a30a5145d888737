import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import yoloaug as ya
from yoloaug.labels.outlines import mask_of

seeds = st.integers(0, 2**32)
TRIANGLE = np.array([[5.0, 5], [35, 10.1], [12.1, 40]])


def flat(level, size=(80, 60), **labels):
    return ya.Sample(np.full((size[1], size[0], 3), level, np.uint8), **labels)


def with_triangle(**labels):
    image = np.zeros((100, 100, 3), np.uint8)
    image[mask_of([TRIANGLE], 0, 0, 100, 100)] = 255
    return ya.Sample(image, **{"polygons": [[TRIANGLE]]} | labels)


class Unreadable:
    size, is_jpeg = (80, 60), True

    def read(self, reduction=1):
        raise AssertionError("decoded")


@given(seeds)
def test_mosaic_has_no_seams(seed):
    pool = [flat(200, size) for size in ((80, 60), (33, 47), (301, 299))]
    steps = [ya.Mosaic(100), ya.Rotate((0, 360)), ya.Scale((1, 2)), ya.Tilt((0.9, 1))]
    out = ya.Pipeline(steps)(pool[0], seed, pool)
    assert set(np.unique(out.image)) <= {114, 200}
    whole = ya.Pipeline([ya.Mosaic(100, 0.5, 0.5), *steps[1:], ya.Crop(90, 55, 55)])
    assert (whole(flat(200, (77, 77)), seed, [flat(200, (301, 301))]).image == 200).all()


@given(seeds)
def test_mosaic_labels_sit_on_their_tiles(seed):
    pool = [flat(10 * n, (50 + 9 * n, 70), boxes=[[0, 0, 50 + 9 * n, 70]], classes=[n]) for n in range(6)]
    out = ya.recipes.yolov5(96, hsv_h=0, hsv_s=0, hsv_v=0)(pool[0], seed, pool)
    for (x1, y1, x2, y2), class_id in zip(np.round(out.boxes - 1e-6).astype(int), out.classes, strict=True):
        assert (out.image[y1:y2, x1:x2] == 10 * class_id).all()
    assert len(out.boxes) + len(out.trace.dropped) == 4


def test_mosaic_layout():
    pool = [flat(level, (40, 20)) for level in (1, 2, 3)]
    values = [{"x": 0.25, "y": 0.5, "quadrant": 1, "partners": [0, 1, 2]}]
    expected = np.full((80, 80), 114)
    expected[20:40, :20], expected[20:40, 20:60], expected[40:60, :20], expected[40:60, 20:60] = 1, 9, 2, 3
    assert_array_equal(
        ya.Pipeline([ya.Mosaic(40)]).replay(flat(9, (40, 20)), values, pool).image[..., 0], expected
    )


def test_a_tile_off_the_canvas_is_not_decoded():
    values = [{"quadrant": 0, "partners": [0, 0, 0]}, {}]
    out = ya.Pipeline([ya.Mosaic(80, 0.5, 0.5), ya.Crop(80)]).replay(
        flat(9), values, [ya.Sample(Unreadable())]
    )
    assert out.image[-1, -1, 0] == 9


MIXERS = [ya.Mosaic(64), ya.MixUp(), ya.CopyPaste(1, "pool"), ya.CopyPaste(1)]


@pytest.mark.parametrize("step", MIXERS, ids=repr)
def test_backgrounds_and_other_formats_mix(step):
    posed = with_triangle(keypoints=[[[10, 10, 2]]], oriented=[[[5, 5], [35, 5], [35, 40], [5, 40]]])
    pool = [flat(9), posed, ya.Sample(np.ones((30, 20), np.float32), [[1, 1, 15, 15]])]
    for seed in range(12):
        for sample in pool:
            out = ya.Pipeline([step])(sample, seed, pool)
            assert (out.image.dtype, out.image.shape[2:]) == (sample.image.dtype, sample.image.shape[2:])
            out.replace()  # passes every check of a Sample
    assert len(ya.Pipeline([step])(pool[0], 0, pool[:1]).boxes) == 0


@pytest.mark.parametrize("step", MIXERS[:3], ids=repr)
def test_partners_come_only_from_the_same_split(step):
    pool = [flat(0, split="val")] * 3000 + [flat(9, split="train")]
    for seed in range(10):
        assert set(ya.Pipeline([step])(pool[-1], seed, pool).trace.values[0]["partners"]) == {3000}
    with pytest.raises(ValueError, match="split 'test'"):
        ya.Pipeline([step])(flat(1, split="test"), 0, pool)
    with pytest.raises(ValueError, match="pool="):
        ya.Pipeline([step])(pool[0])
    with pytest.raises(ValueError, match="class names"):
        ya.Pipeline([step])(flat(1, names=["cat"]), 0, [flat(1, names=["dog"])])


def test_mixup_blends_and_keeps_both_sets_of_labels():
    own, other = flat(200, boxes=[[0, 0, 9, 9]]), flat(100, (40, 30), boxes=[[0, 0, 10, 10]], classes=[1])
    out = ya.Pipeline([ya.MixUp(0.25, [ya.Flip()])])(own, 0, [other])
    assert (out.image == 125).all()
    assert (out.boxes.tolist(), out.classes.tolist()) == ([[0, 0, 9, 9], [60, 0, 80, 20]], [0, 1])


@pytest.mark.parametrize("before", [[], [ya.Gamma(2)]])
def test_a_paste_is_the_mirrored_object_and_nothing_else(before):
    sample = with_triangle(keypoints=[[[10, 10, 2], [20, 12, 2]]], flip_index=[1, 0])
    sample.image[:, :50][sample.image[:, :50] == 0] = 30
    plain, out = ya.Pipeline(before)(sample), ya.Pipeline([*before, ya.CopyPaste(1)])(sample, 0)
    assert_array_equal(out.image[:, :50], plain.image[:, :50])
    assert_array_equal(out.image[:, :49:-1], sample.image[:, :50] // 255 * 255)
    assert_allclose(out.polygons[1][0], TRIANGLE * (-1, 1) + (100, 0))
    assert out.keypoints[1].tolist() == [[80, 12, 2], [90, 10, 2]]


def test_copy_paste_is_a_fraction_of_the_objects():
    squares = [[np.array([[0, 0], [8, 0], [8, 8], [0, 8]]) + np.array([0, 10 * n])] for n in range(10)]
    assert len(ya.Pipeline([ya.CopyPaste(0.3)])(flat(0, (100, 100), polygons=squares)).boxes) == 13


def test_labels_under_a_paste():
    boxes = [[5, 5, 35, 40], [82, 14, 88, 20], [60, 0, 100, 50]]
    sample = with_triangle(boxes=boxes, polygons=[[TRIANGLE], [], []], keypoints=[[[85, 15, 2]]] * 3)
    assert len(ya.Pipeline([ya.CopyPaste(1)])(sample).boxes) == 3  # it would cover too much, so it is skipped
    out = ya.Pipeline([ya.CopyPaste(1, max_cover=2)])(sample)
    assert [(d.label, d.reason) for d in out.trace.dropped] == [(1, "hidden by a paste")]
    assert_allclose(out.visibility, [1, 1 - 507.5 / 2000, 1], atol=0.005)
    assert out.keypoints[:, 0, 2].tolist() == [1, 1, 2]


def square(x, side):
    return [(x, 10), (x + side, 10), (x + side, 10 + side), (x, 10 + side)]


def test_an_object_painted_over_is_not_copied():
    image = np.zeros((60, 200), np.uint8)
    image[10:50, 10:50], image[10:30, 170:190] = 100, 200
    sample = ya.Sample(image, polygons=[[square(10, 40)], [square(170, 20)]], classes=[0, 1])
    paste = ya.CopyPaste(1, max_cover=2)
    first = {"partners": [], "objects": [0]}
    for choice in (0, 1):  # the large square and its copy; the small one lies under that copy
        out = ya.Pipeline([paste, ya.Contrast(1), paste]).replay(
            sample, [first, {}, first | {"objects": [choice]}]
        )
        assert set(out.classes.tolist()) == {0}
        assert set(np.unique(out.image)) == {0, 100}


def test_a_background_takes_its_partners_names():
    examples = ya.examples()
    background = ya.Sample(examples[1].image, split="train")
    for step in (ya.Mosaic(200), ya.CopyPaste(1, "pool"), ya.MixUp()):
        assert ya.Pipeline([step])(background, 0, examples).names == examples.names


@pytest.mark.parametrize(("weight", "shown"), [(1, 0), (0, 1)])
def test_an_image_of_weight_zero_leaves_no_label(weight, shown):
    own, other = (ya.Sample(np.zeros((20, 20), np.uint8), [[2, 2, 9, 9]], [n]) for n in (0, 1))
    out = ya.Pipeline([ya.MixUp(weight)])(own, 0, [other])
    assert (out.classes.tolist(), [d.class_id for d in out.trace.dropped]) == ([shown], [1 - shown])


@pytest.mark.parametrize("partners", [[0, 0, 99], [0, 0], [0, 0, 0.5], 0])
def test_a_replay_names_a_bad_partner(partners):
    sample, values = ya.Sample(np.zeros((8, 8), np.uint8)), {"x": 0.5, "y": 0.5, "quadrant": 1.0}
    pipeline = ya.Pipeline([ya.Mosaic(8)])
    assert pipeline.replay(sample, [values | {"partners": [0, 0, 0]}], [sample]).size == (16, 16)
    with pytest.raises(ValueError, match="3 places in the pool, from 0 to 0"):
        pipeline.replay(sample, [values | {"partners": partners}], [sample])
