"""keras-yolo3's steps on the libraries that it used: Pillow for geometry, and matplotlib for HSV."""

from itertools import cycle

import numpy as np
from matplotlib.colors import hsv_to_rgb, rgb_to_hsv
from PIL import Image, ImageOps

SIDE = 416
rng = np.random.default_rng()


def augment(pixels, boxes):
    aspect, scale = np.divide(*rng.uniform(0.7, 1.3, 2)), rng.uniform(0.25, 2)
    size = (scale * SIDE * np.array([min(aspect, 1), min(1 / aspect, 1)])).astype(int)
    corner = (rng.random(2) * (SIDE - size)).astype(int)
    canvas = Image.new("RGB", (SIDE, SIDE), (128,) * 3)
    canvas.paste(Image.fromarray(pixels).resize(size.tolist(), Image.Resampling.BICUBIC), corner.tolist())
    points = boxes.reshape(-1, 2, 2) * size / pixels.shape[1::-1] + corner
    if rng.random() < 0.5:
        canvas, points[..., 0] = ImageOps.mirror(canvas), SIDE - points[:, ::-1, 0]
    hsv = rgb_to_hsv(np.asarray(canvas) / 255)
    hsv[..., 0] = (hsv[..., 0] + rng.uniform(-0.1, 0.1)) % 1
    hsv[..., 1:] *= rng.uniform(1, 1.5, 2) ** rng.choice([-1, 1], 2)
    points = points.clip(0, SIDE)
    return hsv_to_rgb(hsv.clip(0, 1)), points[(points[:, 1] - points[:, 0] > 1).all(1)]


def recipe(name, photos):
    order = cycle(photos)
    return (lambda: augment(*next(order)[:2])) if name == "keras" else None
