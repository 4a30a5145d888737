"""One image on its way to the canvas."""

from dataclasses import dataclass

import numpy as np

from yoloaug.checks import Array, Size
from yoloaug.geometry.windows import window
from yoloaug.sample import Sample


@dataclass(slots=True, eq=False)
class Layer:
    """A sample, untouched, with everything that the steps so far would do to it.

    Attributes:
        matrix: From the sample's pixels to the canvas.
        cuts: Half-planes, in the sample's own coordinates, outside which it has been cut away.
        first_label: For a pasted object, its index in the sample that it was taken from.
        stencil: For pasted pixels, the layer whose outline they fill.
        pastes: The objects that were pasted over this layer.
    """

    sample: Sample
    matrix: Array
    cuts: Array
    first_label: int = 0
    stencil: "Layer | None" = None
    pastes: tuple["Layer", ...] = ()

    def planes(self, canvas: Size) -> Array:
        """The half-planes, in the sample's coordinates, of what shows on the canvas."""
        return self.cuts_with(window(0, 0, *canvas))

    def cuts_with(self, planes: Array) -> Array:
        """This layer's cuts, and after them some half-planes given on the canvas."""
        added: Array = planes.dot(self.matrix)
        return np.concatenate((self.cuts, added)) if len(self.cuts) else added
