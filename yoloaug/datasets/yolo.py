"""YOLO: a text file for each image, described by a data.yaml, a Darknet .data file or nothing."""

# ruff: noqa: PTH120

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from os.path import dirname
from typing import Any

import numpy as np
import yaml

from yoloaug.checks import Array, check_choice
from yoloaug.datasets import yolo_layout as layout
from yoloaug.datasets import yolo_rows as rows
from yoloaug.datasets.builder import Builder
from yoloaug.datasets.files import Source, locate, opening, read_bytes, read_lines
from yoloaug.datasets.names import MAX_CLASSES, find_names, is_names_file, read_names, read_yaml
from yoloaug.datasets.rings import join_parts
from yoloaug.datasets.summary import DatasetError
from yoloaug.datasets.writer import Writer, Written
from yoloaug.sample import Sample

TASKS = {"detect": None, "segment": "polygons", "obb": "oriented", "pose": "keypoints"}


def config_files(source: Source) -> list[str]:
    """The dataset's topmost data.yaml or .data files. Other YAML, such as a hyp.yaml, is passed over."""
    files = source.asked_for(".yaml", ".yml", ".data")
    if source.path != source.folder:
        return files
    files = [path for path in files if _is_config(opening(path))]
    top = min((dirname(path) for path in files), key=len, default="")
    return [path for path in files if dirname(path) == top or not path.startswith(top)]


def _is_config(text: str) -> bool:
    return bool(re.search(r"""(?im)(?:^|[{,])\s*["']?(?:names|train)["']?\s*[:=]""", text))


def recognise(source: Source) -> list[str]:
    return config_files(source) or list(islice(filter(layout.has_rows, source.asked_for(".txt")), 1))


def read(source: Source, builder: Builder) -> None:
    builder.relative = True
    files = config_files(source)
    if len(files) > 1:
        raise DatasetError(f"{files[0]} and {files[1]} each describe a dataset; load one of them")
    file, config = (files[0], _read_config(files[0])) if files else (source.path, {})
    if files:
        images = list(layout.configured_images(source, file, config, builder.summary))
    elif source.path != source.folder:
        images = list(layout.listed_images(source, file, source.split_of(file), builder.summary))
    else:
        images = list(layout.bare_images(source, builder.summary))
    label_files = layout.pair_labels(source, images, builder.summary)
    if builder.names is None:
        builder.names = _names(source, file, config, builder)

    shape = _keypoint_shape(file, config)
    if builder.task is None and "task" in config:
        builder.task = check_choice(config["task"], f"{file}: task", TASKS)
    if shape is None and builder.task not in ("segment", "obb"):
        builder.task, shape = rows.guess_task(label_files.values(), builder.task)
    if shape:
        builder.set_keypoint_count(shape[0])
        if "flip_idx" in config:
            builder.set_flip_index(config["flip_idx"], f"{file}: flip_idx")
    for image, split in images:
        label_file = label_files.get(image, "")
        if not builder.add_image(
            image, split, label_file, extras={"yolo": label_file} if label_file else None
        ):
            continue
        if label_file:
            rows.add_rows(builder, label_file, shape)
        else:
            builder.summary.add("noted: image with no label file, taken as background", image)


def _read_config(path: str) -> dict[str, Any]:
    if path.lower().endswith(".data"):
        pairs = (line.partition("=") for _, line in read_lines(path))
        return {key.strip().lower(): text for key, _, value in pairs if (text := value.strip(" \t\"'"))}
    config = read_yaml(path)
    if not config.keys() & {"names", "nc", "train", "val", "test"}:
        raise DatasetError(f"{path} does not describe a dataset: it has no names, train or val")
    return config


def _names(source: Source, file: str, config: dict[str, Any], builder: Builder) -> tuple[str, ...] | None:
    stated, count = config.get("names"), config.get("nc", config.get("classes"))
    if isinstance(stated, str):
        stated = locate(stated, [dirname(file)]) or find_names(source) or stated
    names = read_names(stated, f"{file}: names") if stated else find_names(source)
    if isinstance(count, str) and count.isdecimal() and int(count) <= MAX_CLASSES:
        if names is None:
            return tuple(map(str, range(int(count))))
        if len(names) != int(count):
            raise DatasetError(f"{file} says that there are {count} classes, but {len(names)} are named")
    return names


