"""COCO: a JSON file for each split, with boxes, polygons and keypoints in pixels."""

# ruff: noqa: PTH119, PTH120

import json
import pickle
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count
from os.path import basename, dirname
from typing import Any, NamedTuple

import cv2
import numpy as np

from yoloaug.datasets.builder import Builder
from yoloaug.datasets.files import OPENING, Source, opening, read_bytes
from yoloaug.datasets.splits import split_of_folder, split_order
from yoloaug.datasets.summary import DatasetError
from yoloaug.datasets.writer import Writer, Written
from yoloaug.sample import Sample

Json = dict[str, Any]
_SIDE = re.compile(r"left|right|(?<![a-z])[lr](?![a-z])")
_OTHER_SIDE = {"left": "right", "right": "left", "l": "r", "r": "l"}


def recognise(source: Source) -> list[str]:
    files = source.asked_for(".json")
    if source.path != source.folder:
        return files
    found = [path for path in files if _is_coco(opening(path))]
    # An empty file among them is a split whose export failed, which reading it will report.
    return found and found + [path for path in files if not opening(path) and source.split_of(path)]


def _is_coco(text: str) -> bool:
    """Categories alone are just a list of names, unless they are too many to see past."""
    keys = "images|annotations" + "|categories" * (len(text) == OPENING)
    return not text.lstrip().startswith("[") and bool(re.search(rf'"({keys})"\s*:\s*\[', text))


class _Annotation(NamedTuple):
    """One annotation, packed: as Python objects, a large file's annotations take several times its size."""

    image: str
    keypoint_count: int
    fields: bytes


def _pack(fields: Json) -> Json | _Annotation:
    if "image_id" not in fields or not ("bbox" in fields or "segmentation" in fields):
        return fields
    count = len(keypoints) // 3 if isinstance(keypoints := fields.get("keypoints"), list) else 0
    return _Annotation(sys.intern(_key(fields["image_id"])), count, pickle.dumps(fields))


def read(source: Source, builder: Builder) -> None:
    given = builder.names
    classes: dict[tuple[str, int], int] = {}  # a name may occur twice, as a parent and as its child
    for file in sorted(recognise(source), key=lambda path: split_order(source.split_of(path))):
        try:
            data = json.loads(read_bytes(file), object_hook=_pack)
        except (ValueError, RecursionError) as error:
            raise DatasetError(f"{file} cannot be read as JSON: {error}") from None
        if not (isinstance(data, dict) and "images" in data and "categories" in data):
            if source.path == file:
                raise DatasetError(f"{file} is not a COCO dataset: it needs 'images' and 'categories'")
            builder.summary.add("skipped: JSON file without images and categories", file)
            continue
        try:
            by_image = _group_annotations(file, data.get("annotations") or [])
            ids = _class_ids(data["categories"], classes, given)
            builder.names = given or tuple(name for name, _ in classes)
            _read_keypoint_layout(builder, file, data)
            _read_images(source, builder, file, data, by_image, ids)
        except DatasetError:
            raise
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise DatasetError(f"{file}: an image or a category {_fault(error)}") from None


def _group_annotations(file: str, annotations: list[Any]) -> dict[str, list[int]]:
    """Map each image's id to the places of its annotations."""
    by_image = defaultdict(list)
    for place, annotation in enumerate(annotations):
        if not isinstance(annotation, _Annotation):
            raise DatasetError(
                f"{file}, annotation {place + 1}: it needs an image_id and a bbox or segmentation"
            )
        by_image[annotation.image].append(place)
    return by_image


def _fault(error: Exception) -> str:
    return f"has no {error}" if isinstance(error, KeyError) else f"has a wrong value: {error}"


def _key(identifier: Any) -> str:
    """Tools write the same id as 1, 1.0 and "1"."""
    return str(identifier).removesuffix(".0")


