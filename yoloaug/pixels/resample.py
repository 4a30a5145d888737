"""Resample a picture for one rectangle of the canvas."""

import cv2
import numpy as np

from yoloaug.checks import Array
from yoloaug.geometry import compose, scaling, to_opencv, translation

INTERPOLATIONS = {"bilinear": cv2.INTER_LINEAR, "bicubic": cv2.INTER_CUBIC, "nearest": cv2.INTER_NEAREST}
ALIASING = 2 + 1e-6  # past this shrink, bilinear sampling skips whole pixels


def warp(image: Array, inverse: Array, out: Array, interpolation: str) -> None:
    """Fill `out` from `image`. `inverse` maps the first to the second.

    Past its edge the picture repeats its last pixel, so that padding never bleeds into it.
    """
    flags, size = INTERPOLATIONS[interpolation] | cv2.WARP_INVERSE_MAP, out.shape[1::-1]
    m = to_opencv(inverse)
    g, h, w = m[2].tolist()
    if g == h == 0:
        cv2.warpAffine(image, m[:2] if w == 1 else m[:2] / w, size, out, flags, cv2.BORDER_REPLICATE)
    else:
        cv2.warpPerspective(image, m, size, out, flags, cv2.BORDER_REPLICATE)
    if interpolation == "bicubic" and out.dtype.kind == "f":  # it overshoots, and floats do not saturate
        out.clip(min(image.min(), 0), max(image.max(), 1), out)


def average(image: Array, inverse: Array, wide: float, tall: float) -> tuple[Array, Array]:
    """Average `image` over boxes of about `wide` × `tall` pixels, the patch under one canvas pixel.

    Return it with `inverse` adjusted to match.
    """
    while min(wide, tall) >= 4 and min(image.shape[:2]) >= 4:  # halving first is cheaper
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        inverse, wide, tall = compose(scaling(0.5), inverse), wide / 2, tall / 2
    box = max(round(min(wide, image.shape[1])), 1), max(round(min(tall, image.shape[0])), 1)
    if box == (1, 1):
        return image, inverse
    # A box of even length has no middle pixel, so it moves the picture by half a pixel.
    moved = translation((1 - box[0] % 2) / 2, (1 - box[1] % 2) / 2)
    if box[0] * box[1] == 2:  # for this box alone, cv2.blur overflows and turns white into black
        weights = [np.full(side, 1 / side) for side in box]
        image = cv2.sepFilter2D(image, -1, weights[0], weights[1], borderType=cv2.BORDER_REPLICATE)
    else:
        image = cv2.blur(image, box, borderType=cv2.BORDER_REPLICATE)
    return image, compose(moved, inverse)


def whole_pixels(inverse: Array) -> tuple[int, ...] | None:
    """Return the top two rows as integers, if `inverse` only shifts, mirrors or turns by whole pixels."""
    a, b, x, c, d, y, g, h, w = inverse.ravel().tolist()
    if w <= 0 or abs(abs(a) + abs(b) - w) + abs(abs(c) + abs(d) - w) + abs(g) + abs(h) > 1e-12 * w:
        return None
    entries = a / w, b / w, x / w, c / w, d / w, y / w
    whole = tuple(map(round, entries))
    return whole if max(abs(e - n) for e, n in zip(entries, whole, strict=True)) < 1e-9 else None


def rearrange(image: Array, rows: tuple[int, ...], out: Array) -> None:
    """Fill `out` with exact copies of pixels. `rows` is from `whole_pixels`."""
    a, b, x, c, d, y = rows
    height, width = out.shape[:2]
    x2, y2 = x + a * width + b * height, y + c * width + d * height
    part = image[min(y, y2) : max(y, y2), min(x, x2) : max(x, x2)]
    if b:
        part, a, d = cv2.transpose(part), c, b
    if a < 0 or d < 0:
        cv2.flip(part, -1 if a == d else int(a < 0), out)
    else:
        np.copyto(out, part.reshape(out.shape))
