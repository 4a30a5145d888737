"""Albumentations and AlbumentationsX, whichever is first on the path."""

import random
import warnings
from inspect import signature
from itertools import cycle

import albumentations as A
import numpy as np

warnings.filterwarnings("ignore", "Got processor for bboxes")  # said of every colour step


def make(transform, **arguments):
    """AlbumentationsX ends the names of ranges in _range, where Albumentations has _limit or nothing."""
    known = signature(transform).parameters
    spelt = {
        next(n for n in (name, name.replace("_limit", "") + "_range", "angle_range") if n in known): value
        for name, value in arguments.items()
    }
    return transform(**spelt, p=1)


def compose(steps):
    key = "coord_format" if "coord_format" in signature(A.BboxParams).parameters else "format"
    return A.Compose(steps, bbox_params=A.BboxParams(**{key: "pascal_voc"}, min_visibility=0.1))


def with_class(boxes):
    return np.column_stack((boxes, np.zeros(len(boxes)))).astype(np.float32)


def hsv(hue, saturation, value):
    limits = {
        "hue_shift_limit": hue * 180,
        "sat_shift_limit": saturation * 128,
        "val_shift_limit": value * 128,
    }
    return make(A.HueSaturationValue, **{name: (-round(v), round(v)) for name, v in limits.items()})


def letterbox(size):
    return [A.LongestMaxSize(size), A.PadIfNeeded(size, size, fill=114)]


def recipe(name, photos):
    zoom = {"scale": (0.5, 1.5), "keep_ratio": True, "translate_percent": (-0.1, 0.1), "fill": 114}
    if name == "perspective":
        warp = A.Affine(rotate=(-10, 10), shear=(-2, 2), **zoom, p=1)
        steps = [*letterbox(640), warp, A.Perspective((0, 0.05), p=1), hsv(0.015, 0.7, 0.4)]
    elif name == "mosaic":  # built at the final size, which is a quarter of the published canvas
        tiles = A.Mosaic(target_size=(640, 640), cell_shape=(480, 480), center_range=(0.25, 0.75), p=1)
        steps = [tiles, A.Affine(**zoom, p=1), hsv(0.015, 0.7, 0.4)]
    elif name == "keras":
        warp = A.Affine(scale=(0.25, 2), keep_ratio=False, translate_percent=(-0.2, 0.2), fill=128, p=1)
        steps = [A.Resize(416, 416), warp, hsv(0.1, 0.4, 0.4)]
    else:
        return None
    transform = compose([*steps, A.HorizontalFlip()])
    rows = [{"image": image, "bboxes": with_class(boxes)} for image, boxes, _ in photos]
    order = cycle(rows)
    if name == "mosaic":
        return lambda: transform(**next(order), mosaic_metadata=random.choices(rows, k=3))
    return lambda: transform(**next(order))


def step(name, image, boxes):
    height, width = image.shape[:2]
    steps = {
        "flip": [A.HorizontalFlip(p=1)],
        "quarter turn": [A.RandomRotate90(p=1)],
        "crop": [A.RandomCrop(height // 2, width // 2)],
        "letterbox": letterbox(width * 3 // 4),
        "shift": [A.Affine(translate_percent=(-0.1, 0.1), p=1)],
        "scale": [A.Affine(scale=(0.5, 1.5), keep_ratio=True, p=1)],
        "rotate": [A.Affine(rotate=(-30, 30), p=1)],
        "shear": [A.Affine(shear=(-10, 10), p=1)],
        "perspective": [A.Perspective((0, 0.05), p=1)],
        "HSV": [hsv(0.1, 0.3, 0.3)],
        "contrast": [make(A.RandomBrightnessContrast, brightness_limit=(0, 0), contrast_limit=(-0.3, 0.3))],
        "brightness": [make(A.RandomBrightnessContrast, brightness_limit=(-0.2, 0.2), contrast_limit=(0, 0))],
        "gamma": [make(A.RandomGamma, gamma_limit=(80, 120))],
        "noise": [A.GaussNoise(std_range=(10 / 255, 10 / 255), per_channel=True, p=1)],
        "salt and pepper": [make(A.SaltAndPepper, amount=(0.02, 0.02))],
    }
    transform, rows = compose(steps[name]), with_class(boxes)
    return lambda: np.ascontiguousarray(transform(image=image, bboxes=rows)["image"])
