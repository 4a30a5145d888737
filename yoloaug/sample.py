"""An image with its labels."""

from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from yoloaug.checks import Array, Size, check_image
from yoloaug.trace import Trace


class LazyImage(Protocol):
    """Pixels that stay in their file until they are needed."""

    @property
    def size(self) -> Size:
        """Upright (width, height), known without decoding."""

    @property
    def is_jpeg(self) -> bool:
        """Whether this is an 8-bit JPEG, which can be decoded at a fraction of its size."""

    def read(self, reduction: int = 1) -> tuple[Array, Array]:
        """Decode as upright RGB, `reduction` (1, 2, 4 or 8) times smaller.

        Also return the 3 × 3 matrix from the decoded pixels to the full-size upright image.
        """


class Sample:
    """An image and its n labelled objects. x runs right and y down; the image is the box (0, 0, w, h).

    Args:
        image: (h, w), (h, w, 3) RGB or (h, w, 4) RGBA; uint8, uint16, or float32 from 0 to 1.
        boxes: (n, 4) rows of x1, y1, x2, y2 in pixels. If left out, they enclose `polygons` or `oriented`.
        classes: (n,) class ids, all 0 if left out.
        polygons: For each object a list of (m, 2) rings, one for each part; empty if it has only a box.
        oriented: (n, 4, 2) corners of oriented boxes, in order around each.
        keypoints: (n, k, 3) rows of x, y and visibility (0 absent, 1 covered, 2 visible).
        flip_index: For each keypoint, the one that it becomes in a mirror.
        names: The name of each class id.
        path: Where the image came from.
        split: "train", "val" or the like. Mixing steps stay within one split.
        visibility: (n,) share of each object that earlier pipelines left in view, 1 if left out.

    >>> sample = Sample(np.zeros((480, 640, 3), np.uint8), [[10, 20, 110, 220]], [0])
    >>> sample
    Sample(640 × 480, 1 label)
    """

    def __init__(
        self,
        image: Array | LazyImage,
        boxes: ArrayLike | None = None,
        classes: ArrayLike | None = None,
        *,
        polygons: Sequence[Sequence[ArrayLike]] | None = None,
        oriented: ArrayLike | None = None,
        keypoints: ArrayLike | None = None,
        flip_index: Sequence[int] | None = None,
        names: Sequence[str] | None = None,
        path: str | PathLike[str] | None = None,
        split: str | None = None,
        visibility: ArrayLike | None = None,
    ) -> None:
        self.file: LazyImage | None = image if hasattr(image, "is_jpeg") else None  # type: ignore[assignment]
        self._image = None if self.file else check_image(image)
        self.polygons = None if polygons is None else _polygons(list(polygons))
        self.oriented = None if oriented is None else _numbers(oriented, "oriented", (4, 2))
        self.keypoints = None if keypoints is None else _numbers(keypoints, "keypoints", (None, 3))
        self.boxes = check_boxes(self._enclosing_boxes() if boxes is None else boxes)
        count = len(self.boxes)
        self.names = None if names is None else _names(names)
        self.classes = np.zeros(count, np.int64) if classes is None else _classes(classes, self.names)
        self.visibility = np.ones(count) if visibility is None else _numbers(visibility, "visibility", ())
        for name in ("classes", "polygons", "oriented", "keypoints", "visibility"):
            if (labels := getattr(self, name)) is not None and len(labels) != count:
                raise ValueError(f"there are {count} boxes but {len(labels)} {name}; give one for each box")
        self.flip_index = None if flip_index is None else _flip_index(flip_index, self.keypoints)
        self.path, self.split = path, split
        self.trace: Trace = None  # type: ignore[assignment]  # set on a pipeline's results

    @property
    def image(self) -> Array:
        """The pixels. Those of a file are decoded on first use, and are read-only."""
        if self._image is None:
            assert self.file is not None
            self._image = self.file.read()[0]
            self._image.flags.writeable = False
        return self._image

    @property
    def size(self) -> Size:
        """(width, height), without decoding."""
        return self.file.size if self.file else self.image.shape[1::-1]

    def replace(self, **changes: Any) -> "Sample":
        """Return a sample with some arguments changed: `replace(polygons=None)` keeps only the boxes."""
        arguments = {k: v for k, v in vars(self).items() if k not in ("file", "_image", "trace")}
        return Sample(**{"image": self.file or self.image, **arguments, **changes})

    def with_result(self, image: Array, **results: Any) -> "Sample":
        """Like `replace`, but with no checks or copies. It is for pipelines, whose results need none."""
        result = object.__new__(Sample)
        result.__dict__ = {**vars(self), "file": None, "_image": image, **results}
        return result

    def _enclosing_boxes(self) -> list[list[float]]:
        outlines: Any = self.polygons or ([] if self.oriented is None else self.oriented[:, None])
        if not all(len(rings) for rings in outlines):
            raise ValueError("some objects have no polygon, so boxes must be given")
        return [[*points.min(0), *points.max(0)] for points in map(np.concatenate, outlines)]

    def __repr__(self) -> str:
        count = len(self.boxes)
        return f"Sample({self.size[0]} × {self.size[1]}, {count} label{'s' * (count != 1)})"

    def _repr_jpeg_(self) -> bytes:
        from yoloaug.plot import to_jpeg

        return to_jpeg(self)


