"""Two jobs on 8-bit images that OpenCV does several times more slowly."""

import numpy as np
from numba import njit

from yoloaug.checks import Array


def look_up(image: Array, table: Array, out: Array) -> Array:
    """Write each level's entry in `table` to `out`, which may be the image itself."""
    levels = image.ravel()
    levels.flags.writeable = False  # or numba would compile twice
    _look_up(levels, out.ravel(), table)
    return out


def small_box(image: Array, wide: int, tall: int) -> Array:
    """The mean over a box around each pixel, with the edges repeated. The cost grows with the box."""
    out = np.empty(image.shape, np.uint8)
    rows = np.ascontiguousarray(image).reshape(len(image), -1)
    _small_box(rows, out.reshape(rows.shape), image[0, 0].size, wide, tall)
    return out


@njit(cache=True, nogil=True)
def _look_up(levels: Array, out: Array, table: Array) -> None:
    paired = len(levels) // 2 * 2 if len(levels) > 200_000 else 0
    if paired:  # a table of all pairs halves the look-ups
        pairs = np.empty((256, 256), np.uint16)
        for high in range(256):
            for low in range(256):
                pairs[high, low] = table[high] << 8 | table[low]
        source, target, flat = levels[:paired].view(np.uint16), out[:paired].view(np.uint16), pairs.ravel()
        for i in range(len(source)):
            target[i] = flat[source[i]]
    rest, out = levels[paired:], out[paired:]
    for i in range(len(rest)):
        out[i] = table[rest[i]]


@njit(cache=True, nogil=True)
def _small_box(rows: Array, out: Array, channels: int, wide: int, tall: int) -> None:
    height, length = rows.shape
    padded, total = np.empty(length + wide * channels, np.uint16), np.empty(length, np.uint16)
    margin, share = wide // 2 * channels, np.float32(1 / (wide * tall))
    columns = padded[margin:]
    for y in range(height):
        for step in range(tall):
            _add(columns, rows[min(max(y + step - tall // 2, 0), height - 1)], length, step)
        for i in range(margin):
            padded[i] = columns[i % channels]
        for i in range(length, len(columns)):
            columns[i] = columns[i - channels]
        for step in range(wide):
            _add(total, padded[step * channels :], length, step)
        for i in range(length):
            out[y, i] = np.int32(np.rint(np.float32(total[i]) * share))


@njit()
def _add(total: Array, levels: Array, length: int, step: int) -> None:
    for i in range(length):
        total[i] = total[i] + levels[i] if step else levels[i]
