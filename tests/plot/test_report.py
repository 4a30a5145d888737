import numpy as np
import pytest
from PIL import Image

import yoloaug as ya

IMAGE = np.zeros((100, 100, 3), np.uint8)


def test_counts_by_class_and_reason(tmp_path):
    boxes = [[0, 0, 40, 10], [90, 0, 100, 10], [49, 0, 89, 10]]
    sample = ya.Sample(IMAGE, boxes, [0, 0, 1], names=["cat", r"$\bad{$"], split="train")
    samples = [sample, sample.replace(split="val", classes=[1, 1, 1])]
    found = ya.report(ya.Pipeline([ya.Shift(x=50)]), samples, draws=3, path=tmp_path / "a.png")
    assert found.kept == {"cat": 3}
    assert found.lost == {("cat", "out of view"): 3, (r"$\bad{$", "mostly out of view"): 3}
    assert found.sizes_before.tolist() == [20, 10, 20] * 3
    assert found.sizes_after == pytest.approx([20] * 3)
    assert str(found).startswith("3 draws lost 6 of 9 labels (67%)")
    assert sorted(bar.get_width() for bar in found.figure().axes[0].patches) == [0, 0, 0.5, 1]
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.width == 1000


@pytest.mark.filterwarnings("error")
def test_images_without_labels():
    found = ya.report(ya.Pipeline([ya.Flip()]), [ya.Sample(IMAGE)], draws=2)
    assert str(found) == "2 draws lost 0 of 0 labels (0%)"
    assert found._repr_png_().startswith(b"\x89PNG")
