"""Colour changes in one pass over flat levels r, g, b, r, g, b, ...

The loops have no branches and all sums are float32, so the compiler works on 8 or 16 pixels at once. It
does not if input and output overlap, so each batch is then copied aside first.
"""

from typing import Any

import numpy as np
from numba import njit

from yoloaug.checks import Array

f32 = np.float32
FAST = {"nnan", "ninf", "nsz", "contract"}
STRETCH = 3 * 128  # levels
BATCH = 48 * STRETCH  # few enough to stay in the fastest cache


@njit(cache=True, nogil=True, fastmath=FAST)
def scale_levels(levels: Array, out: Array, settings: Array) -> None:
    gain, offset, white, half = settings
    aside = np.empty(BATCH, levels.dtype)
    for start in range(0, len(levels), BATCH):
        batch, target = _batch(levels, start, out, aside), out[start:]
        for i in range(len(batch)):
            target[i] = min(max(f32(batch[i]) * gain + offset, f32(0)), white) + half


@njit(cache=True, nogil=True)
def adjust_hsv(rgb: Array, out: Array, settings: Array) -> None:
    aside = np.empty(BATCH, rgb.dtype)
    for start in range(0, len(rgb), BATCH):
        _hsv_of_batch(_batch(rgb, start, out, aside), out[start:], settings)


@njit()
def _batch(levels: Array, start: int, out: Array, aside: Array) -> Array:
    batch = levels[start : start + BATCH]
    if levels.ctypes.data != out.ctypes.data:
        return batch
    for i in range(len(batch)):
        aside[i] = batch[i]
    return aside[: len(batch)]


@njit()
def _hsv_of_batch(rgb: Array, out: Array, settings: Array) -> None:
    """A stretch that repeats the one before it, as padding does, is copied and not worked out again."""
    done = 0
    for start in range(STRETCH, len(rgb) - STRETCH + 1, STRETCH):
        if rgb[start] == rgb[start - STRETCH] and _repeats(rgb[start - STRETCH :], rgb[start:]):
            _hsv(rgb[done:start], out[done:start], settings)
            before, copy, done = out[start - STRETCH :], out[start:], start + STRETCH
            for i in range(STRETCH):
                copy[i] = before[i]
    _hsv(rgb[done:], out[done:], settings)


@njit(fastmath=FAST, error_model="numpy")
def _hsv(rgb: Array, out: Array, settings: Array) -> None:
    """RGB to HSV, adjust, and back. The hue is in sixths of a turn, and its shift is from 1 to 7.

    It is kept multiplied by the chroma, which saves a division.
    """
    shift, saturation, value, white, half = settings[0], settings[1], settings[2], settings[3], settings[4]
    for i in range(len(rgb) // 3):
        r, g, b = f32(rgb[3 * i]), f32(rgb[3 * i + 1]), f32(rgb[3 * i + 2])
        top = max(r, g, b)
        chroma = top - min(r, g, b)
        rise = g - b if top == r else b - r if top == g else r - g
        start = shift if top == r else shift + f32(2) if top == g else shift + f32(4)
        hue = start * chroma + rise
        wrapped = hue - f32(6) * chroma
        hue = hue if wrapped < 0 else wrapped
        new_top = min(top * value, white)
        gain = new_top * saturation / max(top, saturation * chroma, f32(1e-20))  # new chroma over old
        new_top += half
        # A channel is at the top within a sixth of its own hue, and at the bottom past two sixths.
        out[3 * i] = new_top - gain * _ramp(f32(2) * chroma - abs(hue - f32(3) * chroma), chroma)
        out[3 * i + 1] = new_top - gain * _ramp(abs(hue - f32(2) * chroma) - chroma, chroma)
        out[3 * i + 2] = new_top - gain * _ramp(abs(hue - f32(4) * chroma) - chroma, chroma)


@njit(fastmath=FAST)
def _ramp(level: Any, most: Any) -> Any:
    return min(max(level, f32(0)), most)


@njit()
def _repeats(first: Array, second: Array) -> bool:
    same = True
    for i in range(STRETCH):
        same &= first[i] == second[i]
    return same
