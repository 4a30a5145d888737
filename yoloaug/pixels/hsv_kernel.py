"""RGB to HSV, adjust, and back to RGB, in one pass over the pixels.

There are no branches and all sums are float32, so the compiler works on 8 or 16 pixels at once.
"""

from typing import Any

import numpy as np
from numba import njit

from yoloaug.checks import Array

f32 = np.float32
FAST = {"nnan", "ninf", "nsz", "contract"}


@njit(inline="always")
def _fade(hue: Any, centre: int) -> Any:
    """How much of the chroma a channel lacks: none within a sixth of a turn of its own hue, all past two."""
    distance = abs(hue - f32(centre))
    distance = min(distance, abs(distance - f32(6)))
    return min(max(distance - f32(1), f32(0)), f32(1))


@njit(cache=True, nogil=True, fastmath=FAST, error_model="numpy")
def adjust(rgb: Array, out: Array, settings: Array) -> None:
    """Fill `out` from `rgb`, both flat r, g, b, r, g, b, ... The hue shift `sixths` is within [0, 6]."""
    sixths, saturation, value, white, half = settings
    for i in range(len(rgb) // 3):
        r, g, b = f32(rgb[3 * i]), f32(rgb[3 * i + 1]), f32(rgb[3 * i + 2])
        top = max(r, g, b)
        chroma = top - min(r, g, b)
        rise = g - b if top == r else b - r if top == g else r - g
        start = f32(0) if top == r else f32(2) if top == g else f32(4)
        hue = start + sixths + rise / max(chroma, f32(1e-20))
        hue = hue - f32(6) if hue > f32(6) else hue
        new_top = min(top * value, white)
        new_chroma = new_top * min(saturation * chroma / max(top, f32(1e-20)), f32(1))
        new_top += half  # so that storing as an integer rounds
        out[3 * i] = new_top - new_chroma * _fade(hue, 0)
        out[3 * i + 1] = new_top - new_chroma * _fade(hue, 2)
        out[3 * i + 2] = new_top - new_chroma * _fade(hue, 4)
