"""Pascal VOC: an XML file for each image. Its numbers are taken as they stand, with no shift by one."""

# ruff: noqa: PTH112, PTH118, PTH119, PTH120, PTH122

import re
from collections.abc import Iterable, Iterator
from functools import cache
from os.path import basename, dirname, isdir, join, splitext
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml.ElementTree import fromstring

from yoloaug.datasets.builder import Builder
from yoloaug.datasets.files import Source, is_image, opening, parts_of, read_bytes, read_lines, walk
from yoloaug.datasets.names import find_names
from yoloaug.datasets.splits import split_of_folder, split_order, standard_name
from yoloaug.datasets.summary import DatasetError
from yoloaug.datasets.writer import Writer, Written
from yoloaug.sample import Sample

EDGES = ("xmin", "ymin", "xmax", "ymax")


def recognise(source: Source) -> list[str]:
    files = source.asked_for(".xml")
    if source.path != source.folder:
        return files
    return files if any(re.search(r"(?i)<annotation\b", opening(path)) for path in files) else []


def read(source: Source, builder: Builder) -> None:
    given = builder.names
    ids = {name: i for i, name in reversed(list(enumerate(given or ())))}
    listed_splits = cache(_listed_splits)
    used = set()
    for file in source.asked_for(".xml"):
        root = _parse(file)
        if root.tag != "annotation":
            builder.summary.add("skipped: XML file that is not Pascal VOC", file)
            continue
        folder, stem = dirname(file), splitext(basename(file))[0]
        splits = listed_splits(dirname(folder)).get(stem) or [split_of_folder(folder, source.root)]
        if not (image := _find_image(source, builder, file, _text(root, "filename"), splits[0])):
            builder.summary.add("skipped: missing image", file)
            continue
        used.add(image)
        split = splits[0] or split_of_folder(dirname(image), source.images or source.root)
        size = _size(root)
        difficult: list[bool] = []
        if not builder.add_image(image, split, file, size, {"difficult": difficult}):
            continue
        for other in splits[1:]:
            builder.add_image(image, other, file)
        for number, element in enumerate(root.findall("object"), 1):
            where, name = f"object {number}", _text(element, "name")
            if not name or (given is not None and name not in ids):
                raise builder.error(
                    where, f"the class {name!r} is not in names" if name else "it has no name"
                )
            try:
                box = [_number(element, f"bndbox/{edge}") for edge in EDGES]
            except ValueError:
                raise builder.error(where, f"it needs a bndbox with numbers for {', '.join(EDGES)}") from None
            if builder.add_object(where, ids.setdefault(name, len(ids)), box):
                difficult.append(_text(element, "difficult").lower() in ("1", "true"))
    folders = set(map(dirname, used)) if source.path == source.folder else set()
    for image in source.image_files if folders else ():
        if image not in used and dirname(image) in folders:
            builder.summary.add("skipped: image with no XML file", image)
    if given is None:
        listed = find_names(source) or ()
        builder.name_classes(list(ids), listed if ids.keys() <= set(listed) else tuple(sorted(ids)))


def _parse(file: str) -> Element:
    try:
        root: Element = fromstring(read_bytes(file).lstrip())
    except (ParseError, ValueError, LookupError) as error:
        raise DatasetError(f"{file} cannot be read as XML: {error}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    return root


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def _number(element: Element, path: str) -> float:
    return float(_text(element, path))


def _size(root: Element) -> tuple[int, int] | None:
    try:
        return int(_number(root, "size/width")), int(_number(root, "size/height"))
    except (ValueError, OverflowError):
        return None


def _find_image(source: Source, builder: Builder, file: str, stated: str, split: str | None) -> str | None:
    """The XML file's own name comes first, as in VOC's tools: <filename> goes stale when files are renamed."""
    folder, stem = dirname(file), splitext(basename(file))[0]
    name = (parts_of(stated) or [""])[-1]
    own = stem if is_image(stem) else stem + (splitext(name)[1] if is_image(name) else ".jpg")
    # Annotations/a/1.xml is for JPEGImages/a/1.jpg, so its folder goes along as a hint.
    image = source.find_image(f"{basename(folder)}/{own}", folder, split)
    if image and name and name not in (own, stem):
        builder.summary.add(
            "repaired: <filename> that differs from the XML file's name, which was used", file
        )
    return image or (source.find_image(stated, folder, split) if name else None)


def _listed_splits(root: str) -> dict[str, list[str | None]]:
    """Map each stem to its splits, from ImageSets/Main. Lists for single classes are passed over."""
    folder = join(root, "ImageSets", "Main")
    lists = {splitext(basename(path))[0].lower(): path for path in (walk(folder) if isdir(folder) else [])}
    splits: dict[str, list[str | None]] = {}
    for name in sorted(lists, key=lambda name: (name == "trainval", split_order(standard_name(name)))):
        if split_order(split := standard_name(name)) < 3:
            for _, line in read_lines(lists[name]):
                stem = splitext(parts_of(line)[-1])[0] if is_image(line) else line
                own = splits.setdefault(stem, [])
                if split not in own and not (own and name == "trainval"):
                    own.append(split)
    return splits


class VocWriter(Writer):
    def image_folder(self, split: str) -> str:
        return "JPEGImages"

    def label_file(self, split: str, stem: str) -> str:
        return f"Annotations/{stem}.xml"

    def describe(self, sample: Sample, image: str, extras: dict[str, Any], notes: list[str]) -> str:
        root = Element("annotation")
        _add(root, filename=basename(image))
        _add(SubElement(root, "size"), width=sample.size[0], height=sample.size[1], depth=3)
        difficult = extras.get("difficult") or [False] * len(sample.boxes)
        for class_id, box, hard in zip(sample.classes, sample.boxes, difficult, strict=True):
            element = SubElement(root, "object")
            name = self.names[class_id] if class_id < len(self.names) else class_id
            _add(element, name=name, pose="Unspecified", truncated=0, difficult=int(hard))
            edges = {edge: f"{round(number, 3):.10g}" for edge, number in zip(EDGES, box, strict=True)}
            _add(SubElement(element, "bndbox"), **edges)
        indent(root)
        return tostring(root, encoding="unicode") + "\n"

    def index_files(self, splits: dict[str, Iterable[Written]]) -> Iterator[tuple[str, Iterable[str]]]:
        yield from super().index_files(splits)
        for split, images in splits.items():
            yield f"ImageSets/Main/{split}.txt", (f"{image.stem}\n" for image in images)


def _add(parent: Element, **children: object) -> None:
    for tag, value in children.items():
        SubElement(parent, tag).text = str(value)
