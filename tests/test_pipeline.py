import copy
import json
import os
import pickle
import random
import signal
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal, assert_equal

import yoloaug as ya

IMAGE = np.random.default_rng(0).integers(0, 256, (60, 80, 3), np.uint8)
RICH = ya.Sample(
    IMAGE,
    [[5, 5, 35, 40], [40, 20, 70, 50]],
    [3, 4],
    polygons=[[[[5, 5], [35, 10], [20, 15], [12, 40]]], []],
    oriented=[[[5, 5], [35, 5], [35, 40], [5, 40]], [[55, 20], [70, 35], [55, 50], [40, 35]]],
    keypoints=[[[10, 10, 2], [20, 12, 2]], [[50, 30, 1], [0, 0, 0]]],
    flip_index=[1, 0],
)
STEPS = [
    ya.Shift((-30, 30), (-30, 30)), ya.Flip(p=0.5), ya.Crop(50, "random", (0, 9)), ya.Scale((0.2, 2)), ya.Aspect(),
    ya.Letterbox((70, 41)), ya.Resize(33), ya.Rotate((-180, 180)), ya.QuarterTurn((0, 3)), ya.Reflect((0, 180)),
    ya.Shear((-30, 30), (-30, 30)), ya.Perspective((-0.05, 0.05), (-0.05, 0.05)), ya.Tilt((0.5, 1.5)),
    ya.Homography([[1, 0.2, 0], [0, -1, 50], [0.004, 0, 1]], 64), ya.HSV((-0.5, 0.5), ya.Gain(2)), ya.Contrast((0, 2)),
    ya.Brightness((-0.2, 0.2)), ya.Gamma(ya.Gain(2)), ya.Noise((0, 9)), ya.SaltAndPepper(), ya.Mosaic(40),
    ya.MixUp(steps=[ya.Rotate((0, 9))]), ya.CopyPaste(1, max_cover=2), ya.CopyPaste(1, "pool"),
    ya.Either([ya.Rotate((0, 9))], [ya.Mosaic(30)]),
]  # fmt: skip
FIELDS = ("image", "boxes", "classes", "polygons", "oriented", "keypoints", "visibility")


def contents(sample):
    return [getattr(sample, name) for name in FIELDS]


@given(st.lists(st.sampled_from(STEPS), max_size=6), st.integers(0, 2**32))
def test_any_pipeline_is_sound_and_replays(steps, seed):
    pipeline, before, pool = ya.Pipeline(steps), copy.deepcopy(contents(RICH)), [RICH, ya.Sample(IMAGE[:20])]
    out = pipeline(RICH, seed, pool)
    assert_equal(contents(RICH), before)
    assert not any(
        np.shares_memory(getattr(out, name), getattr(RICH, name)) for name in FIELDS if name != "polygons"
    )
    assert_equal(contents(out.replace()), contents(out))
    assert (out.boxes >= 0).all()
    assert (out.boxes[:, 2:] <= out.size).all()
    accounted = [*map(tuple, out.trace.kept.tolist()), *(d[:2] for d in out.trace.dropped)]
    assert len(set(accounted)) == len(accounted)
    assert {(0, 0), (0, 1)} <= set(accounted)
    assert_equal(
        contents(pipeline.replay(RICH, json.loads(json.dumps(out.trace.values)), pool)), contents(out)
    )
    assert_equal(contents(pickle.loads(pickle.dumps(pipeline))(RICH, seed, pool)), contents(out))


def test_seeds_differ_and_global_state_is_untouched():
    pipeline = ya.Pipeline([ya.Rotate((0, 9)), ya.Noise(5)])
    state = random.getstate(), np.random.get_state()  # noqa: NPY002
    assert len({pipeline(RICH, seed).image.tobytes() for seed in (0, 1, 12345, None, None)}) == 5
    assert_equal((random.getstate(), np.random.get_state()), state)  # noqa: NPY002


