import numpy as np
import pytest

import yoloaug as ya

IMAGE = np.zeros((20, 30, 3), np.uint8)
BOX = [[1, 2, 3, 4]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"boxes": [*BOX, [1, 2, np.nan, 4]]}, r"boxes\[1\] is \[1.0, 2.0, nan, 4.0\].*finite"),
        ({"boxes": [[5, 2, 3, 4]]}, r"boxes\[0\] is \[5.0, 2.0, 3.0, 4.0\].*x1 ≤ x2"),
        ({"boxes": [1, 2, 3, 4]}, r"shape \(4,\).*\(n, 4\)"),
        ({"boxes": BOX, "classes": [0, 1]}, "1 boxes but 2 classes"),
        ({"boxes": BOX, "classes": [0.5]}, r"classes\[0\] is 0.5"),
        ({"boxes": BOX, "classes": ["cat"]}, "classes must be numbers"),
        ({"boxes": BOX, "classes": [2], "names": ["a", "b"]}, "is 2.*from 0 to 1"),
        ({"boxes": BOX, "polygons": [[[[0, 0], [1, 1]]]]}, "2 points"),
        ({"boxes": BOX, "polygons": [[[0, 0], [1, 1], [0, 1]]]}, "list of rings"),
        ({"boxes": BOX, "keypoints": [[[1, 2]]]}, r"\(n, k, 3\)"),
        ({"boxes": BOX, "keypoints": [[[1, 2, 2]] * 2], "flip_index": [1, 1]}, "swap pairs"),
        ({"image": IMAGE.astype(float)}, "float64.*float32"),
        ({"image": IMAGE.transpose(2, 0, 1)}, r"shape \(3, 20, 30\)"),
        ({"image": None}, "image is None"),
        ({"image": np.broadcast_to(np.uint8(0), (3000, 33000))}, "33000 × 3000; the limit is 32000"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        ya.Sample(**{"image": IMAGE} | arguments)


def test_boxes_default_to_the_outlines():
    parts = [[[1, 2], [5, 2], [3, 4]], [[7, 7], [9, 7], [8, 9]]]
    assert ya.Sample(IMAGE, polygons=[parts]).boxes.tolist() == [[1, 2, 9, 9]]


@pytest.mark.parametrize("boxes", [None, [], np.empty((0, 4))])
def test_a_background_has_empty_arrays(boxes):
    out = ya.Pipeline([ya.Rotate(5)])(ya.Sample(IMAGE, boxes, [], polygons=[], oriented=[], keypoints=[]))
    assert (out.boxes.shape, out.classes.shape, out.polygons, out.oriented.shape) == (
        (0, 4),
        (0,),
        [],
        (0, 4, 2),
    )
