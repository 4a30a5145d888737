"""How far a box reaches after a warp, if its object is a superellipse |x/a|ⁿ + |y/b|ⁿ ≤ 1."""

import math

import numpy as np
from numba import njit

from yoloaug.checks import Array


@njit(cache=True, nogil=True, error_model="numpy")
def tighten(enclosing: Array, boxes: Array, plain: Array, matrix: Array, q: float) -> None:
    """Limit the `enclosing` boxes of the `plain` objects by the reach of their superellipses.

    q is Hölder's partner of n: 1/n + 1/q = 1. An outline that meets the horizon has no limit.
    """
    g, h, i = matrix[2, 0], matrix[2, 1], matrix[2, 2]
    for n in range(len(boxes)):
        if not plain[n] or enclosing[n, 0] > enclosing[n, 2]:
            continue
        x, y = (boxes[n, 0] + boxes[n, 2]) / 2, (boxes[n, 1] + boxes[n, 3]) / 2
        a, b = boxes[n, 2] - x, boxes[n, 3] - y
        depth = (a * g, b * h, g * x + h * y + i)
        u, v = _farthest(-depth[0], -depth[1], q)
        if depth[0] * u + depth[1] * v + depth[2] <= 0:
            continue
        for axis in range(2):
            m = matrix[axis]
            if g == h == 0 and m[0] * m[1] == 0:  # this axis stays an axis, so the corners are exact
                continue
            row = (a * m[0], b * m[1], m[0] * x + m[1] * y + m[2])
            enclosing[n, axis] = max(enclosing[n, axis], _extreme(row, depth, -1.0, q))
            enclosing[n, axis + 2] = min(enclosing[n, axis + 2], _extreme(row, depth, 1.0, q))


@njit(error_model="numpy")
def _extreme(row: tuple[float, ...], depth: tuple[float, ...], sign: float, q: float) -> float:
    """The greatest (sign 1) or least (sign −1) of row·p / depth·p over the unit superellipse.

    Guess the answer t, go to the point that lies farthest past the line row·p = t·depth·p, and take its
    value as the next guess. That is Newton's method, and without perspective its first round is exact.
    """
    t = row[2] / depth[2]
    for _ in range(50):
        u, v = _farthest(sign * (row[0] - t * depth[0]), sign * (row[1] - t * depth[1]), q)
        t, previous = (row[0] * u + row[1] * v + row[2]) / (depth[0] * u + depth[1] * v + depth[2]), t
        if abs(t - previous) < 1e-6 or depth[0] == depth[1] == 0:
            break
    return t


@njit(error_model="numpy")
def _farthest(x: float, y: float, q: float) -> tuple[float, float]:
    """The point (u, v) of the unit superellipse with the greatest x·u + y·v, which is (|x|^q + |y|^q)^(1/q)."""
    if x == 0 or y == 0:
        return np.sign(x), np.sign(y)
    longer = max(abs(x), abs(y))
    x, y = x / longer, y / longer  # only the direction matters, and tiny powers would underflow
    u, v = _power(abs(x), q - 1), _power(abs(y), q - 1)
    norm = _power(u * abs(x) + v * abs(y), 1 - 1 / q)
    return np.sign(x) * u / norm, np.sign(y) * v / norm


@njit()
def _power(base: float, exponent: float) -> float:
    """The rules mostly ask for square roots, which cost far less than a general power."""
    return math.sqrt(base) if exponent == 0.5 else base if exponent == 1 else math.pow(base, exponent)
