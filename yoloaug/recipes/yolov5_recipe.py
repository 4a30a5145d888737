"""YOLOv5's augmentation."""

from math import radians
from typing import Any

from yoloaug import geometry
from yoloaug.checks import Size, check_number
from yoloaug.geometry.algebra import Matrix
from yoloaug.labels import Filter
from yoloaug.pipeline import Pipeline
from yoloaug.recipes.hyperparameters import Hyp, hyperparameters
from yoloaug.steps.base import Step
from yoloaug.steps.canvas import Letterbox, OntoCanvas
from yoloaug.steps.choice import Either
from yoloaug.steps.geometric import Flip
from yoloaug.steps.mixing import MixUp, Mosaic
from yoloaug.steps.parameters import Parameter
from yoloaug.steps.paste import CopyPaste
from yoloaug.steps.photometric import HSV

WARP = ("degrees", "translate", "scale", "shear", "perspective")


def around(middle: float, amount: float) -> Parameter:
    return (middle - amount, middle + amount) if amount else middle


class YoloWarp(OntoCanvas):
    """The warp T · S · R · P · C onto a canvas of `size`. Each argument is an amount either way.

    It draws px and py within ±`perspective`, degrees within ±`degrees`, scale within 1 ± `scale`, shear_x
    and shear_y within ±`shear` degrees, and tx and ty within ½ ± `translate`.
    """

    def __init__(
        self,
        size: int | Size,
        degrees: float = 0,
        translate: float = 0,
        scale: float = 0,
        shear: float = 0,
        perspective: float = 0,
        *,
        p: float = 1,
    ) -> None:
        for name, amount in zip(WARP, (degrees, translate, scale, shear, perspective), strict=True):
            check_number(amount, name, 0)
        super().__init__(
            size,
            px=around(0, perspective),
            py=around(0, perspective),
            degrees=around(0, degrees),
            scale=around(1, check_number(scale, "scale", 0, 1)),
            shear_x=around(0, shear),
            shear_y=around(0, shear),
            tx=around(0.5, translate),
            ty=around(0.5, translate),
            p=p,
        )

    def matrix(self, size: Size, degrees: float, shear_x: float, shear_y: float, **values: float) -> Matrix:
        return geometry.yolov5_matrix(
            size,
            self.size,
            angle=radians(degrees),
            shear_x=radians(shear_x),
            shear_y=radians(shear_y),
            **values,
        )


def yolov5(size: int | Size = 640, hyp: Hyp | None = None, **settings: Any) -> Pipeline:
    """YOLOv5's training pipeline: mosaic or letterbox, copy-paste, warp, mixup, flips and HSV.

    Unless `mosaic=0`, call it with `pool=`. Steps that the settings turn off are left out.

    Args:
        hyp: The path of a hyp.yaml, or a mapping. Its training settings, such as lr0, are ignored.
        settings: Hyperparameters by their YOLOv5 names, which override `hyp`, and keywords of `Pipeline`.

    >>> [type(step).__name__ for step in yolov5(degrees=10).steps]
    ['Mosaic', 'YoloWarp', 'Flip', 'HSV']
    """
    options: dict[str, Any] = {
        name: settings.pop(name)
        for name in ("box_rule", "filter", "fill", "interpolation")
        if name in settings
    }
    h = hyperparameters(hyp, settings)
    warp = YoloWarp(size, *(h[name] for name in WARP))
    single: list[Step] = [Letterbox(size), warp]
    mosaic: list[Step] = [Mosaic(size), *[CopyPaste(h["copy_paste"])] * (h["copy_paste"] > 0), warp]
    if h["mixup"]:
        mosaic = [*mosaic, MixUp(steps=mosaic, p=h["mixup"])]
    steps = {0.0: single, 1.0: mosaic}.get(h["mosaic"]) or [Either(mosaic, single, h["mosaic"])]
    # The published order flips last. A flip commutes with HSV, and here it folds into the warp for free.
    steps += [
        Flip(way, p=h[name]) for way, name in (("vertical", "flipud"), ("horizontal", "fliplr")) if h[name]
    ]
    if h["hsv_h"] or h["hsv_s"] or h["hsv_v"]:
        steps.append(HSV(around(0, h["hsv_h"]), around(1, h["hsv_s"]), around(1, h["hsv_v"])))
    options.setdefault("filter", Filter(max_aspect=100))
    return Pipeline(steps, **options)
