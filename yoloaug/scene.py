"""The state of a pipeline between its steps: layers that wait to be painted, and labels that wait to be cut."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from yoloaug.checks import Array, Size
from yoloaug.geometry.windows import window
from yoloaug.layer import Layer
from yoloaug.pixels.formats import Format
from yoloaug.sample import Sample

_IDENTITY, _NO_CUTS = np.eye(3), np.empty((0, 3))


@dataclass(slots=True)
class Run:
    """What one call of a pipeline shares with every step. `rng` is None in a replay."""

    rng: np.random.Generator | None
    pool: Sequence[Sample] | None
    fill: tuple[float, ...]
    interpolation: str


class Scene:
    """A canvas with layers on it. Geometry only changes their matrices; pixels move when someone asks for them.

    Attributes:
        labelled: The layers that carry labels, the input sample's first.
        pictures: The layers that carry pixels. These are the same layers until the first painting.
        painted: Whether the one picture is the canvas. If not, `pixels` makes a new array.
    """

    def __init__(self, sample: Sample, run: Run) -> None:
        self.sample, self.run, self.size = sample, run, sample.size
        self.pictures = [Layer(sample, _IDENTITY.copy(), _NO_CUTS)]
        self.labelled = self.pictures.copy()
        self.painted = True

    @property
    def untouched(self) -> bool:
        """Whether the canvas is still the input's own array."""
        return self.painted and self.pictures[0].sample is self.sample

    def move(self, matrix: Array, size: Size) -> None:
        """Send everything through `matrix`, onto a canvas of `size`. Nothing is cut."""
        for layer in {*self.labelled, *self.pictures}:
            layer.matrix = matrix.dot(layer.matrix)
        self.size, self.painted = size, False

    def cut(self, box: tuple[float, float, float, float] | None = None) -> None:
        """Remove for good whatever lies outside `box`, or outside the canvas."""
        planes = window(*(box or (0, 0, *self.size)))
        for layer in {*self.labelled, *self.pictures}:
            layer.cuts = layer.cuts_with(planes)

    def add(self, pictures: list[Layer], labelled: list[Layer]) -> None:
        """Lay more layers on top."""
        self.pictures += pictures
        self.labelled += labelled
        self.painted = False

    def pixels(self) -> Array:
        """The canvas as it stands. It may be the input's own array: do not change it."""
        if self.painted:
            return self.pictures[0].sample.image
        from yoloaug.pixels.paint import paint

        return paint(
            self.pictures,
            self.size,
            Format.of(self.pictures[0].sample),
            self.run.fill,
            self.run.interpolation,
        )

    def set_pixels(self, image: Array) -> None:
        """Replace all pictures by `image`. What lay off the canvas is gone, and so are its labels."""
        self.pictures = []
        self.cut()
        self.pictures = [Layer(self.sample.with_result(image), _IDENTITY, _NO_CUTS)]
        self.painted = True
