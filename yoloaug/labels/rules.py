"""The box rules, and plain boxes under a matrix."""

import numpy as np
from numpy.typing import ArrayLike

from yoloaug.checks import Array, Size, check_choice, check_size
from yoloaug.geometry.algebra import check_matrix
from yoloaug.layer import Layer
from yoloaug.sample import Sample

# Each rule supposes that the object is |x/a|ⁿ + |y/b|ⁿ ≤ 1. These are the q with 1/n + 1/q = 1.
BOX_RULES = {"corners": 1.0, "rounded": 1.5, "ellipse": 2.0}


def map_boxes(boxes: ArrayLike, matrix: ArrayLike, canvas: Size, box_rule: str = "rounded") -> Array:
    """Map boxes through `matrix` and clip them to the canvas, with no filter. Those out of view become NaN.

    >>> map_boxes([[0, 0, 100, 100]], [[-1, 0, 640], [0, 1, 0], [0, 0, 1]], (640, 480))
    array([[540.,   0., 640., 100.]])
    """
    from yoloaug.labels.outlines import carry

    layer = Layer(Sample(np.zeros((1, 1), np.uint8), boxes), check_matrix(matrix), np.empty((0, 3)))
    mapped = carry(layer, check_size(canvas, "canvas"), check_choice(box_rule, "box_rule", BOX_RULES)).boxes
    mapped[(mapped[:, 2:] < mapped[:, :2]).any(1)] = np.nan
    return mapped
