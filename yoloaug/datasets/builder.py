"""Collecting what a format's reader finds. Every repair to a label is made here."""

import math
from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from yoloaug.checks import Size
from yoloaug.datasets.dataset import Dataset, Entry, Objects
from yoloaug.datasets.images import ImageError, ImageFile
from yoloaug.datasets.names import MAX_CLASSES
from yoloaug.datasets.splits import split_order
from yoloaug.datasets.summary import DatasetError, Summary

Numbers = Sequence[float]
ROUNDING = 1e-4  # of the image's side: an overhang this small comes from printing few digits


class Builder:
    """A reader calls `add_image`, then `add_object` for each object on that image.

    Coordinates are in pixels, or in fractions of the image if `relative` is set. Polygons, corners and
    keypoints are flat lists of numbers.
    """

    def __init__(self, names: tuple[str, ...] | None, task: str | None) -> None:
        self.names, self.task = names, task
        self.relative = False
        self.flip_index: tuple[int, ...] | None = None
        self.keypoint_names: tuple[str, ...] | None = None
        self.keypoint_count = 0
        self.summary = Summary()
        self._entries: dict[str, tuple[ImageFile, list[str | None], Size | None, int, Any, str]] = {}
        self._classes, self._first_ring, self._first_point = array("q"), array("q", [0]), array("q", [0])
        self._boxes, self._points, self._corners, self._keypoints = (array("d") for _ in range(4))
        self._label_file = ""
        self._frame: Size = (1, 1)

    def add_image(
        self,
        path: str,
        split: str | None,
        label_file: str,
        size: Size | None = None,
        extras: dict[str, Any] | None = None,
    ) -> bool:
        """Start an image, and return whether its objects are wanted. `size` is as its labels state it."""
        if path in self._entries:
            self._repeat(path, split, label_file)
            return False
        file = ImageFile(path)
        if not self.relative and (size is None or min(size) <= 0):
            try:
                size = file.size
            except ImageError as error:
                self.summary.add("skipped: unreadable image", error)
                return False
        self._entries[path] = (file, [split], size, len(self._classes), extras, label_file)
        self._label_file, self._frame = label_file, size or (1, 1)
        return True

    def _repeat(self, path: str, split: str | None, label_file: str) -> None:
        _, splits, *_, first_file = self._entries[path]
        if split is not None and split not in splits:
            splits.append(split)
            self.summary.add(
                f"noted: {splits[0] or 'train'} image that is also in {split}, loaded once", path
            )
        elif self.relative:  # YOLO's labels follow from the image's path, so both mentions agree
            self.summary.add("skipped: second mention of an image", path)
        else:
            raise DatasetError(
                f"{path} is labelled twice, in {first_file} and {label_file}; load one file, or remove one"
            )

    def add_object(
        self,
        where: int | str,
        class_id: float,
        box: Numbers | None,
        rings: Sequence[Numbers] = (),
        corners: Numbers = (),
        keypoints: Numbers = (),
    ) -> bool:
        """Add an object from line or place `where`, and return whether it was kept."""
        limit = MAX_CLASSES if self.names is None else len(self.names)
        if not (0 <= class_id < limit and class_id % 1 == 0):
            known = "" if self.names is None else f", as there are {limit} class names"
            raise self.error(where, f"the class is {class_id:g}; it must be from 0 to {limit - 1}{known}")
        if rings or corners or keypoints:
            if not math.isfinite(sum(map(sum, (*rings, corners, keypoints)))):
                raise self.error(where, "every number must be finite")
            if box is None:
                flat = corners or [number for ring in rings for number in ring]
                box = min(flat[::2]), min(flat[1::2]), max(flat[::2]), max(flat[1::2])
        if box is None:
            raise self.error(where, "the object has neither a box nor a polygon")
        x1, y1, x2, y2 = box
        width, height = self._frame
        if not (0 <= x1 < x2 <= width and 0 <= y1 < y2 <= height) and not (box := self._mend(where, box)):
            return False
        self._classes.append(int(class_id))
        self._boxes.extend(box)
        for ring in rings:
            self._points.extend(ring)
            self._first_point.append(len(self._points) // 2)
        self._first_ring.append(len(self._first_point) - 1)
        self._corners.extend(corners)
        if self.keypoint_count:
            self._keypoints.extend(keypoints or [0] * 3 * self.keypoint_count)
        return True

    def _mend(self, where: int | str, box: Numbers) -> Numbers | None:
        if not math.isfinite(sum(box)):
            raise self.error(where, "every number must be finite")
        width, height = self._frame
        (x1, x2), (y1, y2) = sorted(box[::2]), sorted(box[1::2])
        clipped = max(x1, 0), max(y1, 0), min(x2, width), min(y2, height)
        if x1 == x2 or y1 == y2:
            self.note(where, "skipped: box with no area")
            return None
        if clipped[0] >= clipped[2] or clipped[1] >= clipped[3]:
            self.note(where, "skipped: box outside its image")
            return None
        if (x1, y1, x2, y2) != tuple(box):
            self.note(where, "repaired: box with its corners swapped")
        # An oriented box may overhang, and keeps its corners.
        if max(-x1 / width, -y1 / height, x2 / width - 1, y2 / height - 1) > ROUNDING and self.task != "obb":
            self.note(where, "repaired: box clipped to its image")
        return clipped

    def name_classes(self, used: Sequence[str], names: tuple[str, ...]) -> None:
        """Renumber the objects so far, whose ids are places in `used`, by their places in `names`."""
        ids = {name: i for i, name in enumerate(names)}
        self._classes = array("q", [ids[used[i]] for i in self._classes])
        self.names = names

    def set_keypoint_count(self, count: int) -> None:
        """Give every object `count` keypoints. Those that were added without any get absent ones."""
        if not self.keypoint_count:
            self._keypoints.extend([0] * 3 * count * len(self._classes))
        self.keypoint_count = count

    def set_flip_index(self, stated: Any, place: str) -> None:
        count = self.keypoint_count
        index = [int(i) if str(i).isdecimal() else -1 for i in stated] if isinstance(stated, list) else []
        if sorted(index) != list(range(count)) or any(index[j] != i for i, j in enumerate(index)):
            raise DatasetError(f"{place} must swap pairs among keypoints 0 to {count - 1}")
        self.flip_index = tuple(index)

    def place(self, where: int | str) -> str:
        return f"{self._label_file}, {'line ' * isinstance(where, int)}{where}"

    def note(self, where: int | str, kind: str) -> None:
        self.summary.add(kind, self.place(where))

    def error(self, where: int | str, cause: str) -> DatasetError:
        return DatasetError(f"{self.place(where)}: {cause}")

    def finish(self, path: str) -> Dataset:
        if not self._entries:
            raise DatasetError(
                f"found no usable image for {path}; if they are elsewhere, say where with images="
                + "".join(f"\n{line}" for line in Summary(self.summary[:3]).details().splitlines())
            )
        objects = self._objects()
        if (
            not self.relative
            and len(objects.boxes)
            and objects.boxes.max() <= 1
            and (objects.boxes % 1).any()
        ):
            raise DatasetError(
                f"every box of {path} is within one pixel; this format needs pixels, not fractions"
            )
        if self.names is None:
            self.names = tuple(map(str, range(objects.classes.max(initial=-1) + 1)))
            if self.names:
                self.summary.add("noted: no class names, so the ids stand in; give them with names=", path)
        flip_index = None if objects.keypoints is None else self.flip_index
        if objects.keypoints is not None and flip_index is None:
            self.summary.add(
                "noted: keypoints without flip_idx, so a mirror will not swap left and right", path
            )
        return Dataset(
            self._sorted_entries(), objects, self.names, flip_index, self.keypoint_names, self.summary
        )

    def _objects(self) -> Objects:
        def kept(task: str, numbers: "array[float]", present: object, *shape: int) -> Any:
            return np.array(numbers).reshape(-1, *shape) if present and self.task in (None, task) else None

        objects = Objects(
            np.array(self._classes),
            np.array(self._boxes).reshape(-1, 4),
            kept("obb", self._corners, self.task == "obb", 4, 2),
            kept("pose", self._keypoints, self.keypoint_count, self.keypoint_count, 3),
            kept("segment", self._points, self._points or self.task == "segment", 2),
            np.array(self._first_point),
            np.array(self._first_ring),
        )
        if objects.oriented is not None and len(objects.oriented) != len(objects.boxes):
            raise DatasetError("task is 'obb', but only YOLO rows hold oriented boxes")
        if self.task == "pose" and objects.keypoints is None:
            raise DatasetError("task is 'pose', but the dataset has no keypoints")
        return objects

    def _sorted_entries(self) -> list[Entry]:
        found = list(self._entries.values())
        # Beside a real training split, an image of no split may be meant for validation.
        default = "unlisted" if any(splits[0] == "train" for _, splits, *_ in found) else "train"
        stops = [start for _, _, _, start, *_ in found[1:]] + [len(self._classes)]
        entries = []
        for (file, splits, size, start, extras, _), stop in zip(found, stops, strict=True):
            if splits[0] is None and default == "unlisted":
                self.summary.add("noted: image in no split, so in 'unlisted'", file.path)
            entries.append(
                Entry(file, (splits[0] or default, *filter(None, splits[1:])), size, start, stop, extras)
            )
        return sorted(entries, key=lambda entry: split_order(entry.splits[0]))
