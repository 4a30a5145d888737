"""Noise. The same seed gives the same noise."""

from functools import cache
from statistics import NormalDist

import cv2
import numpy as np

from yoloaug.checks import WHITE, Array
from yoloaug.pixels.colour import on_colour


@cache
def _normal_quantiles() -> Array:
    """The middles of 65,536 equally likely slices of the bell curve. The last is 4.3 deviations out."""
    return np.array(list(map(NormalDist().inv_cdf, ((np.arange(65536) + 0.5) / 65536).tolist())), np.float32)


@on_colour
def gaussian_noise(image: Array, sigma: float, seed: int = 0) -> Array:
    """Add noise to each channel of each pixel, and clip. `sigma` is in levels out of 255, for any dtype."""
    # Looking up 16 random bits is several times as fast as computing a normal number.
    bits = np.random.SFC64(seed).random_raw(image.size // 4 + 1).view(np.uint16)[: image.size]
    noise = _normal_quantiles().take(bits, mode="wrap").reshape(image.shape)
    depth = {"B": cv2.CV_8U, "H": cv2.CV_16U, "f": cv2.CV_32F}[image.dtype.char]
    noisy = cv2.addWeighted(image, 1, noise, sigma * WHITE[image.dtype] / 255, 0, dtype=depth)
    return noisy.clip(0, 1) if image.dtype.kind == "f" else noisy


@on_colour
def salt_and_pepper(image: Array, amount: float, seed: int = 0) -> Array:
    """Turn the share `amount` of the pixels white or black, half each."""
    out, count = image.copy(), image.shape[0] * image.shape[1]
    chosen = np.random.default_rng(seed).choice(count, round(amount * count), replace=False)
    pixels = out.reshape(count, -1)
    pixels[chosen[::2]], pixels[chosen[1::2]] = WHITE[image.dtype], 0
    return out
