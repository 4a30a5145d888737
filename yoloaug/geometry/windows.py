"""Rectangles as half-planes, the form in which both pixels and labels are cut.

A half-plane is a row (a, b, c) that keeps the points with a·x + b·y + c·w ≥ 0. If M maps the source to the
canvas, then `planes @ M` are the same half-planes in the source. A rectangle's four imply w ≥ 0, so nothing
behind the horizon passes.
"""

import numpy as np

from yoloaug.checks import Array


def window(x1: float, y1: float, x2: float, y2: float) -> Array:
    """The (4, 3) half-planes of a box."""
    return np.array((1, 0, -x1, 0, 1, -y1, -1, 0, x2, 0, -1, y2), float).reshape(4, 3)
