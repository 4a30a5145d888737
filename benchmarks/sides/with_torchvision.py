from itertools import cycle

import torch
from torchvision import tv_tensors
from torchvision.transforms import InterpolationMode, v2
from torchvision.transforms.v2 import functional

torch.set_num_threads(1)
SMOOTH = {"interpolation": InterpolationMode.BILINEAR, "fill": 114}


def wrapped(image, boxes):
    boxes = tv_tensors.BoundingBoxes(boxes, format="XYXY", canvas_size=image.shape[:2], dtype=torch.float32)
    return tv_tensors.Image(torch.from_numpy(image).permute(2, 0, 1)), boxes


def letterbox(size):
    return [v2.Resize(None, max_size=size), v2.CenterCrop(size)]


def recipe(name, photos):
    if name == "perspective":
        warp = v2.RandomAffine(10, (0.1, 0.1), (0.5, 1.5), (-2, 2, -2, 2), **SMOOTH)
        steps = [
            *letterbox(640),
            warp,
            v2.RandomPerspective(0.15, 1, **SMOOTH),
            v2.ColorJitter(0.4, 0, 0.7, 0.015),
        ]
    elif name == "keras":
        warp = v2.RandomAffine(0, (0.2, 0.2), (0.25, 2), **SMOOTH)
        steps = [v2.Resize((416, 416)), warp, v2.ColorJitter(0.4, 0, 0.4, 0.1)]
    else:
        return None
    transform, order = v2.Compose([*steps, v2.RandomHorizontalFlip()]), cycle(photos)
    return lambda: transform(*wrapped(*next(order)[:2]))


def step(name, image, boxes):
    height, width = image.shape[:2]
    steps = {
        "flip": v2.RandomHorizontalFlip(1),
        "crop": v2.RandomCrop((height // 2, width // 2)),
        "letterbox": v2.Compose(letterbox(width * 3 // 4)),
        "shift": v2.RandomAffine(0, (0.1, 0.1), **SMOOTH),
        "scale": v2.RandomAffine(0, scale=(0.5, 1.5), **SMOOTH),
        "rotate": v2.RandomAffine(30, **SMOOTH),
        "shear": v2.RandomAffine(0, shear=(-10, 10, -10, 10), **SMOOTH),
        "perspective": v2.RandomPerspective(0.15, 1, **SMOOTH),
        "HSV": v2.ColorJitter(0.3, 0, 0.3, 0.1),
        "contrast": v2.ColorJitter(contrast=0.3),
        "brightness": v2.ColorJitter(brightness=0.2),
        "gamma": lambda picture, labels: (functional.adjust_gamma(picture, 1.1), labels),
        "noise": v2.GaussianNoise(sigma=10 / 255),
    }
    return (lambda: dense(steps[name](*wrapped(image, boxes))[0])) if name in steps else None


def dense(image):
    """A crop is only a view. Channels may come first or last in memory, whichever is cheaper."""
    return image if image.is_contiguous() else image.permute(1, 2, 0).contiguous()