def test_p_is_a_probability():
    pipeline = ya.Pipeline([ya.Flip(p=0.25), ya.Flip(p=0)])
    values = [pipeline(RICH, seed).trace.values for seed in range(400)]
    assert 75 < sum(first is not None for first, _ in values) < 125
    assert all(second is None for _, second in values)


def test_there_and_back_loses_nothing_unless_pixels_had_to_exist():
    sample = ya.Sample(IMAGE, [[0, 0, 20, 20]])
    out = ya.Pipeline([ya.Rotate(45), ya.Rotate(-45)])(sample)
    assert_array_equal(out.image, IMAGE)
    assert_allclose(out.boxes, sample.boxes, atol=1e-9)
    for cut in ([ya.Shift(-10), ya.HSV()], [ya.Crop((80, 60), x=10)]):
        out = ya.Pipeline([*cut, ya.Shift(10)])(sample)
        assert out.boxes.tolist() == [[10, 0, 20, 20]]
        assert (out.image[:, :10] == 114).all()


def test_a_colour_step_changes_the_padding_only_if_it_comes_later():
    steps = [ya.Shift(10), ya.Brightness(0.2)]
    assert [ya.Pipeline(order)(RICH).image[0, 0, 0] for order in (steps, steps[::-1])] == [165, 114]


def test_letterbox_and_back():
    boxes = [[0, 0, 3775, 1571], [1000.25, 300.5, 1700, 900.125]]
    out = ya.Pipeline([ya.Letterbox(1280)])(ya.Sample(np.zeros((1571, 3775), np.uint8), boxes))
    assert_allclose(out.trace.to_source(out.boxes), boxes, atol=1e-6, rtol=0)
    assert np.isnan(out.trace.to_source([[0, 0, 9, 9]])).all()  # padding


def test_replay_with_own_values():
    pipeline = ya.Pipeline([ya.Shift(x=(0, 1), y=2), ya.Flip(p=0.5)])
    assert pipeline.replay(RICH, [{"x": 3}, None]).boxes[0].tolist() == [8, 7, 38, 42]
    for values in ([{"x": 3}], [{"z": 3}, None], [{}, None], [{"x": np.nan}, None], None):
        with pytest.raises(ValueError, match=r"must be"):
            pipeline.replay(RICH, values)


def test_a_users_step_may_write_to_its_image():
    class Blackout(ya.PixelStep):
        def pixels(self, image, rows):
            image[: int(rows)] = 0
            return image

    out = ya.Pipeline([Blackout(rows=(5, 9))])(RICH)
    assert not out.image[:5].any()
    assert IMAGE[:5].any()


def test_misuse_is_named():
    with pytest.raises(TypeError, match="list of steps"):
        ya.Pipeline([ya.Flip])
    with pytest.raises(TypeError, match=r"ya\.Sample"):
        ya.Pipeline([])(IMAGE)
    with pytest.raises(ValueError, match=r"'round'.*'rounded'"):
        ya.Pipeline([], box_rule="round")


def test_import_is_light():
    code = "import sys, yoloaug; print(*{'sympy', 'matplotlib', 'numba', 'torch', 'joblib'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


@pytest.mark.parametrize("name", ya.__all__)
def test_public_names_exist(name):
    assert getattr(ya, name) is not None


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_makes_its_own_fresh_draws_and_does_not_hang():
    pipeline = ya.Pipeline([ya.Shift((0, 1))])
    sample = ya.Sample(np.zeros((900, 900), np.uint8))  # large enough for OpenCV to start its threads
    pipeline(sample)
    reader, writer = os.pipe()
    child = os.fork()
    if not child:
        signal.alarm(30)
    drawn = repr(pipeline(sample).trace.values).encode()
    if not child:
        os.write(writer, drawn)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
    theirs = os.read(reader, 1000)
    assert theirs.startswith(b"[{") and theirs != drawn