def _class_ids(
    categories: list[Json], classes: dict[tuple[str, int], int], given: tuple[str, ...] | None
) -> dict[str, int | None]:
    """Number the categories from 0 in the order of their ids, matching those of earlier files by name."""
    ids: dict[str, int | None] = {}
    seen: Counter[str] = Counter()
    places = {name: i for i, name in enumerate(given or ())}
    for category in sorted(categories, key=lambda category: _key(category["id"]).zfill(20)):
        name, key = str(category["name"]), _key(category["id"])
        if key in ids:
            raise ValueError(f"two categories have the id {key}")
        seen[name] += 1
        ids[key] = places.get(name) if given else classes.setdefault((name, seen[name]), len(classes))
    return ids


def _read_keypoint_layout(builder: Builder, file: str, data: Json) -> None:
    lengths = {annotation.keypoint_count for annotation in data.get("annotations") or ()}
    layouts = [category for category in data["categories"] if category.get("keypoints")]
    names = {tuple(map(str, category["keypoints"])) for category in layouts}
    counts = (lengths | set(map(len, names)) | {builder.keypoint_count}) - {0}
    if not counts or builder.task not in (None, "pose"):
        return
    if len(counts) > 1 or len(names) > 1:
        raise DatasetError(f"{file}: objects have different sets of keypoints; task='detect' leaves them out")
    builder.set_keypoint_count(counts.pop())
    if layouts:
        builder.keypoint_names = names.pop()
        if flip_index := layouts[0].get("flip_idx") or mirror_pairs(builder.keypoint_names):
            builder.set_flip_index(flip_index, f"{file}: flip_idx")


def mirror_pairs(names: tuple[str, ...]) -> list[int] | None:
    """Derive a flip index from names that say left and right, or None if they do not settle it.

    >>> mirror_pairs(("nose", "left_eye", "right_eye", "L ear", "R ear"))
    [0, 2, 1, 4, 3]
    """
    own = [name.lower() for name in names]
    mirrored = [_SIDE.sub(lambda side: _OTHER_SIDE[side[0]], name) for name in own]
    if mirrored == own or set(mirrored) != set(own) or len(set(own)) < len(own):
        return None
    return [own.index(name) for name in mirrored]


def _read_images(
    source: Source,
    builder: Builder,
    file: str,
    data: Json,
    by_image: dict[str, list[int]],
    ids: dict[str, int | None],
) -> None:
    if repeated := [
        key for key, n in Counter(_key(image["id"]) for image in data["images"]).items() if n > 1
    ]:
        raise DatasetError(
            f"{file}: two images have the id {repeated[0]}, so their labels cannot be told apart"
        )
    split, folder = source.split_of(file), dirname(file)
    for image in data["images"]:
        places = by_image.pop(_key(image["id"]), [])
        if not isinstance(name := image.get("file_name"), str):
            raise DatasetError(f"{file}: the image with id {image['id']} has no file_name")
        if not (path := source.find_image(name.strip(), folder, split)):
            builder.summary.add("skipped: missing image", f"{file}, {name}")
            continue
        size = int(float(image.get("width") or 0)), int(float(image.get("height") or 0))
        crowds: list[Json] = []
        own_split = split or split_of_folder(dirname(path), source.images or source.root)
        if builder.add_image(path, own_split, file, size, {"crowds": crowds}):
            for place in places:
                where, annotation = f"annotation {place + 1}", pickle.loads(data["annotations"][place].fields)
                try:
                    _read_annotation(builder, where, annotation, ids, crowds)
                except DatasetError:
                    raise
                except (KeyError, TypeError, ValueError) as error:
                    raise builder.error(where, f"it {_fault(error)}") from None
    for place in chain.from_iterable(by_image.values()):
        builder.summary.add(
            "skipped: annotation of an image that is not listed", f"{file}, annotation {place + 1}"
        )


