"""keras-yolo3's lines: `path x1,y1,x2,y2,class ...`, in pixels."""

# ruff: noqa: PTH120

import os
import re
from collections.abc import Iterable, Iterator
from os.path import dirname
from typing import Any

import numpy as np

from yoloaug.datasets.builder import Builder
from yoloaug.datasets.files import Source, image_lists, opening, read_lines
from yoloaug.datasets.images import SUFFIXES
from yoloaug.datasets.names import find_names
from yoloaug.datasets.splits import split_in, split_order
from yoloaug.datasets.summary import DatasetError
from yoloaug.datasets.writer import Writer, Written
from yoloaug.sample import Sample

_SUFFIX = "|".join(map(re.escape, SUFFIXES))
_LINE = re.compile(rf"""(?i)["']?(.*(?:{_SUFFIX}))["']?((?:[\s,;].*)?)""")
_PATH_THEN_BOX = re.compile(rf"""(?i)(?:{_SUFFIX})["']?[ \t,;]+"?-?\d[\d.]*\s*[,;]""")


def parse_line(line: str) -> tuple[str, list[list[float]]]:
    """Return a line's path and its rows of x1, y1, x2, y2, class.

    >>> parse_line("img (1).jpg 10,20,72.0,90,1")
    ('img (1).jpg', [[10.0, 20.0, 72.0, 90.0, 1.0]])
    """
    if not (match := _LINE.fullmatch(line.strip())):
        raise ValueError(f"{line[:60]!r} does not start with the path of an image")
    boxes = []
    for field in ",".join(part.strip() for part in re.split("[,;]", match[2].replace('"', ""))).split():
        try:
            x1, y1, x2, y2, class_id = map(float, field.strip(",").split(","))
        except ValueError:
            raise ValueError(f"{field[:60]!r} is not x1,y1,x2,y2,class") from None
        if x2 < x1 or y2 < y1:
            raise ValueError(f"{field!r} ends before it starts; a box is x1,y1,x2,y2, not x,y,width,height")
        boxes.append([x1, y1, x2, y2, class_id])
    return match[1], boxes


def recognise(source: Source) -> list[str]:
    texts = source.asked_for(".txt")
    if len(texts) > 100:  # a file for each image, so look only at those named after a split
        texts = [path for path in texts if split_in(path.rpartition(os.sep)[2])][:100]
    return [path for path in texts if _PATH_THEN_BOX.search(opening(path))]


def read(source: Source, builder: Builder) -> None:
    if builder.names is None:
        builder.names = find_names(source)
    files = recognise(source) if source.path == source.folder else [source.path]
    if source.path == source.folder:  # a split of background images has no box to be recognised by
        files += [path for path in image_lists(source) if path not in files]
    for file in sorted(files, key=lambda path: split_order(source.split_of(path))):
        split, folder = source.split_of(file), dirname(file)
        images: dict[str, dict[str, tuple[int, list[list[float]]]]] = {}
        for line, text in read_lines(file):
            if text.startswith("#") and not _LINE.fullmatch(text):
                continue
            try:
                stated, boxes = parse_line(text)
            except ValueError as error:
                raise DatasetError(f"{file}, line {line}: {error}") from None
            if not (path := source.find_image(stated, folder, split)):
                builder.summary.add("skipped: missing image", f"{file}, line {line}")
            elif images.setdefault(path, {}).setdefault(text, (line, boxes))[0] != line:
                builder.summary.add("skipped: second mention of an image", f"{file}, line {line}")
        for path, mentions in images.items():  # some files give each box a line of its own
            if builder.add_image(path, split, file):
                for line, boxes in mentions.values():
                    for *box, class_id in boxes:
                        builder.add_object(line, class_id, box)


class KerasWriter(Writer):
    def stem(self, wanted: str) -> str:
        return re.sub(r"\s", "_", wanted)  # keras-yolo3 splits its lines at spaces

    def describe(self, sample: Sample, image: str, extras: dict[str, Any], notes: list[str]) -> str:
        boxes = np.rint(sample.boxes).astype(int)  # and reads its numbers with int()
        boxes[:, :2] = np.minimum(boxes[:, :2], np.subtract(sample.size, 1))
        boxes[:, 2:] = np.maximum(boxes[:, 2:], boxes[:, :2] + 1)
        moved = (abs(boxes - sample.boxes) > 0.01).any(1)
        notes += ["repaired: box rounded, since keras-yolo3 holds whole pixels"] * int(moved.sum())
        rows = np.column_stack([boxes, sample.classes]).tolist()
        return " ".join([image, *(",".join(map(str, row)) for row in rows)]) + "\n"

    def index_files(self, splits: dict[str, Iterable[Written]]) -> Iterator[tuple[str, Iterable[str]]]:
        yield from super().index_files(splits)
        for split, images in splits.items():
            yield f"{split}.txt", (image.text for image in images)
