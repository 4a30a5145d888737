"""Which canvas pixels a picture covers: those whose centres come from inside it, one run to a row."""

import math

import numpy as np
from numba import njit

from yoloaug.checks import Array, Size

Bounds = tuple[int, int, int, int]
Box = tuple[float, float, float, float]
# A centre exactly on the edge between two tiles must go to just one of them, so look slightly past it.
CENTRE_X, CENTRE_Y = 0.5 + 1e-7, 0.5 + 2.718e-7


@njit(cache=True, nogil=True, error_model="numpy")
def invert(m: Array) -> Array:
    """The inverse by cofactors, scaled so that its greatest entry in the bottom row is ±1."""
    inverse = np.empty((3, 3))
    for row in range(3):
        for column in range(3):
            a, b, c, d = (column + 1) % 3, (column + 2) % 3, (row + 1) % 3, (row + 2) % 3
            inverse[row, column] = m[a, c] * m[b, d] - m[a, d] * m[b, c]
    determinant = _times(m[0, 0], m[0, 1], m[0, 2], inverse, 0)
    scale = math.copysign(max(abs(inverse[2, 0]), abs(inverse[2, 1]), abs(inverse[2, 2])), determinant)
    for row in range(3):
        for column in range(3):
            inverse[row, column] /= scale
    return inverse


@njit(cache=True, nogil=True, error_model="numpy")
def find_spans(inverse: Array, cuts: Array, size: Size, block: Bounds) -> tuple[Array, Bounds, int]:
    """Return the run (start, stop) of each row of `block`, the bounds of the runs, and their pixel count.

    `inverse` maps the canvas to the picture, which is `size` big and limited by the half-planes `cuts`.
    """
    left, top, right, bottom = block
    starts, stops = np.full(bottom - top, float(left)), np.full(bottom - top, float(right))
    frame = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (-1.0, 0.0, float(size[0])), (0.0, -1.0, float(size[1])))
    for n in range(4 + len(cuts)):
        p, q, r = frame[n] if n < 4 else (cuts[n - 4, 0], cuts[n - 4, 1], cuts[n - 4, 2])
        a, b, c = _times(p, q, r, inverse, 0), _times(p, q, r, inverse, 1), _times(p, q, r, inverse, 2)
        per_column = -1 / a if abs(a) > 1e-200 else -1e200  # a level line crosses each row far away
        for row in range(bottom - top):
            crossing = (b * (top + row + CENTRE_Y) + c + a * CENTRE_X) * per_column
            if per_column < 0:
                starts[row] = max(starts[row], crossing)
            else:
                stops[row] = min(stops[row], crossing)
    spans = np.empty((bottom - top, 2), np.int64)
    x1, y1, x2, y2, count = right, bottom, left, top, 0
    for row in range(bottom - top):
        start, stop = math.ceil(min(starts[row], right)), math.ceil(max(stops[row], left))
        spans[row, 0], spans[row, 1] = start, stop
        if start < stop:
            x1, y1, x2, y2 = min(x1, start), min(y1, top + row), max(x2, stop), top + row + 1
            count += stop - start
    return spans[y1 - top : y2 - top], (x1, y1, x2, y2), count


@njit(cache=True, nogil=True, error_model="numpy")
def footprint(
    inverse: Array, cuts: Array, size: Size, spans: Array, top: int
) -> tuple[Box, float, float, float, float]:
    """Measure how the runs lie in the picture.

    Return the box that they may read from; the most pixels of the picture that one canvas pixel spans, in x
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
            x1, y1, x2, y2 = min(x1, x), min(y1, y), max(x2, x), max(y2, y)
            near, far = min(near, w), max(far, w)
            most_x, most_y, least = max(most_x, wide), max(most_y, tall), min(least, wide, tall)
    margin = 2 * math.sqrt(max(most_x, most_y)) + 4
    reads = _uncut(
        cuts, max(x1 - margin, 0), max(y1 - margin, 0), min(x2 + margin, size[0]), min(y2 + margin, size[1])
    )
    return reads, math.sqrt(most_x), math.sqrt(most_y), math.sqrt(least), far / near


@njit(cache=True, nogil=True)
def copy_spans(patch: Array, canvas: Array, spans: Array, left: int, top: int, pixel_bytes: int) -> None:
    """Copy the runs from `patch`, whose corner lies at (left, top). Both are given as rows of bytes."""
    for row in range(len(spans)):
        start, stop = spans[row, 0] * pixel_bytes, spans[row, 1] * pixel_bytes
        source, target = patch[row, start - left * pixel_bytes :], canvas[top + row, start:]
        for i in range(stop - start):
            target[i] = source[i]


@njit(error_model="numpy")
def _uncut(cuts: Array, x1: float, y1: float, x2: float, y2: float) -> Box:
    """Limit a box by the upright cuts, so that nothing reads what a crop removed."""
    for n in range(len(cuts)):
        a, b, c = cuts[n, 0], cuts[n, 1], cuts[n, 2]
        if b == 0 and a != 0:
            x1, x2 = (max(x1, -c / a), x2) if a > 0 else (x1, min(x2, -c / a))
        if a == 0 and b != 0:
            y1, y2 = (max(y1, -c / b), y2) if b > 0 else (y1, min(y2, -c / b))
    return x1, y1, x2, y2


@njit()
def _times(p: float, q: float, r: float, matrix: Array, column: int) -> float:
    return float(p * matrix[0, column] + q * matrix[1, column] + r * matrix[2, column])


@njit()
def _slope_squared(inverse: Array, axis: int, at: float) -> float:
    """The squared gradient, times w², of one coordinate of the picture, where its value is `at`."""
    return float((inverse[axis, 0] - at * inverse[2, 0]) ** 2 + (inverse[axis, 1] - at * inverse[2, 1]) ** 2)
