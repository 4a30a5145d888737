"""3 × 3 matrices that move points (x, y, 1), with x to the right, y down and angles in radians.

Each function is written once. Numbers give a NumPy array; any SymPy argument gives a SymPy matrix.
"""

from yoloaug.geometry.algebra import compose, map_points
from yoloaug.geometry.matrices import (
    about,
    flip_x,
    flip_y,
    letterbox,
    perspective,
    quarter_turn,
    reflection,
    resize,
    rotation,
    scaling,
    shear,
    to_opencv,
    translation,
)
from yoloaug.geometry.published import keras_yolo3_matrix, keras_yolo3_size, mosaic_tile, yolov5_matrix
from yoloaug.geometry.tilt import (
    lean,
    rotation_x,
    rotation_y,
    smallest_k,
    tilt,
    tilt_angle,
    tilt_depth,
)

__all__ = [
    "about",
    "compose",
    "flip_x",
    "flip_y",
    "keras_yolo3_matrix",
    "keras_yolo3_size",
    "lean",
    "letterbox",
    "map_points",
    "mosaic_tile",
    "perspective",
    "quarter_turn",
    "reflection",
    "resize",
    "rotation",
    "rotation_x",
    "rotation_y",
    "scaling",
    "shear",
    "smallest_k",
    "tilt",
    "tilt_angle",
    "tilt_depth",
    "to_opencv",
    "translation",
    "yolov5_matrix",
]
