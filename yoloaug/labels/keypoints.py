"""Keypoints under a warp."""

import numpy as np

from yoloaug.checks import Array, Size
from yoloaug.geometry.algebra import determinant, map_points
from yoloaug.layer import Layer


def carry_keypoints(layer: Layer, keypoints: Array, canvas: Size) -> Array:
    """Map keypoints. One that is cut away keeps its true position and gets visibility 0."""
    points, flags = keypoints[..., :2], keypoints[..., 2:]
    planes = layer.planes(canvas)
    shows = (points @ planes[:, :2].T + planes[:, 2] >= -1e-9 * abs(planes[:, :2]).sum(1)).all(
        -1, keepdims=True
    )
    mapped = map_points(layer.matrix, points)
    mapped[np.isnan(mapped) | ~keypoints.any(-1, keepdims=True)] = 0  # (0, 0, 0) marks "never labelled"
    result = np.concatenate((np.where(shows, mapped.clip(0, canvas), mapped), flags * shows), -1)
    # In front of the horizon, the sign of the determinant is the sign of every small area's image.
    if layer.sample.flip_index is not None and determinant(layer.matrix) < 0:
        return result.take(layer.sample.flip_index, 1)
    return result
