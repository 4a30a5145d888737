"""Real exports, counted by other tools. They are not part of the project: see docs/datasets.md."""

import json
import os
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from yoloaug.datasets import load, save

ROOT = Path(os.environ.get("YOLOAUG_DATASETS", ""))
EXPECTED = json.loads((ROOT / "expected.json").read_bytes()) if ROOT.name else {}
pytestmark = [
    pytest.mark.skipif(not EXPECTED, reason="YOLOAUG_DATASETS is not set"),
    pytest.mark.filterwarnings("ignore::yoloaug.datasets.DatasetWarning"),
]


def load_entry(name):
    expected = EXPECTED[name]
    images = ROOT / expected["images_dir"] if name.startswith("cvat") else None
    return load(ROOT / expected["entry"], images=images)


@pytest.mark.parametrize("name", EXPECTED)
def test_counts(name):
    expected, dataset = EXPECTED[name], load_entry(name)
    counts = dataset.summary.counts
    assert len(dataset) == expected["images"]
    assert list(dataset.names) == expected["class_names"]
    for kind, key in {
        "skipped: crowd region": "crowd_objects",
        "skipped: box with no area": "zero_area_boxes",
        "skipped: missing image": "listed_images_absent",
        "skipped: label file with no image": "label_files_without_image",
    }.items():
        assert counts[kind] == expected.get(key, 0), kind
    skipped = expected.get("crowd_objects", 0) + expected.get("zero_area_boxes", 0)
    found = Counter(dataset.names[i] for sample in dataset for i in sample.classes)
    assert not found - Counter(expected["objects_per_class"])
    assert found.total() == expected["objects"] - skipped
    first = dataset[0]
    task = "pose" if first.keypoints is not None else "obb" if first.oriented is not None else None
    task = task or ("segment" if first.polygons is not None else "detect")
    assert task == expected["task"].replace("none", "detect")
    assert all(sample.image.shape == (*sample.size[::-1], 3) for sample in dataset)


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize(
    ("format", "within"), [("yolo", 0.01), ("voc", 0.01), ("coco", 0.01), ("keras-yolo3", 1)]
)
def test_round_trip(tmp_path, name, format, within):
    dataset = load_entry(name)[::4]
    save(dataset, tmp_path, format)
    saved = {(sample.split, sample.path.stem): sample for sample in load(tmp_path)}
    assert len(saved) == len(dataset)
    for before in dataset:
        after = saved[before.split, before.path.stem]
        assert after.classes.tolist() == before.classes.tolist()
        np.testing.assert_allclose(after.boxes, before.boxes, atol=within)


def labels_by_image(dataset):
    return {
        sample.path.name: sorted(
            (dataset.names[i], *box.round(1)) for i, box in zip(sample.classes, sample.boxes, strict=True)
        )
        for sample in dataset
    }


def test_formats_agree_on_the_same_boxes():
    yolo, voc, coco = (
        labels_by_image(load_entry(f"cvat-three-formats:{f}")) for f in ("yolo", "voc", "coco")
    )
    assert yolo == voc == coco
    assert labels_by_image(load_entry("keras-lines")) == labels_by_image(load_entry("keras-lines:voc"))


def test_coco_names_give_the_flip_index_that_ultralytics_states():
    assert load_entry("tiny-coco:keypoints").flip_index == load_entry("coco8-pose").flip_index


def test_splits():
    assert load_entry("bccd-voc").splits == {"train": 29, "val": 13, "test": 8}
    assert load_entry("roboflow-apricot").splits == {"train": 12, "val": 1, "test": 1}
    assert load_entry("roboflow-chess-coco").splits == {"test": 4}
    assert load_entry("coco128").splits == {"train": 128, "val": 128}


def test_every_orientation_shows_the_same_scene():
    first, *others = (sample.image[::20, ::20].astype(int) for sample in load_entry("exif-orientation"))
    assert all(np.median(abs(other - first)) < 5 for other in others)
