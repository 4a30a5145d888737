"""Which images a YOLO dataset has in each split, and which label file goes with each."""

# ruff: noqa: PTH110, PTH112, PTH118, PTH119, PTH120, PTH208

import os
import re
from collections.abc import Iterator
from functools import cache
from os.path import basename, dirname, isdir, join
from typing import Any

from yoloaug.datasets.files import (
    Finder,
    Source,
    as_written,
    fold,
    image_lists,
    is_image,
    locate,
    opening,
    read_lines,
    walk,
)
from yoloaug.datasets.names import is_names_file
from yoloaug.datasets.splits import split_of_folder, split_order, standard_name
from yoloaug.datasets.summary import DatasetError, Summary

Listed = tuple[str, str | None]  # an image and its split
_LAST_IMAGES_FOLDER = re.compile(r"(?i)^(.*[\\/])(?:jpeg)?images(?=$|[\\/])")


def configured_images(
    source: Source, file: str, config: dict[str, Any], summary: Summary
) -> Iterator[Listed]:
    """Yield the images that a data.yaml or a Darknet .data file names."""
    stated = [
        (standard_name(key), place)
        for key, value in config.items()
        if split_order(standard_name(key)) < 3 or value == f"images/{key}"
        for place in (value if isinstance(value, list) else [value])
    ]
    if not all(isinstance(text, str) for text in [config.get("path", ""), *(place for _, place in stated)]):
        raise DatasetError(
            f"{file}: path, train, val and test must each be a path, or for a split a list of them"
        )
    stated.sort(key=lambda pair: split_order(pair[0]))
    places = [_locate_split(source, dirname(file), config.get("path"), place) for _, place in stated]
    if not stated or (source.images and not any(places)):
        yield from bare_images(source, summary)
        return
    for (split, text), place in zip(stated, places, strict=True):
        if place is None:
            summary.add("skipped: split whose folder or list is missing", f"{file}, {split}: {text}")
        elif isdir(place):
            yield from ((path, split) for path in _images_among(walk(place), summary))
        else:
            yield from listed_images(source, place, split, summary)


def _locate_split(source: Source, folder: str, root: str | None, stated: str) -> str | None:
    if source.images and not stated.lower().endswith(".txt"):
        found = locate(stated, [source.images])
        return found if found and join(found, "").startswith(join(source.images, "")) else None
    roots = []
    if root:  # relative to the file, or to a project whose data/ folder holds the file
        roots = [as_written(folder, root), locate(root, [folder]), as_written(dirname(folder), root)]
    for base in filter(None, [*roots, folder]):
        if isdir(base) and (found := locate(stated, [base])):
            return found
    above = as_written(dirname(folder), stated)
    return above if len(stated.strip("./").split("/")) > 1 and os.path.exists(above) else None


def listed_images(source: Source, file: str, split: str | None, summary: Summary) -> Iterator[Listed]:
    """Yield the images of a file with one path a line."""
    folder = dirname(file)
    for line, text in read_lines(file):
        if path := source.find_image(text.strip("\"'"), folder, split):
            yield path, split
        elif not text.startswith("#"):
            summary.add("skipped: missing image", f"{file}, line {line}")


def bare_images(source: Source, summary: Summary) -> Iterator[Listed]:
    """Yield the images of a folder, split by its train.txt and val.txt or else by the names of its folders."""
    lists = image_lists(source)
    for file in sorted(lists, key=lambda path: split_order(source.split_of(path))):
        yield from listed_images(source, file, source.split_of(file), summary)
    if not lists:
        for path in _images_among(source.image_files if source.images else source.files, summary):
            yield path, split_of_folder(path.rpartition(os.sep)[0], source.images or source.root)


def _images_among(paths: list[str], summary: Summary) -> Iterator[str]:
    for path in paths:
        if is_image(path):
            yield path
        elif path.lower().endswith((".heic", ".heif", ".avif", ".gif", ".dng", ".jp2")):
            summary.add("skipped: image that is not JPEG, PNG, WebP, BMP or TIFF", path)


def pair_labels(source: Source, images: list[Listed], summary: Summary) -> dict[str, str]:
    """Map images to their label files: in labels/ for images/, or beside them, or else by name alone."""
    label_folders: dict[str, dict[str, str]] = {}

    @cache
    def labels_for(folder: str) -> list[dict[str, str]]:
        twins = [_LAST_IMAGES_FOLDER.sub(rf"\g<1>{name}", folder) for name in ("labels", "Labels")]
        places = dict.fromkeys([next(filter(isdir, twins), folder), folder])
        return [label_folders.setdefault(place, _label_files(place)) for place in places]

    pairs: dict[str, str] = {}
    for image, _ in images:
        folder, _, name = image.rpartition(os.sep)
        stem = name.rpartition(".")[0]
        found = [
            path for labels in labels_for(folder) if (path := labels.get(stem) or labels.get(fold(stem)))
        ]
        if len(found) > 1 and read_lines(found[0]) != read_lines(found[1]):
            raise DatasetError(f"{image} has two label files that differ, {found[0]} and {found[1]}")
        if found:
            pairs[image] = found[0]

    paired_folders = {image.rpartition(os.sep)[0] for image in pairs}
    claimed = set(pairs.values())
    finder = Finder(source.root, lambda: (p for p in source.files if _is_label(p) and p not in claimed))
    for image, split in images:
        folder, _, name = image.rpartition(os.sep)
        if folder not in paired_folders and (found_by_name := finder.find(image, folder, split)):
            pairs[image] = found_by_name
            if (place := dirname(found_by_name)) not in label_folders:
                label_folders[place] = _label_files(place)
                summary.add("noted: folder of labels matched to images by name", place)

    owners: dict[str, str] = {}
    for image, label_file in pairs.items():
        if owners.setdefault(label_file, image) != image:
            raise DatasetError(f"{label_file} could belong to {owners[label_file]} or {image}; rename one")
    stems = {basename(path) for path in owners}
    for path in sorted(
        {path for labels in label_folders.values() for path in labels.values()} - owners.keys()
    ):
        if has_rows(path) and not (basename(path) in stems and dirname(path) in paired_folders):
            summary.add("skipped: label file with no image", path)
    return pairs


def _label_files(folder: str) -> dict[str, str]:
    """Map each stem, as it is and folded, to its label file."""
    prefix = join(folder, "")
    exact = {name[:-4]: prefix + name for name in os.listdir(folder) if _is_label(os.sep + name)}
    return {fold(stem): path for stem, path in exact.items()} | exact


def _is_label(path: str) -> bool:
    return path[-4:].lower() == ".txt" and not is_names_file(path)


def has_rows(path: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*\d[\d.]*(?:[ \t,;]+-?[\d.]+(?:e-?\d+)?){4}", opening(path)))
