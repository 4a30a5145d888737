"""Object-detection augmentation that moves pixels and labels together.

>>> import yoloaug as ya
>>> pipeline = ya.Pipeline([ya.Rotate((-10, 10)), ya.Flip(p=0.5), ya.HSV(hue=(-0.1, 0.1))])
>>> pipeline(ya.examples()[0], seed=0).size
(512, 512)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from yoloaug import geometry, pixels, recipes
from yoloaug.labels import Filter, map_boxes
from yoloaug.pipeline import Pipeline
from yoloaug.published import get_random_data, random_perspective
from yoloaug.sample import Sample
from yoloaug.steps.base import GeometricStep, PixelStep, Step
from yoloaug.steps.canvas import Crop, Homography, Letterbox, QuarterTurn, Resize
from yoloaug.steps.choice import Either
from yoloaug.steps.geometric import Aspect, Flip, Perspective, Reflect, Rotate, Scale, Shear, Shift, Tilt
from yoloaug.steps.mixing import MixUp, Mosaic
from yoloaug.steps.parameters import Beta, Gain, Ratio
from yoloaug.steps.paste import CopyPaste
from yoloaug.steps.photometric import HSV, Brightness, Contrast, Gamma, Noise, SaltAndPepper
from yoloaug.trace import Dropped, Trace

if TYPE_CHECKING:
    from yoloaug import synthetic
    from yoloaug.datasets import Dataset, examples, load, save
    from yoloaug.plot import grid, show
    from yoloaug.plot.report import report
    from yoloaug.training import Augmented, EpochSampler, collate

# Imported on first use, so that a training worker does not wait for what it never calls.
_LAZY = {
    **dict.fromkeys(("Dataset", "examples", "load", "save"), "datasets"),
    **dict.fromkeys(("grid", "show"), "plot"),
    **dict.fromkeys(("Augmented", "EpochSampler", "collate"), "training"),
    "report": "plot.report",
    "synthetic": "synthetic",
}

__all__ = [
    "HSV", "Aspect", "Augmented", "Beta", "Brightness", "Contrast", "CopyPaste", "Crop", "Dataset", "Dropped",
    "Either", "EpochSampler", "Filter", "Flip", "Gain", "Gamma", "GeometricStep", "Homography", "Letterbox",
    "MixUp", "Mosaic", "Noise", "Perspective", "Pipeline", "PixelStep", "QuarterTurn", "Ratio", "Reflect",
    "Resize", "Rotate", "SaltAndPepper", "Sample", "Scale", "Shear", "Shift", "Step", "Tilt", "Trace", "collate",
    "examples", "geometry", "get_random_data", "grid", "load", "map_boxes", "pixels", "random_perspective",
    "recipes", "report", "save", "show", "synthetic",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'yoloaug' has no attribute {name!r}")
    module = import_module(f"yoloaug.{_LAZY[name]}")
    return module if name == _LAZY[name] else getattr(module, name)


def __dir__() -> list[str]:
    return __all__
