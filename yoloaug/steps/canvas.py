"""Steps that choose a new canvas. A `size` is (width, height), or one number for a square."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from yoloaug import geometry
from yoloaug.checks import Size, check_choice, check_size
from yoloaug.geometry.algebra import Matrix, check_matrix
from yoloaug.scene import Scene
from yoloaug.steps.base import GeometricStep
from yoloaug.steps.parameters import Parameter
from yoloaug.trace import Values


class OntoCanvas(GeometricStep):
    """A geometric step whose canvas has a given size."""

    def __init__(self, size: int | Size, *, p: float = 1, **parameters: Parameter) -> None:
        super().__init__(p=p, **parameters)
        self.size = check_size(size, f"{type(self).__name__}'s size")

    def canvas(self, size: Size, **values: Any) -> Size:
        return self.size


class Crop(OntoCanvas):
    """Keep the window of `size` whose top left corner is (`x`, `y`). What is cut stays cut.

    Each offset may also be "center", or "random" for anywhere that the window fits. Drawn offsets are whole
    pixels, so the crop is not resampled. A window that reaches past the canvas is padded.
    """

    def __init__(
        self, size: int | Size, x: Parameter | str = 0, y: Parameter | str = 0, *, p: float = 1
    ) -> None:
        offsets = {"x": x, "y": y}
        self.placing = {
            name: check_choice(offset, f"Crop's {name}", ("center", "random"))
            for name, offset in offsets.items()
            if isinstance(offset, str)
        }
        vars(self).update(self.placing)
        super().__init__(
            size, p=p, **{name: (0, 0) if isinstance(o, str) else o for name, o in offsets.items()}
        )

    def draw(self, rng: np.random.Generator, size: Size) -> Values:
        values = super().draw(rng, size)
        for name, spare in (("x", size[0] - self.size[0]), ("y", size[1] - self.size[1])):
            if self.placing.get(name) == "random":
                values[name] = min(spare, 0) + int(rng.random() * (abs(spare) + 1))
            elif name in self.placing:
                values[name] = spare // 2
            elif not isinstance(self.parameters[name], float):
                values[name] = round(values[name])
        return values

    def matrix(self, size: Size, x: float, y: float) -> Matrix:
        return geometry.translation(-x, -y)

    def apply(self, scene: Scene, values: Values) -> None:
        super().apply(scene, values)
        scene.cut()


class Resize(OntoCanvas):
    """Stretch the picture over a canvas of `size`."""

    def __init__(self, size: int | Size, *, p: float = 1) -> None:
        super().__init__(size, p=p)

    def matrix(self, size: Size) -> Matrix:
        return geometry.resize(size, self.size)


class Letterbox(Resize):
    """Scale the picture, keeping its shape, to just fit a canvas of `size`. Centre it, and pad the rest."""

    def matrix(self, size: Size) -> Matrix:
        matrix = geometry.letterbox(size, self.size)
        # A picture that needs no scaling goes on whole pixels: half a pixel's shift would blur it for nothing.
        return np.floor(matrix) if matrix[0, 0] == 1 else matrix


class QuarterTurn(GeometricStep):
    """Turn picture and canvas anticlockwise by whole quarter turns. A range includes both its ends."""

    def __init__(self, turns: Parameter = 1, *, p: float = 1) -> None:
        super().__init__(turns=turns, p=p)
        if not callable(turns) and np.any(np.mod(turns, 1)):
            raise ValueError(f"QuarterTurn's turns is {turns!r}; it must be whole numbers")

    def draw(self, rng: np.random.Generator, size: Size) -> Values:
        if isinstance(turns := self.parameters["turns"], tuple):
            return {"turns": int(rng.integers(int(turns[0]), int(turns[1]), endpoint=True))}
        return {"turns": round(super().draw(rng, size)["turns"])}

    def matrix(self, size: Size, turns: float) -> Matrix:
        return geometry.quarter_turn(round(turns), size)

    def canvas(self, size: Size, **values: Any) -> Size:
        return (size[1], size[0]) if round(values["turns"]) % 2 else size


class Homography(GeometricStep):
    """Apply any 3 × 3 (or affine 2 × 3) matrix, onto a canvas of `size` (by default the same).

    M and −M are one map, but keep opposite sides of the horizon. This keeps the side at the canvas's centre.
    """

    def __init__(self, matrix: ArrayLike, size: int | Size | None = None, *, p: float = 1) -> None:
        super().__init__(p=p)
        self.homography = check_matrix(matrix)
        self.size = None if size is None else check_size(size, "Homography's size")

    def canvas(self, size: Size, **values: Any) -> Size:
        return self.size or size

    def matrix(self, size: Size) -> Matrix:
        width, height = self.canvas(size)
        a, b, c = np.linalg.inv(self.homography)[2]
        # With the horizon through the centre, keep what lies below it, or else to its right.
        front = a * width / 2 + b * height / 2 + c or b or a
        return self.homography if front > 0 else -self.homography

    def __repr__(self) -> str:
        return f"Homography({self.homography.tolist()}, size={self.size}, p={self.p})"
