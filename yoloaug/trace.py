"""The record that a pipeline leaves on each result."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from yoloaug.checks import Array, Size

Values = dict[str, Any]
REASONS = (
    "kept",
    "no area",
    "behind the horizon",
    "out of view",
    "mostly out of view",
    "hidden by a paste",
    "too small",
    "too thin",
)


class Dropped(NamedTuple):
    """A label that is not in the result: label `label` of image `source`, with its class and original box."""

    source: int
    label: int
    class_id: int
    box: tuple[float, ...]
    reason: str


class Source(NamedTuple):
    """An image that went into the result, and the matrix from its pixels to the result's."""

    path: Any
    size: Size
    matrix: Array


class Fates(NamedTuple):
    """The labels of one source, numbered from `first`, each with its index into REASONS."""

    source: int
    first: int
    classes: Array
    boxes: Array
    verdicts: Array


@dataclass(eq=False)
class Trace:
    """What a pipeline drew and did.

    Attributes:
        values: For each step, the values that it drew, or None if it was skipped. Plain JSON data.
        sources: The input sample first, then each mosaic tile, mixup partner and pasted object.
    """

    values: list[Values | None]
    sources: list[Source]
    _fates: list[Fates] = field(repr=False)

    @cached_property
    def kept(self) -> Array:
        """For each label of the result, a row (source, label) that says where it came from."""
        rows = [(f.source, f.first + n) for f in self._fates for n in np.flatnonzero(f.verdicts == 0)]
        return np.array(rows, np.int64).reshape(-1, 2)

    @cached_property
    def dropped(self) -> list[Dropped]:
        """Every other label, with its reason."""
        return [
            Dropped(source, first + n, classes.item(n), tuple(boxes[n].tolist()), REASONS[verdicts[n]])
            for source, first, classes, boxes, verdicts in self._fates
            for n in np.flatnonzero(verdicts).tolist()
        ]

    @property
    def matrix(self) -> Array:
        """The 3 × 3 matrix from the input sample to the result."""
        return self.sources[0].matrix

    def to_source(self, boxes: ArrayLike, source: int = 0) -> Array:
        """Map boxes on the result, such as a detector's, back to the input image.

        Each is the box around the mapped corners, clipped to that image; NaN if it misses the image.
        """
        from yoloaug.labels import map_boxes

        _, size, matrix = self.sources[source]
        return map_boxes(boxes, np.linalg.inv(matrix), size, "corners")