def check_boxes(boxes: ArrayLike) -> Array:
    """Return `boxes` as (n, 4) floats, if they are finite and not inverted."""
    array = _numbers(boxes, "boxes", (4,))
    if np.count_nonzero(inverted := array[:, 2:] < array[:, :2]):
        row = inverted.any(1).argmax()
        raise ValueError(
            f"boxes[{row}] is {array[row].tolist()}; a box is x1, y1, x2, y2 with x1 ≤ x2 and y1 ≤ y2"
        )
    return array


def _numbers(values: ArrayLike, name: str, row_shape: tuple[int | None, ...]) -> Array:
    """Copy `values` into finite floats of shape (n, *row_shape), where None stands for any length."""
    try:
        array = np.array(values, np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numbers of shape {_shape(row_shape)}: {error}") from None
    if array.shape == (0,):
        return array.reshape(0, *(length or 0 for length in row_shape))
    got = array.shape[1:]
    if not array.ndim or (got != row_shape and (None, *got[1:]) != row_shape):
        raise ValueError(f"{name} has shape {array.shape}; it must be {_shape(row_shape)}")
    if np.count_nonzero(finite := np.isfinite(array)) < array.size:
        row = np.argwhere(~finite)[0, 0]
        raise ValueError(f"{name}[{row}] is {array[row].tolist()}; every number must be finite")
    return array


def _shape(row_shape: tuple[int | None, ...]) -> str:
    return str(("n", *row_shape)).replace("'", "").replace("None", "k")


def _polygons(polygons: Sequence[Sequence[ArrayLike]]) -> list[list[Array]]:
    with suppress(TypeError, ValueError):  # check all rings at once, and one by one only to name a fault
        copies = [[np.array(ring, np.float64, order="C") for ring in rings] for rings in polygons]
        rings = [ring for rings in copies for ring in rings]
        _numbers(np.concatenate(rings), "polygons", (2,))
        if min(map(len, rings)) >= 3:
            return copies
    return [_rings(rings, index) for index, rings in enumerate(polygons)]


def _rings(rings: Sequence[ArrayLike], index: int) -> list[Array]:
    name = f"a ring of polygons[{index}] (each object has a list of rings)"
    checked = [_numbers(ring, name, (2,)) for ring in rings]
    for ring in checked:
        if len(ring) < 3:
            raise ValueError(f"a ring of polygons[{index}] has {len(ring)} points; it needs at least 3")
    return checked


def _names(names: Sequence[str]) -> tuple[str, ...]:
    if isinstance(names, str | dict):
        raise ValueError(f"names is {names!r}; it must be a list with one name for each class id")
    return tuple(names)


def _classes(classes: ArrayLike, names: tuple[str, ...] | None) -> Array:
    limit = 2**31 if names is None else len(names)
    if isinstance(classes, np.ndarray) and classes.dtype.kind in "iu" and classes.ndim == 1:
        ids = classes.astype(np.int64)
        wrong = ids.view(np.uint64) >= limit  # as unsigned, a negative id is huge
    else:
        ids = _numbers(classes, "classes", ())
        wrong = (ids < 0) | (ids >= limit) | (ids % 1 != 0)
    if np.count_nonzero(wrong):
        row = wrong.argmax()
        raise ValueError(f"classes[{row}] is {ids[row]:g}; it must be a whole number from 0 to {limit - 1}")
    return ids.astype(np.int64, copy=False)


def _flip_index(flip_index: Sequence[int], keypoints: Array | None) -> tuple[int, ...]:
    index = tuple(int(i) for i in flip_index)
    count = len(index) if keypoints is None or not len(keypoints) else keypoints.shape[1]
    if sorted(index) != list(range(count)) or any(index[j] != i for i, j in enumerate(index)):
        raise ValueError(f"flip_index is {list(index)}; it must swap pairs among keypoints 0 to {count - 1}")
    return index
