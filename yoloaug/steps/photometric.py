"""Steps that change colours. Each changes the whole canvas, padding included, so put it first to spare that."""

from math import inf
from typing import ClassVar

import numpy as np

from yoloaug import pixels
from yoloaug.checks import Array, Size
from yoloaug.steps.base import PixelStep
from yoloaug.steps.parameters import Parameter
from yoloaug.trace import Values


class Photometric(PixelStep):
    """A pixel step that writes over its input only if that is writable, as a canvas of the pipeline's own is."""

    needs_copy = False


class HSV(Photometric):
    """Add `hue` turns and wrap; multiply `saturation` and `value`, and clip. Grey images feel only `value`."""

    limits: ClassVar = {"hue": (-1, 1), "saturation": (0, 1e6), "value": (0, 1e6)}

    def __init__(
        self, hue: Parameter = 0, saturation: Parameter = 1, value: Parameter = 1, *, p: float = 1
    ) -> None:
        super().__init__(hue=hue, saturation=saturation, value=value, p=p)

    def pixels(self, image: Array, hue: float, saturation: float, value: float) -> Array:
        return pixels.hsv(image, hue, saturation, value, reuse=image.flags.writeable)


class Contrast(Photometric):
    """Multiply each level's distance from mid-grey by `factor`."""

    limits: ClassVar = {"factor": (0, inf)}

    def __init__(self, factor: Parameter, *, p: float = 1) -> None:
        super().__init__(factor=factor, p=p)

    def pixels(self, image: Array, factor: float) -> Array:
        return pixels.contrast(image, factor, reuse=image.flags.writeable)


class Brightness(Photometric):
    """Add `offset` to each level, on a scale where black is 0 and white is 1."""

    limits: ClassVar = {"offset": (-1, 1)}

    def __init__(self, offset: Parameter, *, p: float = 1) -> None:
        super().__init__(offset=offset, p=p)

    def pixels(self, image: Array, offset: float) -> Array:
        return pixels.brightness(image, offset, reuse=image.flags.writeable)


class Gamma(Photometric):
    """Raise each level, on a scale of 0 to 1, to `exponent`. Above 1 darkens."""

    limits: ClassVar = {"exponent": (1e-6, inf)}

    def __init__(self, exponent: Parameter, *, p: float = 1) -> None:
        super().__init__(exponent=exponent, p=p)

    def pixels(self, image: Array, exponent: float) -> Array:
        return pixels.gamma(image, exponent, reuse=image.flags.writeable)


class Seeded(Photometric):
    """A step that draws a seed for its noise, so that a trace stays small."""

    also_draws = ("seed",)

    def draw(self, rng: np.random.Generator, size: Size) -> Values:
        return super().draw(rng, size) | {"seed": int(rng.random() * 2**53)}


class Noise(Seeded):
    """Add Gaussian noise to each channel. `sigma` is in levels out of 255, whatever the dtype."""

    limits: ClassVar = {"sigma": (0, inf)}

    def __init__(self, sigma: Parameter = 10, *, p: float = 1) -> None:
        super().__init__(sigma=sigma, p=p)

    def pixels(self, image: Array, sigma: float, seed: int) -> Array:
        return pixels.gaussian_noise(image, sigma, seed)


class SaltAndPepper(Seeded):
    """Turn the share `amount` of the pixels white or black."""

    limits: ClassVar = {"amount": (0, 1)}

    def __init__(self, amount: Parameter = 0.02, *, p: float = 1) -> None:
        super().__init__(amount=amount, p=p)

    def pixels(self, image: Array, amount: float, seed: int) -> Array:
        return pixels.salt_and_pepper(image, amount, seed)
