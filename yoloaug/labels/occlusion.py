"""What pasted objects hide."""

import numpy as np

from yoloaug.checks import Array
from yoloaug.labels.outlines import Outlines, mask_of, pixel_bounds


def overlap(boxes: Array, box: Array) -> Array:
    """The area that `box` shares with each of `boxes`."""
    sides = np.minimum(boxes[:, 2:], box[2:]) - np.maximum(boxes[:, :2], box[:2])
    area: Array = sides.clip(0).prod(1)
    return area


def uncovered_share(objects: Outlines, pastes: list[Outlines]) -> Array:
    """The share of each object's pixels that no paste covers."""
    share = np.ones(len(objects.boxes))
    paste_boxes = np.concatenate([paste.boxes for paste in pastes])
    for n, rings in enumerate(objects.rings()):
        if near := np.flatnonzero(overlap(paste_boxes, objects.boxes[n])).tolist():
            left, top, right, bottom = pixel_bounds(objects.boxes[n])
            patch = left, top, right - left, bottom - top
            if (own := mask_of(rings, *patch)).any():
                cover = mask_of([ring for i in near for ring in pastes[i].rings()[0]], *patch)
                share[n] = 1 - np.count_nonzero(own & cover) / np.count_nonzero(own)
    return share


def mark_covered(keypoints: Array, pastes: list[Outlines]) -> None:
    """Turn visible keypoints (2) that lie under a paste into covered ones (1)."""
    for paste in pastes:
        inside = (keypoints[..., :2] >= paste.boxes[0, :2]) & (keypoints[..., :2] <= paste.boxes[0, 2:])
        for n, k in np.argwhere(inside.all(-1) & (keypoints[..., 2] == 2)):
            if mask_of(paste.rings()[0], keypoints[n, k, 0] - 0.5, keypoints[n, k, 1] - 0.5, 1, 1).any():
                keypoints[n, k, 2] = 1
