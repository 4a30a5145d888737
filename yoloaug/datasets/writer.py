"""What the formats' writers share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from yoloaug.checks import Array
from yoloaug.sample import Sample

KINDS = {"keypoints": "keypoints", "oriented": "oriented boxes", "polygons": "polygons"}


class Written(NamedTuple):
    """An image of an export, with its labels as the writer's `describe` gave them."""

    split: str
    stem: str
    text: str


@dataclass
class Writer:
    """Turns samples into a format's text. Paths are relative to the export, with forward slashes.

    Attributes:
        kinds: Those keys of KINDS that the samples carry.
    """

    names: tuple[str, ...]
    kinds: tuple[str, ...]
    keypoint_count: int = 0
    flip_index: tuple[int, ...] | None = None
    keypoint_names: tuple[str, ...] | None = None

    def held(self) -> tuple[str, ...]:
        """The kinds that are written besides boxes."""
        return ()

    def image_folder(self, split: str) -> str:
        return f"images/{split}"

    def stem(self, wanted: str) -> str:
        """The nearest name for an image that the format allows."""
        return wanted

    def label_file(self, split: str, stem: str) -> str | None:
        """Where one image's labels go, or None if `index_files` gathers them."""
        return None

    def describe(self, sample: Sample, image: str, extras: dict[str, Any], notes: list[str]) -> str:
        """Return the labels of a sample that is saved at `image`. Add to `notes` what the format forces."""
        raise NotImplementedError

    def index_files(self, splits: dict[str, Iterable[Written]]) -> Iterator[tuple[str, Iterable[str]]]:
        """Yield the path and the text, in pieces, of each file that describes the whole export."""
        yield "classes.txt", (f"{name}\n" for name in self.names)

    def keypoints(self, sample: Sample, notes: list[str]) -> Array:
        """Return the sample's keypoints, with zeros for any that are absent or off the image."""
        if sample.keypoints is None or not len(sample.keypoints):
            return np.zeros((len(sample.boxes), self.keypoint_count, 3))
        if sample.keypoints.shape[1] != self.keypoint_count:
            raise ValueError(f"samples have {self.keypoint_count} and {sample.keypoints.shape[1]} keypoints")
        points, present = sample.keypoints[..., :2], sample.keypoints[..., 2] > 0
        inside = ((points >= 0) & (points <= sample.size)).all(-1)
        notes += ["repaired: keypoint off the image, saved as absent"] * int((present & ~inside).sum())
        return np.where((present & inside)[..., None], sample.keypoints, 0)
