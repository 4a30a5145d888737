"""Which canvas pixels a picture covers: those whose centres come from inside it, one run to a row."""

import math

import numpy as np
from numba import njit

from yoloaug.checks import Array, Size

Bounds = tuple[int, int, int, int]
# A centre exactly on the edge between two tiles must go to just one of them, so look slightly past it.
CENTRE_X, CENTRE_Y = 0.5 + 1e-7, 0.5 + 2.718e-7


@njit(cache=True, nogil=True, error_model="numpy")
def find_spans(inverse: Array, cuts: Array, size: Size, block: Bounds) -> tuple[Array, Bounds, int]:
    """Return the run (start, stop) of each row of `block`, the bounds of the runs, and their pixel count.

    `inverse` maps the canvas to the picture, which is `size` big and limited by the half-planes `cuts`.
    """
    left, top, right, bottom = block
    spans = np.empty((bottom - top, 2), np.int64)
    for row in range(bottom - top):
        spans[row, 0], spans[row, 1] = left, right
    frame = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (-1.0, 0.0, float(size[0])), (0.0, -1.0, float(size[1])))
    for n in range(4 + len(cuts)):
        p, q, r = frame[n] if n < 4 else (cuts[n - 4, 0], cuts[n - 4, 1], cuts[n - 4, 2])
        a, b, c = _times(p, q, r, inverse, 0), _times(p, q, r, inverse, 1), _times(p, q, r, inverse, 2)
        for row in range(bottom - top):
            rest = b * (top + row + CENTRE_Y) + c + a * CENTRE_X
            if a == 0:
                spans[row, 1] = spans[row, 1] if rest >= 0 else left
            elif a > 0:
                spans[row, 0] = max(spans[row, 0], math.ceil(min(max(-rest / a, left), right)))
            else:
                spans[row, 1] = min(spans[row, 1], math.ceil(min(max(-rest / a, left), right)))
    x1, y1, x2, y2, count = right, bottom, left, top, 0
    for row in range(bottom - top):
        start, stop = spans[row, 0], spans[row, 1]
        if start < stop:
            x1, y1, x2, y2 = min(x1, start), min(y1, top + row), max(x2, stop), top + row + 1
            count += stop - start
    return spans[y1 - top : y2 - top], (x1, y1, x2, y2), count


@njit(cache=True, nogil=True, error_model="numpy")
def footprint(inverse: Array, spans: Array, top: int) -> tuple[Bounds, float, float, float, float]:
    """Measure how the runs lie in the picture.

    Return the bounds that they read from; the most pixels of the picture that one canvas pixel spans, in x
    and in y; the fewest that it spans in either; and the ratio of the greatest w to the least.
    """
    x1 = y1 = least = near = np.inf
    x2 = y2 = most_x = most_y = far = 0.0
    for row in range(len(spans)):
        for end in range(2 if spans[row, 0] < spans[row, 1] else 0):
            column, line = spans[row, end] - end + CENTRE_X, top + row + CENTRE_Y
            w = inverse[2, 0] * column + inverse[2, 1] * line + inverse[2, 2]
            per_w = 1 / w
            x = (inverse[0, 0] * column + inverse[0, 1] * line + inverse[0, 2]) * per_w
            y = (inverse[1, 0] * column + inverse[1, 1] * line + inverse[1, 2]) * per_w
            wide, tall = _slope_squared(inverse, 0, x) * per_w**2, _slope_squared(inverse, 1, y) * per_w**2
            x1, y1, x2, y2, near, far = (
                min(x1, x),
                min(y1, y),
                max(x2, x),
                max(y2, y),
                min(near, w),
                max(far, w),
            )
            most_x, most_y, least = max(most_x, wide), max(most_y, tall), min(least, wide, tall)
    bounds = int(x1), int(y1), int(x2) + 1, int(y2) + 1
    return bounds, math.sqrt(most_x), math.sqrt(most_y), math.sqrt(least), far / near


@njit(cache=True, nogil=True)
def copy_spans(patch: Array, canvas: Array, spans: Array, left: int, top: int, pixel_bytes: int) -> None:
    """Copy the runs from `patch`, whose corner lies at (left, top). Both are given as rows of bytes."""
    for row in range(len(spans)):
        start, stop = spans[row, 0] * pixel_bytes, spans[row, 1] * pixel_bytes
        source, target = patch[row, start - left * pixel_bytes :], canvas[top + row, start:]
        for i in range(stop - start):
            target[i] = source[i]


@njit()
def _times(p: float, q: float, r: float, matrix: Array, column: int) -> float:
    return float(p * matrix[0, column] + q * matrix[1, column] + r * matrix[2, column])


@njit()
def _slope_squared(inverse: Array, axis: int, at: float) -> float:
    """The squared gradient, times w², of one coordinate of the picture, where its value is `at`."""
    return float((inverse[axis, 0] - at * inverse[2, 0]) ** 2 + (inverse[axis, 1] - at * inverse[2, 1]) ** 2)
