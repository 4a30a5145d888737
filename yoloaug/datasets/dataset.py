"""A lazy sequence of samples."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, overload

import numpy as np

from yoloaug.checks import Array, Size
from yoloaug.datasets.images import ImageError, ImageFile
from yoloaug.datasets.parallel import in_chunks
from yoloaug.datasets.splits import split_order, standard_name
from yoloaug.datasets.summary import DatasetError, Summary
from yoloaug.sample import Sample


class Entry(NamedTuple):
    """One image. Its objects are rows `start` to `stop` of the dataset's `Objects`."""

    file: ImageFile
    splits: tuple[str, ...]  # its own, then any others that list it too
    size: Size | None  # as its labels state it; None if they are fractions of the image
    start: int
    stop: int
    extras: dict[str, Any] | None  # what only an unchanged copy can keep, such as crowd regions
    digest: bytes = b""  # of the file, once it has been checked


class Objects(NamedTuple):
    """Every object of a dataset in a few flat arrays, which are cheap to keep and to send to a worker."""

    classes: Array
    boxes: Array
    oriented: Array | None
    keypoints: Array | None
    points: Array | None  # of all polygons
    first_point: Array  # of each ring, and one past the last
    first_ring: Array  # of each object, and one past the last


@dataclass(frozen=True, eq=False, repr=False)
class Dataset(Sequence[Sample]):
    """What `load` returns. `dataset[i]` is a new Sample, whose pixels are still in their file.

    Attributes:
        names: The name of each class id.
        summary: What was skipped or repaired. `summary.details()` gives files and lines.
    """

    entries: list[Entry]
    objects: Objects
    names: tuple[str, ...]
    flip_index: tuple[int, ...] | None
    keypoint_names: tuple[str, ...] | None
    summary: Summary

    @property
    def splits(self) -> dict[str, int]:
        """The number of images in each split. An image that two splits list counts in both."""
        counts = Counter(split for entry in self.entries for split in entry.splits)
        return {split: counts[split] for split in sorted(counts, key=split_order)}

    @property
    def folders(self) -> set[Path]:
        """The folders that hold the images."""
        return set(map(Path, {entry.file.path.rpartition(os.sep)[0] for entry in self.entries}))

    def select(self, split: str) -> "Dataset":
        """Return the images of one split."""
        name = standard_name(split)
        entries = [entry._replace(splits=(name,)) for entry in self.entries if name in entry.splits]
        if not entries:
            known = ", ".join(map(repr, self.splits))
            raise DatasetError(f"split is {split!r}; this dataset has {known}: choose with split=")
        return replace(self, entries=entries)

    def checked(self, jobs: int = 1, progress: bool = False) -> "Dataset":
        """Decode every image once, and return the dataset without those that fail. Its summary names them."""
        entries, summary = [], Summary(self.summary)
        results = in_chunks(_check, self.entries, (), jobs, "checking" if progress else None)
        for result, entry in zip(results, self.entries, strict=True):
            if isinstance(result, bytes):
                entries.append(entry._replace(digest=result))
            else:
                summary.add("skipped: unreadable image", result)
        return replace(self, entries=entries, summary=summary)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Sample]:
        return map(self._sample, self.entries)

    @overload
    def __getitem__(self, index: int) -> Sample: ...
    @overload
    def __getitem__(self, index: slice) -> "Dataset": ...
    def __getitem__(self, index: int | slice) -> "Sample | Dataset":
        if isinstance(index, slice):
            return replace(self, entries=self.entries[index])
        return self._sample(self.entries[index])

    def _sample(self, entry: Entry) -> Sample:
        size = _size(entry)
        width, height = (1, 1) if entry.size else size
        objects, rows = self.objects, slice(entry.start, entry.stop)
        polygons = None
        if objects.points is not None:
            first_ring = objects.first_ring[entry.start : entry.stop + 1]
            first_point = objects.first_point[first_ring[0] : first_ring[-1] + 1]
            points = objects.points[first_point[0] : first_point[-1]] * (width, height)
            rings = [points[a:b] for a, b in pairwise((first_point - first_point[0]).tolist())]
            polygons = [rings[a:b] for a, b in pairwise((first_ring - first_ring[0]).tolist())]
        return Sample(
            entry.file,
            objects.boxes[rows] * (width, height, width, height),
            objects.classes[rows],
            polygons=polygons,
            oriented=None if objects.oriented is None else objects.oriented[rows] * (width, height),
            keypoints=None if objects.keypoints is None else objects.keypoints[rows] * (width, height, 1),
            flip_index=self.flip_index,
            names=self.names,
            path=Path(entry.file.path),
            split=entry.splits[0],
        )

    def __repr__(self) -> str:
        splits = ", ".join(f"{count} {split}" for split, count in self.splits.items())
        labels = int(np.sum([entry.stop - entry.start for entry in self.entries]))
        return f"Dataset(images: {len(self)} ({splits}), labels: {labels}, classes: {len(self.names)})"


def for_training(samples: Sequence[Sample]) -> Sequence[Sample]:
    """Leave out the other splits, if a dataset or a list has them beside its training images."""
    if isinstance(samples, Dataset):
        return samples.select("train") if "train" in samples.splits else samples
    if isinstance(samples, list | tuple) and any(sample.split == "train" for sample in samples):
        return [sample for sample in samples if sample.split in ("train", None)]
    return samples


def _size(entry: Entry) -> Size:
    """Return the image's size, unless its labels were made for another."""
    size = entry.file.size
    if entry.size not in (None, size):
        turned = entry.size == size[::-1] and entry.file.header.orientation > 4
        cure = "EXIF turns it, and the labels may not follow" if turned else "it may have been resized"
        cause = "it is {} × {} but its labels say {} × {}".format(*size, *entry.size or ())
        raise ImageError(entry.file.path, f"{cause}: {cure}. If they do fit it, correct their stated size")
    return size


def _check(entry: Entry) -> bytes | str:
    """Return a digest of the image file, or why it cannot be used."""
    try:
        _size(entry)
        entry.file.read(8)
    except ImageError as error:
        return str(error)
    return hashlib.sha256(Path(entry.file.path).read_bytes()).digest()
