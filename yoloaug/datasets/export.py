"""Writing samples to a folder in one of the formats: each image with its labels, then the index files."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

import cv2
import numpy as np

from yoloaug.checks import WHITE, check_choice
from yoloaug.datasets.coco import CocoWriter
from yoloaug.datasets.files import SCRATCH, fold
from yoloaug.datasets.images import SUFFIXES, ImageFile
from yoloaug.datasets.keras import KerasWriter
from yoloaug.datasets.output import Output
from yoloaug.datasets.splits import split_order
from yoloaug.datasets.summary import DatasetError, Summary
from yoloaug.datasets.voc import VocWriter
from yoloaug.datasets.writer import KINDS, Writer, Written
from yoloaug.datasets.yolo import YoloWriter
from yoloaug.sample import Sample

WRITERS = {"yolo": YoloWriter, "voc": VocWriter, "coco": CocoWriter, "keras-yolo3": KerasWriter}
JPEG_QUALITY = 95
_JPEG = (".jpg", ".jpeg", ".jfif", ".mpo")


def make_writer(format: str, samples: Sequence[Sample]) -> Writer:
    """Return a writer for the class names and the kinds of label that `samples` have."""
    names = next((sample.names for sample in samples if sample.names), ())
    for name in names:
        if not name.strip() or re.search(r"[\x00-\x1f\x85\u2028\u2029]", name):
            raise DatasetError(f"the class name {name!r} is blank or has a control character")
    kinds = [kind for kind in KINDS if any(getattr(sample, kind) is not None for sample in samples)]
    count = max((sample.keypoints.shape[1] for sample in samples if sample.keypoints is not None), default=0)
    flip_index = next((sample.flip_index for sample in samples if sample.flip_index), None)
    kinds = [kind for kind in kinds if count or kind != "keypoints"]
    return WRITERS[check_choice(format, "format", WRITERS)](names, tuple(kinds), count, flip_index)


class Namer:
    """Gives each image a stem of its own, even on a system that ignores case."""

    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.stems: dict[str, list[str]] = defaultdict(list)  # by split
        self._uses: dict[tuple[str, str], int] = {}

    def name(self, path: Any, split: str, ending: str = "") -> str:
        if not re.fullmatch(r"\w[\w-]*", split):
            raise DatasetError(f"split is {split!r}; it names a folder, so use letters, digits, _ and -")
        own = re.sub(r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]', "_", PurePath(path or "image").stem).strip(". ")
        own = own.encode()[:200].decode(errors="ignore")
        stem = wanted = self.writer.stem((own or "image") + ending)
        folder = self.writer.image_folder(split)
        while (folder, fold(stem)) in self._uses:
            self._uses[folder, fold(wanted)] += 1
            stem = f"{wanted}-{self._uses[folder, fold(wanted)]}"
        self._uses[folder, fold(stem)] = 1
        self.stems[split].append(stem)
        return stem


@dataclass
class Export:
    """A format and a folder. It is small, and is sent to every worker."""

    writer: Writer
    output: Output

    def _label_file(self, split: str, stem: str) -> str:
        return self.writer.label_file(split, stem) or f"{SCRATCH}/{split}/{stem}.txt"

    def has(self, split: str, stem: str) -> bool:
        image = f"{self.writer.image_folder(split)}/{stem}"
        suffixes = (*SUFFIXES, *map(str.upper, SUFFIXES))
        return self.output.has(self._label_file(split, stem)) and any(
            self.output.has(image + s) for s in suffixes
        )

    def add(self, sample: Sample, split: str, stem: str, extras: dict[str, Any] | None = None) -> Summary:
        """Write one image and its labels, and return what the format forced on them."""
        if sample.names and sample.names != self.writer.names:
            raise DatasetError("the samples have different class names, so their ids mean different things")
        if self.writer.names and sample.classes.max(initial=0) >= len(self.writer.names):
            raise DatasetError(f"class {sample.classes.max()} has no name among {len(self.writer.names)}")
        suffix, data = _encode(sample)
        image = f"{self.writer.image_folder(split)}/{stem}{suffix}"
        notes = [
            f"skipped: {KINDS[kind]} of an image, which this format cannot hold here"
            for kind in KINDS
            if kind not in self.writer.held()
            and any(map(len, getattr(sample, kind) if getattr(sample, kind) is not None else ()))
        ]
        text = self.writer.describe(_on_image(sample, notes), image, extras or {}, notes)
        # Labels go first: alone they are ignored, but an image alone would be trained on as background.
        self.output.write({self._label_file(split, stem): [text.encode()], image: [data]})
        summary = Summary()
        for kind in notes:
            summary.add(kind, image)
        return summary

    def finish(self, stems: dict[str, list[str]], summary: Summary) -> None:
        splits: dict[str, Iterable[Written]] = {
            split: _ReadBack(self, split, stems[split]) for split in sorted(stems, key=split_order)
        }
        for name, pieces in self.writer.index_files(splits):
            self.output.write({name: map(str.encode, pieces)})
        if isinstance(self.writer, YoloWriter) and "train" in splits and "val" not in splits:
            summary.add("noted: no val split, so data.yaml uses train for it", "data.yaml")
        self.output.tidy()


@dataclass
class _ReadBack:
    """The labels of one split, read from disk one image at a time."""

    export: Export
    split: str
    stems: list[str]

    def __iter__(self) -> Iterator[Written]:
        for stem in self.stems:
            path = self.export.output.folder / self.export._label_file(self.split, stem)
            yield Written(self.split, stem, path.read_text("utf-8"))


def _on_image(sample: Sample, notes: list[str]) -> Sample:
    """Clip the boxes to the image, and drop the objects that this leaves with no area."""
    boxes = sample.boxes.clip(0, sample.size * 2)
    kept = np.flatnonzero((boxes[:, 2:] > boxes[:, :2]).all(1))
    if len(kept) == len(boxes) and (boxes == sample.boxes).all():
        return sample
    notes += ["skipped: box with no area on its image"] * (len(boxes) - len(kept))
    if sample.oriented is None:
        notes += ["repaired: box clipped to its image"] * int(
            (abs(boxes - sample.boxes)[kept] > 0.01).any(1).sum()
        )
    labels = {kind: getattr(sample, kind) for kind in (*KINDS, "classes", "visibility")}
    return sample.replace(
        boxes=boxes[kept], **{k: [v[i] for i in kept] for k, v in labels.items() if v is not None}
    )


def _encode(sample: Sample) -> tuple[str, bytes]:
    """Copy an untouched file. Otherwise use JPEG for what came from one, and PNG, which loses nothing."""
    if isinstance(sample.file, ImageFile):
        path = Path(sample.file.path)
        usual = path.suffix.lower() in SUFFIXES and path.suffix.lower() not in (".jfif", ".mpo")
        suffix = path.suffix if path.suffix.isupper() else path.suffix.lower()
        return suffix if usual else ".jpg" if sample.file.is_jpeg else ".png", path.read_bytes()
    image = sample.image
    if image.dtype == np.float32:
        image = np.rint(image.clip(0, 1) * WHITE[np.dtype(np.uint16)]).astype(np.uint16)
    channels = image.shape[2] if image.ndim == 3 else 1
    if channels > 1:
        image = cv2.cvtColor(image, cv2.COLOR_RGB2BGR if channels == 3 else cv2.COLOR_RGBA2BGRA)
    if image.dtype == np.uint8 and channels < 4 and os.fspath(sample.path or "").lower().endswith(_JPEG):
        return ".jpg", cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()
    return ".png", cv2.imencode(".png", image)[1].tobytes()