def _read_annotation(
    builder: Builder, where: str, annotation: Json, ids: dict[str, int | None], crowds: list[Json]
) -> None:
    if (class_id := ids.get(key := _key(annotation["category_id"]))) is None:
        raise builder.error(where, f"category {key} is not in {'names' if key in ids else 'categories'}")
    if annotation.get("iscrowd") in (1, "1"):
        builder.note(where, "skipped: crowd region")
        kept: Json = {key: annotation[key] for key in ("bbox", "area", "segmentation") if key in annotation}
        crowds.append({"category_id": class_id + 1, "iscrowd": 1, **kept})
        return
    box = None
    if annotation.get("bbox"):
        x, y, width, height = map(float, annotation["bbox"])
        box = x, y, x + width, y + height
    if isinstance(attributes := annotation.get("attributes"), dict) and attributes.get("rotation"):
        builder.note(where, "skipped: rotation of a box, which is not part of COCO")
    outlines = annotation.get("segmentation") or []
    if isinstance(outlines, dict):
        builder.note(where, "skipped: run-length mask (its box is kept)")
        outlines = []
    elif outlines and not isinstance(outlines[0], list):
        outlines = [outlines]
    rings = [list(map(float, ring)) for ring in outlines if len(ring) >= 6 and len(ring) % 2 == 0]
    if len(rings) < sum(map(bool, outlines)):
        builder.note(where, "skipped: polygon that is not three or more points (its box is kept)")
    keypoints = list(map(float, annotation.get("keypoints") or ())) if builder.keypoint_count else []
    if len(keypoints) not in (0, 3 * builder.keypoint_count):
        raise ValueError("keypoints must be triples of x, y and visibility")
    builder.add_object(where, class_id, box, rings, keypoints=keypoints)


class CocoWriter(Writer):
    def held(self) -> tuple[str, ...]:
        return tuple(kind for kind in self.kinds if kind != "oriented")

    def describe(self, sample: Sample, image: str, extras: dict[str, Any], notes: list[str]) -> str:
        keypoints = self.keypoints(sample, notes) if self.keypoint_count else None
        annotations = []
        for i, (x1, y1, x2, y2) in enumerate(sample.boxes):
            rings = sample.polygons[i] if sample.polygons else []
            area = sum(cv2.contourArea(ring.astype(np.float32)) for ring in rings)
            annotation = {
                "category_id": int(sample.classes[i]) + 1,
                "iscrowd": 0,
                "bbox": _rounded([x1, y1, x2 - x1, y2 - y1]),
                "area": round(area or (x2 - x1) * (y2 - y1), 3),
                "segmentation": [_rounded(ring) for ring in rings],
            }
            if keypoints is not None:
                annotation["keypoints"] = [int(n) if n % 1 == 0 else n for n in _rounded(keypoints[i])]
                annotation["num_keypoints"] = int((keypoints[i, :, 2] > 0).sum())
            annotations.append(annotation)
        for crowd in extras.get("crowds", ()):
            absent = {"keypoints": [0] * 3 * self.keypoint_count, "num_keypoints": 0}
            annotations.append(crowd | absent if self.keypoint_count else crowd)
        entry = {"file_name": basename(image), "width": sample.size[0], "height": sample.size[1]}
        return f"{json.dumps(entry)}\n{json.dumps(annotations)}"

    def index_files(self, splits: dict[str, Iterable[Written]]) -> Iterator[tuple[str, Iterable[str]]]:
        for split, images in splits.items():
            yield f"annotations/instances_{split}.json", self._document(images)

    def _document(self, images: Iterable[Written]) -> Iterator[str]:
        """Yield the JSON in pieces, so that memory does not grow with the export. `images` is read twice."""
        layout: Json = {}
        if self.keypoint_count:
            names = self.keypoint_names or [str(i) for i in range(self.keypoint_count)]
            layout = {"keypoints": names, "skeleton": []}
            layout |= {"flip_idx": self.flip_index} if self.flip_index else {}
        categories = [{"id": i, "name": name, **layout} for i, name in enumerate(self.names, 1)]
        yield f'{{"info": {{}}, "licenses": [], "categories": {json.dumps(categories)},\n"images": ['
        for number, image in enumerate(images, 1):
            yield _item(number, json.loads(image.text.partition("\n")[0]))
        yield '],\n"annotations": ['
        ids = count(1)
        for number, image in enumerate(images, 1):
            for annotation in json.loads(image.text.partition("\n")[2]):
                yield _item(next(ids), {"image_id": number, **annotation})
        yield "]}\n"


def _item(number: int, fields: Json) -> str:
    return "," * (number > 1) + "\n" + json.dumps({"id": number, **fields})


def _rounded(numbers: Any) -> list[float]:
    return list(np.round(numbers, 3).ravel().tolist())
