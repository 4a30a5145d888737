from itertools import cycle
from pathlib import Path

import numpy as np

import yoloaug as ya
from sides import endless_batches

RECIPES = {
    "perspective": ya.recipes.yolov5(640, mosaic=0, degrees=10, shear=2, perspective=0.0005),
    "mosaic": ya.recipes.yolov5(640),
    "polygons": ya.recipes.yolov5(640),
    "keras": ya.recipes.keras_yolo3(416),
}


class Pool:
    def __init__(self, photos, polygons):
        self.rows = [
            (i, b, np.zeros(len(b), int), [[r] for r in p] if polygons else None) for i, b, p in photos
        ]

    def __len__(self):
        return len(self.rows)

    def __getitem__(self, index):
        image, boxes, classes, polygons = self.rows[index]
        return ya.Sample(image, boxes, classes, polygons=polygons)


def recipe(name, photos):
    pool, order, pipeline = Pool(photos, name == "polygons"), cycle(range(len(photos))), RECIPES[name]
    return lambda: pipeline(pool[next(order)], pool=pool)


def files(name, folder):
    return endless_batches(ya.Augmented(ya.load(Path(folder)), RECIPES[name]), ya.collate)


def step(name, image, boxes):
    height, width = image.shape[:2]
    steps = {
        "flip": ya.Flip(),
        "quarter turn": ya.QuarterTurn((0, 3)),
        "crop": ya.Crop((width // 2, height // 2), "random", "random"),
        "letterbox": ya.Letterbox(width * 3 // 4),
        "shift": ya.Shift((-width / 10, width / 10), (-height / 10, height / 10)),
        "scale": ya.Scale((0.5, 1.5)),
        "rotate": ya.Rotate((-30, 30)),
        "shear": ya.Shear((-10, 10), (-10, 10)),
        "perspective": ya.Perspective((-0.3 / width, 0.3 / width), (-0.3 / width, 0.3 / width)),
        "HSV": ya.HSV((-0.1, 0.1), (0.7, 1.3), (0.7, 1.3)),
        "contrast": ya.Contrast((0.7, 1.3)),
        "brightness": ya.Brightness((-0.2, 0.2)),
        "gamma": ya.Gamma((0.8, 1.2)),
        "noise": ya.Noise(10),
        "salt and pepper": ya.SaltAndPepper(0.02),
    }
    pipeline, classes = ya.Pipeline([steps[name]]), np.zeros(len(boxes), int)
    return lambda: pipeline(ya.Sample(image, boxes, classes))
