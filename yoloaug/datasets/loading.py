"""Recognising a dataset's format and reading it."""

# ruff: noqa: PTH100, PTH110, PTH111, PTH118, PTH120

import os
from pathlib import Path

from yoloaug.checks import check_choice
from yoloaug.datasets import coco, keras, voc, yolo
from yoloaug.datasets.builder import Builder
from yoloaug.datasets.dataset import Dataset
from yoloaug.datasets.files import SCRATCH, Source, is_image
from yoloaug.datasets.names import Names, read_names
from yoloaug.datasets.summary import DatasetError

READERS = {"yolo": yolo, "voc": voc, "coco": coco, "keras-yolo3": keras}


def load(
    path: str | os.PathLike[str],
    split: str | None = None,
    images: str | os.PathLike[str] | None = None,
    names: Names | None = None,
    *,
    format: str | None = None,
    task: str | None = None,
) -> Dataset:
    """Read the labels of a YOLO, Pascal VOC, COCO or keras-yolo3 dataset. Its images stay in their files.

    Args:
        path: The dataset's folder, or its data.yaml, .data, .json, .xml or .txt file.
        split: "train", "val" or "test". All of them if left out, train first.
        images: The folder of images, if it is not with the labels.
        names: The class names in order, or a file with one a line, if the dataset lacks them.
        format: "yolo", "voc", "coco" or "keras-yolo3", for a folder that holds more than one.
        task: "detect", "segment", "obb" or "pose": keep only that kind of label, and read YOLO rows so.

    Warns once if anything was skipped or repaired; `dataset.summary` has the details.
    """
    source = Source(_existing(path, "path"), None if images is None else _existing(images, "images"))
    if os.path.exists(os.path.join(source.root, SCRATCH)):
        raise DatasetError(
            f"{source.root} is an export that was stopped or is still running; finish it first"
        )
    builder = Builder(
        None if names is None else read_names(names),
        None if task is None else check_choice(task, "task", yolo.TASKS),
    )
    READERS[_recognise(source) if format is None else check_choice(format, "format", READERS)].read(
        source, builder
    )
    dataset = builder.finish(source.path)
    dataset.summary.warn()
    return dataset if split is None else dataset.select(split)


def examples() -> Dataset:
    """Return the small labelled dataset that comes with yoloaug, training images first."""
    package = Path(__file__).parents[1]
    return load((package if (package / "data").is_dir() else package.parent) / "data" / "data.yaml")


def _existing(path: str | os.PathLike[str], name: str) -> str:
    absolute = os.path.abspath(os.path.expanduser(path))
    if not os.path.exists(absolute):
        raise FileNotFoundError(f"{name} is {os.fspath(path)!r}, which does not exist")
    return absolute


def _recognise(source: Source) -> str:
    if any(os.path.dirname(file) == source.folder for file in yolo.config_files(source)):
        return "yolo"
    is_file = source.path != source.folder
    found = {name: files[0] for name, reader in READERS.items() if (files := reader.recognise(source))}
    if is_file and "yolo" in found:
        raise DatasetError(f"{source.path} holds the labels of one image; load the dataset's folder")
    if len(found) > 1:
        choices = " and ".join(f"{name} ({file})" for name, file in found.items())
        raise DatasetError(f"{source.path} holds labels as {choices}; load one, or choose with format=")
    if found:
        return next(iter(found))
    if is_file and not source.path.lower().endswith(".txt"):
        hint = (
            "load its folder" if is_image(source.path) else "unpack it, or give a .yaml, .json, .xml or .txt"
        )
        raise DatasetError(f"{source.path} is not a dataset: {hint}")
    if others := source.asked_for(".json", ".xml", ".csv"):
        raise DatasetError(
            f"{others[0]} is not YOLO, Pascal VOC, COCO or keras-yolo3; export the labels as one of those, "
            "or to load the images without them choose yolo with format="
        )
    return "yolo"  # a list or a folder of images, perhaps without labels
