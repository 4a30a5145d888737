"""Which pixels an outline covers."""

import math

import numpy as np
from numba import njit

from yoloaug.checks import Array


@njit(cache=True, nogil=True)
def fill(mask: Array, left: float, top: float, ring: Array) -> None:
    """Set the pixels of `mask`, whose corner lies at (left, top), that have their centres inside `ring`."""
    height, width = mask.shape
    turns = np.zeros((height, width + 1), np.int16)  # each edge marks where it crosses each row
    for i in range(len(ring)):
        x1, y1 = ring[i - 1, 0] - left - 0.5, ring[i - 1, 1] - top - 0.5
        x2, y2 = ring[i, 0] - left - 0.5, ring[i, 1] - top - 0.5
        for row in range(max(math.ceil(min(y1, y2)), 0), min(math.ceil(max(y1, y2)), height)):
            column = math.ceil(x1 + (row - y1) * (x2 - x1) / (y2 - y1))
            turns[row, min(max(column, 0), width)] += 1 if y2 > y1 else -1
    for row in range(height):
        winding = 0
        for column in range(width):
            winding += turns[row, column]
            mask[row, column] |= winding != 0
