"""keras-yolo3's augmentation."""

from typing import Any, ClassVar

import numpy as np

from yoloaug import geometry
from yoloaug.checks import Size, check_choice, check_number
from yoloaug.geometry.algebra import Matrix
from yoloaug.labels import Filter
from yoloaug.pipeline import Pipeline
from yoloaug.steps.canvas import OntoCanvas
from yoloaug.steps.geometric import POSITIVE
from yoloaug.steps.parameters import Gain, Parameter
from yoloaug.steps.photometric import HSV
from yoloaug.trace import Values

GREY = 128


class KerasPlacement(OntoCanvas):
    """Resize by a jittered aspect and a `scale` of the canvas, paste at random, and mirror half the time.

    Args:
        aspect: The shape that j1/j2 jitters. "canvas" is the published choice, which squeezes a wide photo
            on a square canvas; "photo" keeps the photo's own shape on average.
    """

    limits: ClassVar = {"j1": POSITIVE, "j2": POSITIVE, "scale": POSITIVE}
    also_draws = ("dx", "dy", "flip")

    def __init__(
        self,
        size: int | Size = 416,
        jitter: float = 0.3,
        scale: Parameter = (0.25, 2),
        aspect: str = "canvas",
        *,
        p: float = 1,
    ) -> None:
        self.jitter = check_number(jitter, "jitter", 0, 0.99)
        self.aspect = check_choice(aspect, "aspect", ("canvas", "photo"))
        super().__init__(size, j1=(1 - jitter, 1 + jitter), j2=(1 - jitter, 1 + jitter), scale=scale, p=p)

    def resized(self, size: Size, j1: float, j2: float, scale: float) -> Size:
        """The size that a photo of `size` has on the canvas."""
        width, height = self.size if self.aspect == "canvas" else size
        return geometry.keras_yolo3_size(self.size, width / height * j1 / j2, scale)

    def draw(self, rng: np.random.Generator, size: Size) -> Values:
        values = super().draw(rng, size)
        width, height = self.resized(size, **values)
        dx, dy = int(rng.random() * (self.size[0] - width)), int(rng.random() * (self.size[1] - height))
        return values | {"dx": dx, "dy": dy, "flip": rng.random() < 0.5}

    def matrix(self, size: Size, j1: float, j2: float, scale: float, dx: int, dy: int, flip: bool) -> Matrix:
        return geometry.keras_yolo3_matrix(size, self.resized(size, j1, j2, scale), self.size, dx, dy, flip)


def keras_yolo3(
    size: int | Size = 416,
    jitter: float = 0.3,
    hue: float = 0.1,
    sat: float = 1.5,
    val: float = 1.5,
    *,
    aspect: str = "canvas",
    **options: Any,
) -> Pipeline:
    """The pipeline of `get_random_data`: a `KerasPlacement` on grey 128, then HSV.

    Hue moves by up to ±`hue` turns. Saturation is multiplied or divided by up to `sat`, and value by up to
    `val`. Other keywords go to `Pipeline`.
    """
    hue = check_number(hue, "hue", 0, 1)
    colour = HSV((-hue, hue), Gain(check_number(sat, "sat", 1)), Gain(check_number(val, "val", 1)))
    defaults: dict[str, Any] = {"fill": GREY, "filter": Filter(min_size=1)}
    return Pipeline([KerasPlacement(size, jitter, aspect=aspect), colour], **defaults | options)
