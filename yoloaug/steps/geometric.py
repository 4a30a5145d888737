"""Steps that move the picture on a canvas of the same size. Angles are in degrees."""

from math import inf, radians
from typing import ClassVar

from yoloaug import geometry
from yoloaug.checks import Size, check_choice, check_number
from yoloaug.geometry.algebra import Matrix
from yoloaug.steps.base import GeometricStep
from yoloaug.steps.parameters import Parameter, Ratio

POSITIVE = (1e-6, inf)


def centred(matrix: Matrix, size: Size) -> Matrix:
    return geometry.about(matrix, size[0] / 2, size[1] / 2)


class Shift(GeometricStep):
    """Move right by `x` and down by `y` pixels."""

    def __init__(self, x: Parameter = 0, y: Parameter = 0, *, p: float = 1) -> None:
        super().__init__(x=x, y=y, p=p)

    def matrix(self, size: Size, x: float, y: float) -> Matrix:
        return geometry.translation(x, y)


class Flip(GeometricStep):
    """Mirror: "horizontal" swaps left and right, and "vertical" swaps top and bottom."""

    def __init__(self, direction: str = "horizontal", *, p: float = 1) -> None:
        super().__init__(p=p)
        self.direction = check_choice(direction, "Flip's direction", ("horizontal", "vertical"))

    def matrix(self, size: Size) -> Matrix:
        return geometry.flip_x(size[0]) if self.direction == "horizontal" else geometry.flip_y(size[1])


class Scale(GeometricStep):
    """Zoom about the centre: widths grow by `factor` × `x`, and heights by `factor` × `y`."""

    limits: ClassVar = {"factor": POSITIVE, "x": POSITIVE, "y": POSITIVE}

    def __init__(self, factor: Parameter = 1, *, x: Parameter = 1, y: Parameter = 1, p: float = 1) -> None:
        super().__init__(factor=factor, x=x, y=y, p=p)

    def matrix(self, size: Size, factor: float, x: float, y: float) -> Matrix:
        return centred(geometry.scaling(factor * x, factor * y), size)


class Aspect(GeometricStep):
    """Multiply every width-to-height ratio by `ratio`, about the centre, and keep every area."""

    limits: ClassVar = {"ratio": POSITIVE}

    def __init__(self, ratio: Parameter = Ratio(0.3), *, p: float = 1) -> None:
        super().__init__(ratio=ratio, p=p)

    def matrix(self, size: Size, ratio: float) -> Matrix:
        return centred(geometry.scaling(ratio**0.5, ratio**-0.5), size)


class Rotate(GeometricStep):
    """Turn anticlockwise about the centre."""

    def __init__(self, degrees: Parameter, *, p: float = 1) -> None:
        super().__init__(degrees=degrees, p=p)

    def matrix(self, size: Size, degrees: float) -> Matrix:
        return centred(geometry.rotation(radians(degrees)), size)


class Reflect(GeometricStep):
    """Mirror in the line through the centre that lies `degrees` anticlockwise from the horizontal."""

    def __init__(self, degrees: Parameter, *, p: float = 1) -> None:
        super().__init__(degrees=degrees, p=p)

    def matrix(self, size: Size, degrees: float) -> Matrix:
        return centred(geometry.reflection(radians(degrees)), size)


class Shear(GeometricStep):
    """About the centre, slide each row right by tan(`x`) times its y, and each column down by tan(`y`) times its x."""

    limits: ClassVar = {"x": (-89, 89), "y": (-89, 89)}

    def __init__(self, x: Parameter = 0, y: Parameter = 0, *, p: float = 1) -> None:
        super().__init__(x=x, y=y, p=p)

    def matrix(self, size: Size, x: float, y: float) -> Matrix:
        return centred(geometry.shear(radians(x), radians(y)), size)


class Perspective(GeometricStep):
    """About the centre, apply the bottom row (`x`, `y`, 1). Positive values shrink the right and the bottom."""

    def __init__(self, x: Parameter = 0, y: Parameter = 0, *, p: float = 1) -> None:
        super().__init__(x=x, y=y, p=p)

    def matrix(self, size: Size, x: float, y: float) -> Matrix:
        return centred(geometry.perspective(x, y), size)


class Tilt(GeometricStep):
    """Keep a hinge still, and bring the bottom edge (axis "x") or right edge ("y") to `k` times its distance.

    Args:
        hinge: "center", or the opposite edge: "top" for axis "x" and "left" for axis "y".
        focal: The distance from the eye to the screen, in pixels.
    """

    limits: ClassVar = {"k": POSITIVE}

    def __init__(
        self, k: Parameter, axis: str = "x", hinge: str = "center", *, focal: float = 1, p: float = 1
    ) -> None:
        super().__init__(k=k, p=p)
        self.axis = check_choice(axis, "Tilt's axis", ("x", "y"))
        self.hinge = check_choice(
            hinge, f"the hinge for axis {axis!r}", ("center", "top" if axis == "x" else "left")
        )
        self.focal = check_number(focal, "Tilt's focal", *POSITIVE)

    def matrix(self, size: Size, k: float) -> Matrix:
        x, y = 0 if self.hinge == "left" else size[0] / 2, 0 if self.hinge == "top" else size[1] / 2
        h = size[1] - y if self.axis == "x" else size[0] - x
        return geometry.about(geometry.tilt(h, k, self.focal, self.axis), x, y)
