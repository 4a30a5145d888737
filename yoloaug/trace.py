"""The record that a pipeline leaves on each result."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from yoloaug.checks import Array, Size

Values = dict[str, Any]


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


@dataclass(slots=True)
class Trace:
    """What a pipeline drew and did.

    Attributes:
        values: For each step, the values that it drew, or None if it was skipped. Plain JSON data.
        sources: The input sample first, then each mosaic tile, mixup partner and pasted object.
        kept: For each label of the result, a row (source, label) that says where it came from.
        dropped: Every other label, with its reason.
    """

    values: list[Values | None]
    sources: list[Source]
    kept: Array
    dropped: list[Dropped]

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
