"""The types and limits that every part shares, and errors that name the value and what is allowed."""

from collections.abc import Collection
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Size = tuple[int, int]  # width, height

MAX_SIDE = 32_000  # OpenCV 4 addresses pixels with 16-bit integers
MAX_PIXELS = 250_000_000
WHITE = {np.dtype(np.uint8): 255, np.dtype(np.uint16): 65535, np.dtype(np.float32): 1}


def check_size(size: Any, name: str = "size") -> Size:
    """Return `size` as (width, height). One number means a square.

    >>> check_size(416)
    (416, 416)
    """
    sides = tuple(size) if isinstance(size, (tuple, list, np.ndarray)) else (size, size)
    if len(sides) != 2 or not (_is_whole(sides[0]) and _is_whole(sides[1])):
        raise ValueError(f"{name} is {size!r}; it must be (width, height) in whole pixels, each at least 1")
    return _check_limits(int(sides[0]), int(sides[1]), name)


def check_image(image: Any, name: str = "image") -> Array:
    """Return `image` as an array, if it is grey, RGB or RGBA, of uint8, uint16 or float32."""
    array = np.asarray(image)
    if array.ndim < 2 or array.shape[2:] not in ((), (1,), (3,), (4,)):
        found = f"has shape {array.shape}" if array.ndim else f"is {image!r}"
        raise ValueError(f"{name} {found}; it must be an array of shape (h, w), (h, w, 3) or (h, w, 4)")
    if array.dtype not in WHITE:
        raise ValueError(f"{name} has dtype {array.dtype}; it must be uint8, uint16 or float32")
    _check_limits(array.shape[1], array.shape[0], name)
    return array


def check_number(value: Any, name: str, low: float = -np.inf, high: float = np.inf) -> float:
    """Return `value` as a float, if it is finite and within [low, high]."""
    if not (_is_real(value) and low <= value <= high and abs(value) < np.inf):
        bounds = f" from {low:g} to {high:g}" if high < np.inf else f" of at least {low:g}" * (low > -np.inf)
        raise ValueError(f"{name} is {value!r}; it must be a finite number{bounds}")
    return float(value)


def check_choice(value: Any, name: str, choices: Collection[str]) -> str:
    """Return `value`, if it is one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} is {value!r}; it must be one of {', '.join(map(repr, choices))}")
    return value


def _check_limits(width: int, height: int, name: str) -> Size:
    if not (width and height):
        raise ValueError(f"{name} is {width} × {height}; each side must be at least 1 pixel")
    if width > MAX_SIDE or height > MAX_SIDE or width * height > MAX_PIXELS:
        raise ValueError(
            f"{name} is {width} × {height}; the limit is {MAX_SIDE} pixels a side and {MAX_PIXELS:,} in all"
        )
    return width, height


def _is_whole(value: Any) -> bool:
    return bool(_is_real(value) and value >= 1 and value % 1 == 0)


def _is_real(value: Any) -> bool:
    return isinstance(value, (float, int, Real))  # the first two are much quicker to test
