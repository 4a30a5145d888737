"""Convert between the nine kinds of image: grey, RGB or RGBA, of uint8, uint16 or float32."""

from typing import Any, NamedTuple

import cv2
import numpy as np

from yoloaug.checks import WHITE, Array, Size
from yoloaug.sample import Sample

_CONVERSIONS = {
    (1, 3): cv2.COLOR_GRAY2RGB,
    (1, 4): cv2.COLOR_GRAY2RGBA,
    (3, 1): cv2.COLOR_RGB2GRAY,
    (3, 4): cv2.COLOR_RGB2RGBA,
    (4, 1): cv2.COLOR_RGBA2GRAY,
    (4, 3): cv2.COLOR_RGBA2RGB,
}


class Format(NamedTuple):
    """An image's dtype, and the shape of one pixel."""

    dtype: np.dtype[Any]
    pixel: tuple[int, ...]

    @staticmethod
    def of(sample: Sample) -> "Format":
        if sample.file and sample.file.is_jpeg:  # known without decoding
            return RGB
        return Format(sample.image.dtype, sample.image.shape[2:])

    def empty(self, size: Size) -> Array:
        return np.empty((size[1], size[0], *self.pixel), self.dtype)

    def filled(self, size: Size, colour: tuple[float, ...]) -> Array:
        """A canvas of one colour: grey, RGB or RGBA in levels from 0 to 255. It is opaque unless RGBA says."""
        canvas = self.empty(size)
        if len(colour) == 1 and self.pixel != (4,):
            level = colour[0] * WHITE[self.dtype] / 255
            canvas.fill(level if self.dtype.kind == "f" else round(level))
        else:
            canvas[0] = self.convert(np.array([[colour]], np.float32) / 255)[0]
            canvas[1:] = canvas[0]
        return canvas

    def convert(self, image: Array) -> Array:
        if image.shape[2:] != self.pixel:
            channels = (*image.shape[2:], 1)[0], (*self.pixel, 1)[0]
            if channels in _CONVERSIONS:
                image = cv2.cvtColor(image, _CONVERSIONS[channels])
            image = image.reshape(*image.shape[:2], *self.pixel)
        return image if image.dtype == self.dtype else from_unit(to_unit(image), self.dtype)


RGB = Format(np.dtype(np.uint8), (3,))


def to_unit(image: Array) -> Array:
    """Rescale to float32, where black is 0 and white is 1."""
    unit: Array = image / np.float32(WHITE[image.dtype])
    return unit


def from_unit(unit: Array, dtype: np.dtype[Any]) -> Array:
    """Clip to [0, 1], and round to the nearest level of `dtype`."""
    levels: Array = unit.clip(0, 1) * WHITE[dtype]
    return (levels if dtype.kind == "f" else levels.round()).astype(dtype, copy=False)
