import numpy as np
import pytest

import yoloaug as ya

IMAGE = np.zeros((100, 100, 3), np.uint8)


def run(boxes, steps, **thresholds):
    return ya.Pipeline(steps, filter=ya.Filter(**thresholds))(ya.Sample(IMAGE, boxes), 0)


@pytest.mark.parametrize(
    "steps", [[ya.HSV(0.1), ya.Noise(3)], [ya.Flip()], [ya.QuarterTurn()], [ya.Shift(0.1, 0.7)]]
)
def test_a_thin_box_that_gets_no_worse_is_kept(steps):
    assert len(run([[10, 10, 11, 60]], steps, max_aspect=20).boxes) == 1


@pytest.mark.parametrize(
    ("box", "step", "reason"),
    [
        ([10, 10, 10, 30], ya.Flip(), "no area"),
        ([10, 10, 30, 30], ya.Shift(90), "out of view"),
        ([10, 10, 60, 30], ya.Shift(86), "mostly out of view"),
        ([10, 10, 20, 30], ya.Scale(0.19), "too small"),
        ([10, 10, 20, 90], ya.Scale(x=0.3), "too thin"),
    ],
)
def test_each_reason(box, step, reason):
    out = run([box], [step], max_aspect=20)
    assert out.boxes.shape == (0, 4)
    assert out.trace.dropped == [ya.Dropped(0, 0, 0, tuple(box), reason)]


def test_visibility_is_of_the_whole_object():
    crops = [ya.Crop((30, 100)), ya.HSV(0.1), ya.Crop((9, 100))]  # 30% of 30%
    assert run([[0, 0, 100, 100]], crops).trace.dropped[0].reason == "mostly out of view"
    assert run([[0, 0, 100, 100]], crops, min_visibility=0.05).visibility == pytest.approx([0.09])
    first = run([[0, 0, 100, 100]], crops[:1])
    assert len(ya.Pipeline(crops[1:])(first).boxes) == 0


def test_bad_threshold():
    with pytest.raises(ValueError, match=r"min_visibility is 30.*from 0 to 1"):
        ya.Filter(min_visibility=30)
