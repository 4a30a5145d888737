"""The two published functions, with their signatures and their own label tests, on the recipes' code."""

import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from yoloaug.checks import Array, check_image, check_number, check_size
from yoloaug.labels import Filter, map_boxes
from yoloaug.pipeline import Pipeline, Seed
from yoloaug.pixels.formats import to_unit
from yoloaug.recipes import YoloWarp, keras_yolo3
from yoloaug.recipes.keras_recipe import GREY
from yoloaug.sample import Sample
from yoloaug.steps.canvas import Letterbox

KEEP_ALL = Filter(min_visibility=0, min_size=0)


def get_random_data(
    annotation_line: str,
    input_shape: tuple[int, int],
    random: bool = True,
    max_boxes: int = 20,
    jitter: float = 0.3,
    hue: float = 0.1,
    sat: float = 1.5,
    val: float = 1.5,
    proc_img: bool = True,
    *,
    seed: Seed = None,
) -> tuple[Array | int, Array]:
    """keras-yolo3's function, for a line `path x1,y1,x2,y2,class ...` and a canvas `input_shape` = (h, w).

    Return float32 RGB from 0 to 1, and `max_boxes` shuffled rows of x1, y1, x2, y2, class, padded with zeros.
    Boxes keep their fractions, and it warns if some do not fit. With `random=False` it only letterboxes, and
    `proc_img=False` then gives 0 for the image.
    """
    sample, rng = _sample_of(annotation_line), np.random.default_rng(seed)
    size = check_size(input_shape, "input_shape")[::-1]
    table = np.zeros((int(check_number(max_boxes, "max_boxes", 0)), 5))
    image: Array | int = 0
    if random or proc_img:
        recipe = keras_yolo3(size, jitter, hue, sat, val).steps if random else [Letterbox(size)]
        out = Pipeline(recipe, filter=KEEP_ALL, fill=GREY)(sample, rng)
        image, boxes, classes = to_unit(out.image), out.boxes, out.classes
    else:
        boxes, classes = map_boxes(sample.boxes, Letterbox(size).matrix(sample.size), size), sample.classes
    passes = (boxes[:, 2:] - boxes[:, :2] > (1 if random else 0)).all(1)
    rows = rng.permutation(np.column_stack((boxes, classes))[passes])
    if len(rows) > len(table):
        warnings.warn(
            f"{len(rows) - len(table)} of {len(rows)} boxes dropped: max_boxes is {max_boxes}", stacklevel=2
        )
    table[: len(rows)] = rows[: len(table)]
    return image, table


def _sample_of(annotation_line: str) -> Sample:
    from yoloaug.datasets.images import ImageFile
    from yoloaug.datasets.keras import parse_line

    path, boxes = parse_line(annotation_line)
    rows = np.reshape(boxes, (-1, 5))
    return Sample(ImageFile(path), rows[:, :4], rows[:, 4], path=path)


def random_perspective(
    im: Array,
    targets: ArrayLike = (),
    segments: Sequence[ArrayLike] = (),
    degrees: float = 10,
    translate: float = 0.1,
    scale: float = 0.1,
    shear: float = 10,
    perspective: float = 0.0,
    border: tuple[int, int] = (0, 0),
    *,
    seed: Seed = None,
) -> tuple[Array, Array]:
    """YOLOv5's function, for `targets` rows of class, x1, y1, x2, y2 and, if any, one (m, 2) segment for each.

    Return the warped image, `border` = (rows, columns) larger on each side, and the surviving targets. Boxes
    follow the corner rule. One survives with both sides over 2 px, an aspect under 100, and more than 0.1 of
    its scaled area (0.01 with a segment).
    """
    rows = np.asarray(targets, float) if np.size(targets) else np.empty((0, 5))
    if rows.ndim != 2 or rows.shape[1] != 5:
        raise ValueError(f"targets has shape {rows.shape}; it must be (n, 5): class, x1, y1, x2, y2")
    rings = [[segment] if np.any(segment) else [] for segment in segments]
    sample = Sample(check_image(im, "im"), rows[:, 1:], rows[:, 0], polygons=rings if any(rings) else None)
    canvas = sample.size[0] + 2 * border[1], sample.size[1] + 2 * border[0]
    warp = YoloWarp(
        check_size(canvas, f"with border {border}, the canvas"), degrees, translate, scale, shear, perspective
    )
    out = Pipeline([warp], "corners", filter=KEEP_ALL)(sample, seed)

    (drawn,) = out.trace.values
    assert drawn is not None
    before, sides = sample.boxes[out.trace.kept[:, 1]], out.boxes[:, 2:] - out.boxes[:, :2]
    scaled_area = (before[:, 2:] - before[:, :2]).prod(1) * drawn["scale"] ** 2
    survives = (sides.min(1) > 2) & (sides.max(1) < 100 * sides.min(1))
    survives &= sides.prod(1) > (0.01 if sample.polygons else 0.1) * scaled_area
    return out.image, np.column_stack((out.classes, out.boxes))[survives]
