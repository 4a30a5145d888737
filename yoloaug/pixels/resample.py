"""Resample a picture onto some runs of the canvas."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from yoloaug.checks import Array
from yoloaug.geometry import compose, scaling, to_opencv, translation
from yoloaug.pixels.byte_kernels import small_box
from yoloaug.pixels.rgb_kernel import warp_rgb
from yoloaug.pixels.spans import Bounds, copy_spans

FLAGS = {"bilinear": cv2.INTER_LINEAR, "bicubic": cv2.INTER_CUBIC, "nearest": cv2.INTER_NEAREST}
ALIASING = 2 + 1e-6  # past this shrink, bilinear sampling skips whole pixels


class Runs(NamedTuple):
    """The (start, stop) of each row within `bounds` of the canvas, and how many pixels that makes."""

    spans: Array
    bounds: Bounds
    covered: int


def warp(image: Array, reads: Bounds, inverse: Array, canvas: Array, runs: Runs, interpolation: str) -> None:
    """Fill the `runs` of `canvas` from the part `reads` of `image`. `inverse` maps the canvas to the image.

    Past its edge that part repeats its last pixel, so that padding never bleeds into it.
    """
    left, top = runs.bounds[:2]
    is_rgb = image.itemsize == 1 and image.shape[2:] == (3,)
    if is_rgb and interpolation == "bilinear" and len(image) > 1 and image.shape[1] > 1:
        warp_rgb(np.ascontiguousarray(image), reads, to_opencv(inverse), canvas, runs.spans, top)
        return
    part, flags = image[reads[1] : reads[3], reads[0] : reads[2]], FLAGS[interpolation] | cv2.WARP_INVERSE_MAP
    m = to_opencv(compose(translation(-reads[0], -reads[1]), inverse, translation(left, top)))

    def with_opencv(out: Array) -> None:
        if m[2, 0] == m[2, 1] == 0:
            cv2.warpAffine(part, m[:2] / m[2, 2], out.shape[1::-1], out, flags, cv2.BORDER_REPLICATE)
        else:
            cv2.warpPerspective(part, m, out.shape[1::-1], out, flags, cv2.BORDER_REPLICATE)
        if interpolation == "bicubic" and out.dtype.kind == "f":  # it overshoots, and floats do not saturate
            out.clip(min(part.min(), 0), max(part.max(), 1), out)

    _fill_runs(canvas, runs, with_opencv)


def average(image: Array, inverse: Array, wide: float, tall: float) -> tuple[Array, Array]:
    """Average `image` over boxes of about `wide` × `tall` pixels, the patch under one canvas pixel.

    Return it with `inverse` adjusted to match.
    """
    while min(wide, tall) >= 4 and min(image.shape[:2]) >= 4:  # halving first is cheaper
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        inverse, wide, tall = compose(scaling(0.5), inverse), wide / 2, tall / 2
    # Rounding up a little early keeps bicubic, which is sharper, from aliasing.
    box = max(int(min(wide, image.shape[1]) + 0.6), 1), max(int(min(tall, image.shape[0]) + 0.6), 1)
    if box == (1, 1):
        return image, inverse
    # A box of even length has no middle pixel, so it moves the picture by half a pixel.
    moved = translation((1 - box[0] % 2) / 2, (1 - box[1] % 2) / 2)
    if image.itemsize == 1 and max(box) <= 4:  # cv2.blur is slow on these, and turns white black for 2 × 1
        image = small_box(image, *box)
    else:
        image = cv2.blur(image, box, borderType=cv2.BORDER_REPLICATE)
    return image, compose(moved, inverse)


def whole_pixels(inverse: Array) -> tuple[int, ...] | None:
    """Return the top two rows as integers, if `inverse` only shifts, mirrors or turns by whole pixels."""
    a, b, x, c, d, y, g, h, w = inverse.ravel().tolist()
    if w <= 0 or abs(abs(a) + abs(b) - w) + abs(abs(c) + abs(d) - w) + abs(g) + abs(h) > 1e-12 * w:
        return None
    x, y, a, b = x / w, y / w, a / w, b / w
    if abs(x - round(x)) + abs(y - round(y)) + abs(a - round(a)) + abs(c / w - round(c / w)) > 1e-9:
        return None
    return round(a), round(b), round(x), round(c / w), round(d / w), round(y)


def rearrange(image: Array, rows: tuple[int, ...], canvas: Array, runs: Runs) -> None:
    """Fill the `runs` of `canvas` with exact copies of pixels. `rows` is from `whole_pixels`."""
    a, b, x, c, d, y = rows
    left, top, right, bottom = runs.bounds
    x1, x2 = sorted((a * left + b * top + x, a * right + b * bottom + x))
    y1, y2 = sorted((c * left + d * top + y, c * right + d * bottom + y))
    part, mirror_x, mirror_y = image[y1:y2, x1:x2], a + c < 0, b + d < 0

    def copy(out: Array) -> None:
        source = cv2.transpose(part, out) if b else part
        if mirror_x or mirror_y:
            cv2.flip(source, -1 if mirror_x and mirror_y else int(mirror_x), out)
        elif not b:
            out[:] = source

    _fill_runs(canvas, runs, copy)


def _fill_runs(canvas: Array, runs: Runs, fill: Callable[[Array], None]) -> None:
    """Let `fill` write a whole rectangle, and keep only the runs."""
    left, top, right, bottom = runs.bounds
    target = canvas[top:bottom, left:right]
    if runs.covered == (right - left) * (bottom - top):
        fill(target)
    else:
        fill(patch := np.empty_like(target))
        copy_spans(_bytes(patch), _bytes(canvas), runs.spans, left, top, canvas[0, :1].nbytes)


def _bytes(image: Array) -> Array:
    return image.reshape(len(image), -1).view(np.uint8)
