"""The elementary matrices. Each acts about the origin unless it takes a size or a centre."""

import math

from yoloaug.geometry.algebra import Matrix, Scalar, compose, maths, matrix

Sides = tuple[Scalar, Scalar]  # width, height


def translation(x: Scalar, y: Scalar) -> Matrix:
    """Shift right by x and down by y."""
    return matrix((1, 0, x), (0, 1, y))


def scaling(x: Scalar, y: Scalar | None = None) -> Matrix:
    """Multiply widths by x, and heights by y (by x, if y is left out)."""
    return matrix((x, 0, 0), (0, x if y is None else y, 0))


def rotation(angle: Scalar) -> Matrix:
    """Turn anticlockwise on screen."""
    m = maths(angle)
    cos, sin = m.cos(angle), m.sin(angle)
    return matrix((cos, sin, 0), (-sin, cos, 0))


def reflection(angle: Scalar) -> Matrix:
    """Mirror in the line through the origin that lies `angle` anticlockwise from the x axis."""
    m = maths(angle)
    cos, sin = m.cos(2 * angle), m.sin(2 * angle)
    return matrix((cos, -sin, 0), (-sin, -cos, 0))


def shear(x: Scalar, y: Scalar) -> Matrix:
    """Lean vertical lines by the angle x, and horizontal lines by the angle y."""
    m = maths(x, y)
    return matrix((1, m.tan(x), 0), (m.tan(y), 1, 0))


def perspective(x: Scalar, y: Scalar) -> Matrix:
    """Divide each point (X, Y) by w = x·X + y·Y + 1."""
    return matrix((1, 0, 0), (0, 1, 0), (x, y, 1))


def flip_x(width: Scalar) -> Matrix:
    """Swap left and right: x → width − x."""
    return matrix((-1, 0, width), (0, 1, 0))


def flip_y(height: Scalar) -> Matrix:
    """Swap top and bottom: y → height − y."""
    return matrix((1, 0, 0), (0, -1, height))


def quarter_turn(turns: int, size: Sides) -> Matrix:
    """Turn a picture anticlockwise by whole quarter turns, onto a canvas that fits it exactly."""
    width, height = size
    rows = [
        ((1, 0, 0), (0, 1, 0)),
        ((0, 1, 0), (-1, 0, width)),
        ((-1, 0, width), (0, -1, height)),
        ((0, -1, height), (1, 0, 0)),
    ]
    return matrix(*rows[turns % 4])


def about(transform: Matrix, x: Scalar, y: Scalar) -> Matrix:
    """Make `transform` act about the point (x, y): shift it to the origin, transform, and shift back."""
    return compose(translation(x, y), transform, translation(-x, -y))


def resize(size: Sides, canvas: Sides) -> Matrix:
    """Stretch a picture of `size` over the whole canvas."""
    if (m := maths(*size, *canvas)) is not math:
        size = m.sympify(size)
    return scaling(canvas[0] / size[0], canvas[1] / size[1])


def letterbox(size: Sides, canvas: Sides) -> Matrix:
    """Scale a picture, keeping its shape, until it just fits the canvas, and centre it.

    >>> letterbox((640, 480), (320, 320))[:2]
    array([[ 0.5,  0. ,  0. ],
           [ 0. ,  0.5, 40. ]])
    """
    smaller = min
    if (m := maths(*size, *canvas)) is not math:
        size, smaller = m.sympify(size), m.Min
    scale = smaller(canvas[0] / size[0], canvas[1] / size[1])
    return matrix(
        (scale, 0, (canvas[0] - scale * size[0]) / 2), (0, scale, (canvas[1] - scale * size[1]) / 2)
    )


def to_opencv(transform: Matrix) -> Matrix:
    """Rewrite a matrix for OpenCV, which puts the centre of the first pixel at 0 and not at ½.

    >>> to_opencv(scaling(10))[0]
    array([10. ,  0. ,  4.5])
    """
    return compose(_HALF_BACK, transform, _HALF_FORWARD)


_HALF_BACK, _HALF_FORWARD = translation(-1 / 2, -1 / 2), translation(1 / 2, 1 / 2)
