"""Mosaic and mixup. Both need `pool=`, and take partners only from the sample's own split."""

from collections.abc import Iterable
from typing import ClassVar

import cv2
import numpy as np

from yoloaug import geometry
from yoloaug.checks import Size, check_size
from yoloaug.pixels.formats import Format
from yoloaug.scene import Scene
from yoloaug.steps.base import Step, check_steps, run_steps
from yoloaug.steps.canvas import Letterbox
from yoloaug.steps.parameters import Beta, Parameter
from yoloaug.steps.partners import partners
from yoloaug.trace import Values


class Mosaic(Step):
    """Lay out four images, each just fitting `size`, so that they meet at one point of a canvas twice as big.

    The point is at the fractions (`x`, `y`) of that canvas, and the sample takes a random quadrant. Only
    matrices change: if a warp or crop follows, each tile goes straight onto its smaller canvas.
    """

    limits: ClassVar = {"x": (0, 1), "y": (0, 1)}
    also_draws = ("quadrant", "partners")

    def __init__(
        self,
        size: int | Size = 640,
        x: Parameter = (0.25, 0.75),
        y: Parameter = (0.25, 0.75),
        *,
        p: float = 1,
    ) -> None:
        super().__init__(x=x, y=y, p=p)
        self.size = check_size(size, "Mosaic's size")
        self._canvas = check_size((2 * self.size[0], 2 * self.size[1]), "the mosaic's canvas")

    def draw(self, rng: np.random.Generator, size: Size) -> Values:
        return super().draw(rng, size) | {"quadrant": int(rng.random() * 4)}

    def apply(self, scene: Scene, values: Values) -> None:
        if values["quadrant"] not in range(4):
            raise ValueError(f"Mosaic's quadrant is {values['quadrant']!r}; it must be 0, 1, 2 or 3")
        others, own, (right, bottom) = partners(scene, values, 3), int(values["quadrant"]), self._canvas
        x, y = round(values["x"] * right), round(values["y"] * bottom)
        for quadrant, tile in enumerate([*others[:own], scene, *others[own:]]):
            scale = min(self.size[0] / tile.size[0], self.size[1] / tile.size[1])
            width, height = max(round(scale * tile.size[0]), 1), max(round(scale * tile.size[1]), 1)
            matrix = geometry.mosaic_tile(tile.size, (width, height), x, y, quadrant)
            left, top = matrix[:2, 2].tolist()
            tile.move(matrix, self._canvas)
            tile.cut((max(left, 0), max(top, 0), min(left + width, right), min(top + height, bottom)))
        for tile in others:
            scene.add(tile.pictures, tile.labelled)


class MixUp(Step):
    """Blend `weight` of the canvas with 1 − `weight` of another image, and keep the labels of both.

    The other image first goes through `steps`, and is then letterboxed if its size still differs.
    """

    limits: ClassVar = {"weight": (0, 1)}
    also_draws = ("partners", "steps")

    def __init__(self, weight: Parameter = Beta(32, 32), steps: Iterable[Step] = (), *, p: float = 1) -> None:
        super().__init__(weight=weight, p=p)
        self.steps = check_steps(steps)

    def apply(self, scene: Scene, values: Values) -> None:
        (other,) = partners(scene, values, 1)
        values["steps"] = run_steps(self.steps, other, values.get("steps"))
        other.cut()
        if other.size != scene.size:
            Letterbox(scene.size).apply(other, {})
        own = scene.pixels()
        theirs = Format(own.dtype, own.shape[2:]).convert(other.pixels())
        if values["weight"] in (0, 1):  # one image cannot be seen at all, so its labels go
            (other if values["weight"] else scene).cut((-2, -2, -1, -1))
        scene.add([], other.labelled)
        scene.set_pixels(
            cv2.addWeighted(own, values["weight"], theirs, 1 - values["weight"], 0).reshape(own.shape)
        )
