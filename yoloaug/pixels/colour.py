"""Changes of colour and tone. Each returns a new image, and leaves an alpha channel alone.

With `reuse=True`, the result may be written over the input.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

import cv2
import numpy as np

from yoloaug.checks import WHITE, Array
from yoloaug.pixels.formats import from_unit, to_unit

P = ParamSpec("P")
_BYTE_LEVELS = np.arange(256) / 255


def on_colour(change: Callable[Concatenate[Array, P], Array]) -> Callable[Concatenate[Array, P], Array]:
    """Give `change` only the colour channels, contiguous and known to run from black to white."""

    @wraps(change)
    def checked(image: Array, /, *args: P.args, **kwargs: P.kwargs) -> Array:
        if image.dtype.kind == "f" and not (image.min() >= -1e-3 and image.max() <= 1 + 1e-3):
            raise ValueError(
                f"the float32 image runs from {image.min():g} to {image.max():g}; colour steps need 0 to 1"
            )
        if image.shape[2:] != (4,):
            return change(np.ascontiguousarray(image), *args, **kwargs).reshape(image.shape)
        result = cv2.cvtColor(
            change(cv2.cvtColor(image, cv2.COLOR_RGBA2RGB), *args, **kwargs), cv2.COLOR_RGB2RGBA
        )
        result[..., 3] = image[..., 3]
        return result

    return checked


def _linear(image: Array, gain: float, offset: float, reuse: bool) -> Array:
    """x → gain·x + offset on a scale of 0 to 1, then clip."""
    from yoloaug.pixels.colour_kernels import scale_levels

    return _run(scale_levels, image, reuse, gain, offset * WHITE[image.dtype])


def _run(kernel: Callable[[Array, Array, Array], None], image: Array, reuse: bool, *settings: float) -> Array:
    """A kernel takes flat levels. Its settings end with white, and the half that makes an integer round."""
    out, levels = image if reuse else np.empty_like(image), image.ravel()
    levels.flags.writeable = False  # or numba would compile twice, for writable and for read-only images
    half = 0 if image.dtype.kind == "f" else 0.5
    kernel(levels, out.ravel(), np.array((*settings, WHITE[image.dtype], half), np.float32))
    return out


@on_colour
def hsv(
    image: Array, hue: float = 0, saturation: float = 1, value: float = 1, *, reuse: bool = False
) -> Array:
    """Add `hue` turns and wrap, multiply S and V, and clip those two to [0, 1].

    >>> hsv(np.array([[[255, 0, 0]]], np.uint8), hue=0.1).tolist()
    [[[255, 153, 0]]]
    """
    if image.shape[2:] != (3,) or (hue % 1 == 0 and saturation == value == 1):
        return _linear(image, value, 0, reuse)
    from yoloaug.pixels.colour_kernels import adjust_hsv

    return _run(adjust_hsv, image, reuse, (hue * 6 - 1) % 6 + 1, saturation, value)


@on_colour
def contrast(image: Array, factor: float, *, reuse: bool = False) -> Array:
    """x → ½ + factor·(x − ½). Mid-grey is the pivot, so the amount of padding has no effect on the picture."""
    return _linear(image, factor, (1 - factor) / 2, reuse)


@on_colour
def brightness(image: Array, offset: float, *, reuse: bool = False) -> Array:
    """x → x + offset, where white is 1."""
    return _linear(image, 1, offset, reuse)


@on_colour
def gamma(image: Array, exponent: float, *, reuse: bool = False) -> Array:
    """x → x^exponent. Above 1 darkens."""
    if image.itemsize > 1:
        return from_unit(to_unit(image).clip(0) ** exponent, image.dtype)
    from yoloaug.pixels.byte_kernels import look_up

    table = np.rint(_BYTE_LEVELS**exponent * 255).astype(np.uint8)
    return look_up(image, table, image if reuse else np.empty_like(image))
