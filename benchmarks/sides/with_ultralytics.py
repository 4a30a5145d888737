from copy import copy
from itertools import cycle

import numpy as np
import torch
from ultralytics.cfg import DEFAULT_CFG
from ultralytics.data import augment
from ultralytics.data.dataset import YOLODataset
from ultralytics.utils.instance import Instances
from ultralytics.utils.ops import resample_segments

from sides import endless_batches

torch.set_num_threads(1)
PERSPECTIVE = {"degrees": 10, "shear": 2, "perspective": 0.0005}
NO_SEGMENTS = np.zeros((0, 1000, 2), np.float32)


def labelled(image, boxes, segments=NO_SEGMENTS):
    """Its transforms write to the labels that they are given, so those are copies."""
    instances = Instances(boxes.astype(np.float32), segments.copy(), bbox_format="xyxy", normalized=False)
    shape, classes = image.shape[:2], np.zeros((len(boxes), 1), np.float32)
    return {
        "img": image,
        "cls": classes,
        "instances": instances,
        "im_file": "",
        "ori_shape": shape,
        "resized_shape": shape,
    }


class InMemory:
    cache = None

    def __init__(self, photos, polygons):
        # Its dataset resamples each polygon to 1,000 points on every call. Here that is done once, untimed.
        self.rows = [
            (image, boxes, np.stack(resample_segments(list(rings))) if polygons and rings else NO_SEGMENTS)
            for image, boxes, rings in photos
        ]
        self.buffer = list(range(len(photos)))

    def __len__(self):
        return len(self.rows)

    def get_image_and_label(self, index):
        return labelled(*self.rows[index])


def recipe(name, photos):
    if name == "keras":  # it has no aspect jitter
        return None
    dataset, order = InMemory(photos, name == "polygons"), cycle(range(len(photos)))
    first = [] if name == "perspective" else [augment.Mosaic(dataset, 640)]
    warp = augment.RandomPerspective(size=(640, 640), **({} if first else PERSPECTIVE))
    transform = augment.Compose([*first, warp, augment.RandomHSV(0.015, 0.7, 0.4), augment.RandomFlip()])
    return lambda: transform(dataset.get_image_and_label(next(order)))  # a flipped view is let pass


def files(name, folder):
    hyp = copy(DEFAULT_CFG)
    vars(hyp).update({"mosaic": 0, **PERSPECTIVE} if name == "perspective" else {})
    hyp.augmentations = []  # or it adds blur and CLAHE whenever Albumentations is installed
    dataset = YOLODataset(img_path=f"{folder}/images", data={"names": {0: "object"}, "channels": 3}, hyp=hyp)
    return endless_batches(dataset, dataset.collate_fn)


def step(name, image, boxes):
    width = image.shape[1]
    warps = {
        "shift": {"translate": 0.1},
        "scale": {"scale": 0.5},
        "rotate": {"degrees": 30},
        "shear": {"shear": 10},
        "perspective": {"perspective": 0.3 / width},
    }
    steps = {key: augment.RandomPerspective(**{"translate": 0, "scale": 0} | v) for key, v in warps.items()}
    steps |= {
        "flip": augment.RandomFlip(p=1),
        "letterbox": augment.LetterBox((width * 3 // 4,) * 2),
        "HSV": augment.RandomHSV(0.1, 0.3, 0.3),
    }
    if name not in steps:
        return None
    transform = steps[name]
    if name == "HSV":  # it writes to the image
        return lambda: transform(labelled(image.copy(), boxes))
    return lambda: np.ascontiguousarray(transform(labelled(image, boxes))["img"])
