"""The whole geometry of the two published functions, each as one matrix."""

from fractions import Fraction

from yoloaug.checks import Size
from yoloaug.geometry import matrices as m
from yoloaug.geometry.algebra import Matrix, Scalar, compose
from yoloaug.geometry.matrices import Sides


def keras_yolo3_size(canvas: Size, aspect: float, scale: float) -> Size:
    """The whole-pixel size of a picture with this width-to-height `aspect`, at `scale` times the canvas.

    >>> keras_yolo3_size((416, 416), aspect=2, scale=0.5)
    (208, 104)
    """
    if aspect < 1:
        height = int(scale * canvas[1])
        width = int(height * aspect)
    else:
        width = int(scale * canvas[0])
        height = int(width / aspect)
    return max(width, 1), max(height, 1)


def keras_yolo3_matrix(
    size: Sides, resized: Sides, canvas: Sides, dx: Scalar, dy: Scalar, flip: bool
) -> Matrix:
    """Resize from `size` to `resized`, paste at (dx, dy), and mirror the canvas if `flip`."""
    mirror = [m.flip_x(canvas[0])] if flip else []
    return compose(*mirror, m.translation(dx, dy), m.resize(size, resized))


def yolov5_matrix(
    size: Sides,
    canvas: Sides,
    *,
    px: Scalar = 0,
    py: Scalar = 0,
    angle: Scalar = 0,
    scale: Scalar = 1,
    shear_x: Scalar = 0,
    shear_y: Scalar = 0,
    tx: Scalar = Fraction(1, 2),
    ty: Scalar = Fraction(1, 2),
) -> Matrix:
    """T · S · R · P · C. The picture's centre lands at the fractions (tx, ty) of the canvas."""
    return compose(
        m.translation(tx * canvas[0], ty * canvas[1]),
        m.shear(shear_x, shear_y),
        m.rotation(angle),
        m.scaling(scale),
        m.perspective(px, py),
        m.translation(-size[0] / 2, -size[1] / 2),
    )


def mosaic_tile(size: Sides, resized: Sides, x: Scalar, y: Scalar, quadrant: int) -> Matrix:
    """Resize a tile and put a corner of it on (x, y). Quadrants 0 to 3 are in reading order."""
    left = x if quadrant % 2 else x - resized[0]
    top = y if quadrant // 2 else y - resized[1]
    return compose(m.translation(left, top), m.resize(size, resized))