def _keypoint_shape(file: str, config: dict[str, Any]) -> tuple[int, int] | None:
    match config.get("kpt_shape"):
        case None:
            return None
        case [str(count), "2" | "3" as columns] if count.isdecimal() and int(count):
            return int(count), int(columns)
    raise DatasetError(f"{file}: kpt_shape must be [number of keypoints, 2 or 3]")


class YoloWriter(Writer):
    def held(self) -> tuple[str, ...]:
        return self.kinds[:1]  # a YOLO dataset serves one task

    def label_file(self, split: str, stem: str) -> str:
        return f"labels/{split}/{stem}.txt"

    def stem(self, wanted: str) -> str:
        return f"{wanted}_" if is_names_file(f"/{wanted}.txt") else wanted

    def describe(self, sample: Sample, image: str, extras: dict[str, Any], notes: list[str]) -> str:
        numbers: Iterable[Array]
        if self.held() in (("oriented",), ("polygons",)):
            numbers = [self._outline(sample, i, notes) / sample.size for i in range(len(sample.boxes))]
        else:
            low, high = sample.boxes[:, :2] / sample.size, sample.boxes[:, 2:] / sample.size
            keypoints = self.keypoints(sample, notes) / (*sample.size, 1) if self.held() else low[:, :0]
            flat = keypoints.reshape(len(low), 3 * self.keypoint_count)
            numbers = np.hstack([(low + high) / 2, high - low, flat])
        text = "".join(map(rows.format_row, sample.classes.tolist(), numbers))
        return _original_if_equal(text, extras["yolo"]) if "yolo" in extras else text

    def _outline(self, sample: Sample, index: int, notes: list[str]) -> Array:
        box: Array = sample.boxes[index]
        if self.held() == ("oriented",) and sample.oriented is not None:
            corners: Array = sample.oriented[index]
            if rows.trainers_accept(corners, sample.size):
                return corners
            notes.append("repaired: oriented box far off the image, cut down at the same angle")
            return rows.fit_oriented(corners, sample.size)
        if self.held() == ("polygons",) and sample.polygons and sample.polygons[index]:
            ring = join_parts(sample.polygons[index])
            if not rows.trainers_accept(ring, sample.size):
                notes.append("repaired: polygon far off the image, its vertices moved to the edge")
                ring = ring.clip(0, sample.size)
            if abs(np.clip([ring.min(0), ring.max(0)], 0, sample.size).ravel() - box).max() > 0.02:
                notes.append("repaired: box that differs from its polygon's, which is all that YOLO holds")
            return ring
        notes.append("repaired: plain box saved as its four corners, since YOLO cannot mix kinds of row")
        return box[[[0, 1], [2, 1], [2, 3], [0, 3]]]

    def index_files(self, splits: dict[str, Iterable[Written]]) -> Iterator[tuple[str, Iterable[str]]]:
        # Trainers insist on both keys, and on a val to train with. With no `path`, they start from here.
        train = self.image_folder("train") if "train" in splits else None
        config: dict[str, Any] = {"train": train, "val": train} | {s: self.image_folder(s) for s in splits}
        config["task"] = next(task for task, kind in TASKS.items() if kind == next(iter(self.held()), None))
        if config["task"] == "pose":
            config["kpt_shape"] = [self.keypoint_count, 3]
            if self.flip_index:
                config["flip_idx"] = list(self.flip_index)
        config |= {"nc": len(self.names), "names": list(self.names)}
        yield (
            "data.yaml",
            [yaml.safe_dump(config, allow_unicode=True, sort_keys=False, default_flow_style=None)],
        )


def _original_if_equal(text: str, original_file: str) -> str:
    """Keep the very bytes of an unchanged image's label file, if they are plain and say the same."""
    try:
        original = read_bytes(original_file).decode("ascii")
        old, new = (
            [np.array(row.split(), float) for row in t.strip().splitlines()] for t in (original, text)
        )
        same = all(_same_row(a, b) for a, b in zip(old, new, strict=True))
    except (OSError, ValueError):
        return text
    return original if same else text


def _same_row(old: Array, new: Array) -> bool:
    if old.shape == new.shape and abs(old - new).max() < 2e-6:
        return True
    # A polygon's bridges may have been laid elsewhere.
    return min(len(old), len(new)) > 9 and set(old.round(7)) == set(new.round(7))
