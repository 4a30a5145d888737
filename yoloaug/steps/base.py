"""What a step is, and how a list of steps runs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from inspect import signature
from typing import Any, ClassVar

import numpy as np

from yoloaug.checks import Array, Size, check_image, check_number, check_size
from yoloaug.geometry.algebra import Matrix, check_matrix
from yoloaug.scene import Scene
from yoloaug.steps.parameters import Parameter, check_parameter, uniform
from yoloaug.trace import Values

ANY = (-np.inf, np.inf)


class Step(ABC):
    """One thing that a pipeline does, with probability `p`. Each keyword is a parameter to draw.

    Attributes:
        limits: The least and greatest allowed value, for the parameters that have them.
        also_draws: The names of values that the step draws besides its parameters.
    """

    limits: ClassVar[dict[str, tuple[float, float]]] = {}
    also_draws: ClassVar[tuple[str, ...]] = ()

    def __init__(self, *, p: float = 1, **parameters: Parameter) -> None:
        self.p = check_number(p, f"{type(self).__name__}'s p", 0, 1)
        self.parameters = {name: self._checked(check_parameter, name, v) for name, v in parameters.items()}

    def draw(self, rng: np.random.Generator, size: Size) -> Values:
        """Draw a value for each parameter. `size` is the canvas that the step starts from."""
        values = {}
        for name, parameter in self.parameters.items():
            if isinstance(parameter, tuple):
                values[name] = uniform(rng, *parameter)
            else:
                values[name] = (
                    self._checked(check_number, name, parameter(rng)) if callable(parameter) else parameter
                )
        return values

    def complete(self, given: Values) -> Values:
        """Check the values of a replay. Those of fixed parameters may be left out."""
        names = [*self.parameters, *self.also_draws]
        fixed = {name: value for name, value in self.parameters.items() if isinstance(value, float)}
        if not isinstance(given, dict) or {*fixed, *given} != {*names}:
            raise ValueError(f"the values for {self!r} are {given!r}; they must be None or a dict of {names}")
        values = fixed | given
        return values | {name: self._checked(check_number, name, values[name]) for name in self.parameters}

    @abstractmethod
    def apply(self, scene: Scene, values: Values) -> None:
        """Change the scene. A step that holds other steps, or picks partners, adds what it draws to `values`."""

    def _checked(self, check: Callable[..., Any], name: str, value: Any) -> Any:
        return check(value, f"{type(self).__name__}'s {name}", *self.limits.get(name, ANY))

    def __repr__(self) -> str:
        known = vars(self) | self.parameters
        names = dict.fromkeys([*signature(type(self)).parameters, *self.parameters])
        shown = {name: known[name] for name in names if name in known and (name != "p" or self.p != 1)}
        texts = (f"{k}={v.tolist() if isinstance(v, np.ndarray) else v!r}" for k, v in shown.items())
        return f"{type(self).__name__}({', '.join(texts)})"


class GeometricStep(Step):
    """A step that gives a matrix. Define `matrix(self, size, **values)`, and `canvas` if the size changes.

    >>> import yoloaug as ya
    >>> class Squash(ya.GeometricStep):
    ...     def matrix(self, size, factor):
    ...         return ya.geometry.scaling(1, factor)
    >>> sample = ya.Sample(np.zeros((100, 100), np.uint8), [[10, 20, 50, 80]])
    >>> ya.Pipeline([Squash(factor=0.5)])(sample).boxes
    array([[10., 10., 50., 40.]])
    """

    @abstractmethod
    def matrix(self, size: Size, *args: Any, **kwargs: Any) -> Matrix:
        """The 3 × 3 matrix from a canvas of `size` to the next, given the drawn values as keywords."""

    def canvas(self, size: Size, **values: Any) -> Size:
        """The size of the next canvas."""
        return size

    def apply(self, scene: Scene, values: Values) -> None:
        size = self.canvas(scene.size, **values)
        matrix = self.matrix(scene.size, **values)
        try:
            scene.move(check_matrix(matrix), size if size is scene.size else check_size(size, "the canvas"))
        except ValueError as error:
            raise ValueError(f"{type(self).__name__} with {values}: {error}") from None


class PixelStep(Step):
    """A step that changes pixels where they are. Define `pixels(self, image, **values)`.

    >>> import yoloaug as ya
    >>> class Posterise(ya.PixelStep):
    ...     def pixels(self, image, step):
    ...         return image // int(step) * int(step)
    >>> ya.Pipeline([Posterise(step=64)])(ya.Sample(np.full((1, 2), 200, np.uint8))).image
    array([[192, 192]], dtype=uint8)
    """

    needs_copy: ClassVar[bool] = True  # if False, pixels that belong to someone else come read-only

    @abstractmethod
    def pixels(self, image: Array, *args: Any, **kwargs: Any) -> Array:
        """Return the new pixels, of the same height and width, given the drawn values as keywords."""

    def apply(self, scene: Scene, values: Values) -> None:
        # Working on the fresh canvas matters: malloc gives two of them back to the system after each call,
        # and mapping them again costs as much as the warp.
        is_fresh, before = not scene.painted, scene.pixels()
        if not is_fresh:
            before = before.copy() if self.needs_copy else before.view()
            before.flags.writeable = self.needs_copy
        after = self.pixels(before, **values)
        if getattr(after, "shape", None) != before.shape or after.dtype != before.dtype:
            after = check_image(after, f"the result of {self!r}")
            if after.shape[:2] != before.shape[:2]:
                raise ValueError(
                    f"{self!r} turned shape {before.shape} into {after.shape}; the size must stay"
                )
        scene.set_pixels(after)


def check_steps(steps: Iterable[Step]) -> list[Step]:
    """Return `steps` as a list, if each is a step."""
    checked = list(steps) if isinstance(steps, Iterable) else None
    if checked is None or not all(isinstance(step, Step) for step in checked):
        raise TypeError(f"steps is {steps!r}; it must be a list of steps, such as [ya.Flip(), ya.Rotate(10)]")
    return checked


def run_steps(steps: list[Step], scene: Scene, given: Sequence[Values | None] | None) -> list[Values | None]:
    """Apply each step, with drawn values or in a replay the `given` ones, and return the values."""
    rng = scene.run.rng
    if rng is None and (not isinstance(given, list | tuple) or len(given) != len(steps)):
        raise ValueError(
            f"values is {given!r}; it must be a list with an entry for each of {len(steps)} steps"
        )
    record = []
    for n, step in enumerate(steps):
        if rng is not None:
            values = step.draw(rng, scene.size) if step.p == 1 or rng.random() < step.p else None
        else:
            values = None if given is None or (entry := given[n]) is None else step.complete(entry)
        if values is not None:
            step.apply(scene, values)
        record.append(values)
    return record
