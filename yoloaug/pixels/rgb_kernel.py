"""Bilinear resampling of 8-bit RGB, the common case, straight onto the runs of the canvas.

Each row takes three short loops: locate, fetch and blend. Kept apart, the first and the last compile to vector
instructions. Two neighbouring pixels are six bytes, so one 64-bit word fetches both.
"""

from typing import Any

import numpy as np
from numba import njit

from yoloaug.checks import Array
from yoloaug.pixels.spans import Bounds

f32, i32, u32 = np.float32, np.int32, np.uint32
FAST = {"nnan", "ninf", "nsz", "contract"}


def warp_rgb(image: Array, reads: Bounds, inverse: Array, canvas: Array, spans: Array, top: int) -> None:
    """Fill the `spans` of `canvas`, from row `top`, reading only the pixels of `image` within `reads`.

    `inverse` maps pixel indices of the canvas to those of the image, which is contiguous and at least 2 × 2.
    """
    words = np.ndarray((image.size - 7,), "<u8", image, strides=(1,))  # one starts at every byte
    words.flags.writeable = False  # or numba would compile twice, for writable and for read-only images
    _warp(words, image.shape[1], len(image), reads, inverse, canvas.reshape(len(canvas), -1), spans, top)


@njit(cache=True, nogil=True, fastmath=FAST, error_model="numpy")
def _warp(
    words: Array, width: int, height: int, reads: Bounds, m: Array, canvas: Array, spans: Array, top: int
) -> None:
    most, stride = canvas.shape[1] // 3, 3 * width
    offsets, across, down = np.empty(most, u32), np.empty(most, f32), np.empty(most, f32)
    upper, lower = np.empty(most, np.uint64), np.empty(most, np.uint64)
    upper_halves, lower_halves = upper.view(u32), lower.view(u32)
    columns = f32(reads[0]), f32(reads[2] - 1), u32(width - 2)
    rows = f32(reads[1]), f32(reads[3] - 1), u32(height - 2)
    dx, dy, dw = f32(m[0, 0]), f32(m[1, 0]), f32(m[2, 0])
    # If the map keeps the axes, each row reads the same columns as the last, and often one of the same rows.
    upright = m[0, 1] == 0 and m[1, 0] == 0 and m[2, 0] == 0 and m[2, 1] == 0
    row_bytes, last_span, last_row = u32(0 if upright else stride), (0, 0), 0
    upper[0] = _touch(words, stride, reads)  # stored, or the compiler would leave the reading out

    for line in range(top, top + len(spans)):
        start, stop = spans[line - top, 0], spans[line - top, 1]
        count = stop - start
        x, y, w = _dot(m, 0, start, line), _dot(m, 1, start, line), _dot(m, 2, start, line)
        row, fraction = _split(y * (f32(1) / w), rows) if upright else (u32(0), f32(0))
        moved = int(row) - last_row
        if not upright or last_span != (start, stop):
            for i in range(count):
                n = f32(i32(i))
                per_w = f32(1) / (w + n * dw)
                column, across[i] = _split((x + n * dx) * per_w, columns)
                own_row, down[i] = _split((y + n * dy) * per_w, rows)
                offsets[i] = own_row * row_bytes + column * u32(3)
            moved = 2
        if upright:
            for i in range(count):
                down[i] = fraction

        if moved == 1:
            for i in range(count):
                upper[i] = lower[i] >> np.uint64(16)
        elif moved:
            _fetch(count, words[row * stride :], offsets, upper)
        if moved:  # two bytes early, so that the very last word still ends inside the image
            _fetch(count, words[(row + 1) * stride - 2 :], offsets, lower)
        _blend(count, upper_halves, lower_halves, across, down, canvas[line, 3 * start :])
        last_span, last_row = (start, stop), int(row)


@njit()
def _touch(words: Array, stride: int, reads: Bounds) -> Any:
    """Read a word of each cache line, in order. Memory serves that far faster than a warp's scattered reads."""
    seen = np.uint64(0)
    for y in range(reads[1], reads[3]):
        for i in range(y * stride + 3 * reads[0], y * stride + 3 * reads[2] - 7, 64):
            seen ^= words[i]
    return seen


@njit(fastmath=FAST)
def _fetch(count: int, words: Array, offsets: Array, out: Array) -> None:
    for i in range(count):
        out[i] = words[offsets[i]]


@njit(fastmath=FAST)
def _blend(count: int, upper: Array, lower: Array, across: Array, down: Array, out: Array) -> None:
    """The words come as halves: a, b hold the bytes r g b r, g b . . and c, d hold . . r g, b r g b."""
    for i in range(count):
        a, b, c, d, t, u = upper[2 * i], upper[2 * i + 1], lower[2 * i], lower[2 * i + 1], across[i], down[i]
        out[3 * i] = _bilinear(_byte(a, 0), _byte(a, 3), _byte(c, 2), _byte(d, 1), t, u)
        out[3 * i + 1] = _bilinear(_byte(a, 1), _byte(b, 0), _byte(c, 3), _byte(d, 2), t, u)
        out[3 * i + 2] = _bilinear(_byte(a, 2), _byte(b, 1), _byte(d, 0), _byte(d, 3), t, u)


@njit(fastmath=FAST)
def _bilinear(v00: Any, v10: Any, v01: Any, v11: Any, t: Any, u: Any) -> Any:
    above, below = v00 + t * (v10 - v00), v01 + t * (v11 - v01)
    return i32(above + u * (below - above) + f32(0.5))


@njit(fastmath=FAST)
def _split(at: Any, limits: tuple[Any, Any, Any]) -> tuple[Any, Any]:
    """Keep `at` within the first two limits. Return the index before it, at most the third, and the fraction."""
    at = min(max(at, limits[0]), limits[1])
    index = min(u32(i32(at)), limits[2])  # unsigned, so that not even NaN reads outside the image
    return index, at - f32(i32(index))


@njit()
def _byte(half: Any, place: int) -> Any:
    return f32(i32(u32(half >> u32(8 * place)) & u32(255)))


@njit()
def _dot(m: Array, row: int, x: int, y: int) -> Any:
    return f32(m[row, 0] * x + m[row, 1] * y + m[row, 2])
