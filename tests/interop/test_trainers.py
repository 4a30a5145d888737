"""Other libraries read what we write."""

import os

import numpy as np
import pytest

import yoloaug as ya
from yoloaug.datasets.rings import split_parts
from yoloaug.training import collate_dict

os.environ["YOLO_OFFLINE"] = "1"
pytestmark = pytest.mark.filterwarnings("ignore::yoloaug.datasets.DatasetWarning")


def draws(task, count=40):
    """Hard draws, in which objects are cut into parts, and corners and keypoints leave the canvas."""
    pool = []
    for sample in ya.examples().select("train"):
        corners = sample.boxes[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]
        labels = {
            "detect": {"polygons": None},
            "segment": {"polygons": [[], *sample.polygons[1:]]},
            "obb": {"polygons": None, "oriented": corners},
            "pose": {
                "polygons": None,
                "keypoints": np.dstack([corners, corners[..., 0] * 0 + 2]),
                "flip_index": [1, 0, 3, 2],
            },
        }
        pool.append(sample.replace(**labels[task]))
    pipeline = ya.recipes.yolov5(128, degrees=90, scale=0.9, shear=10, mosaic=0.5)
    return [pipeline(pool[i % 4], seed=i, pool=pool) for i in range(count)]


@pytest.mark.parametrize("task", ["detect", "segment", "obb", "pose"])
def test_ultralytics_flags_nothing(tmp_path, monkeypatch, task):
    data = pytest.importorskip("ultralytics.data")
    monkeypatch.setattr(data.utils, "check_font", lambda *_: None)  # it would download one
    samples = [sample.replace(path=f"{i:02}.jpg") for i, sample in enumerate(draws(task))]
    ya.save(samples, tmp_path)
    config = data.utils.check_det_dataset(str(tmp_path / "data.yaml"), autodownload=False)
    theirs = data.YOLODataset(config["train"], data=config, task=task, imgsz=128, augment=False)
    assert data.utils.load_dataset_cache_file(tmp_path / "labels/train.cache")["msgs"] == []
    for sample, label in zip(samples, theirs.labels, strict=True):
        assert label["cls"].ravel().tolist() == sample.classes.tolist()
        if task != "obb":
            np.testing.assert_allclose(label["bboxes"], ya.collate([sample])[1][:, 2:], atol=1e-4)
    assert theirs[0]["img"].shape == (3, 128, 128)


def test_ultralytics_reads_an_export_that_has_only_val(tmp_path, monkeypatch):
    data = pytest.importorskip("ultralytics.data")
    monkeypatch.setattr(data.utils, "check_font", lambda *_: None)
    ya.save(ya.examples().select("val"), tmp_path)
    config = data.utils.check_det_dataset(str(tmp_path / "data.yaml"), autodownload=False)
    assert len(data.YOLODataset(config["val"], data=config, task="segment", augment=False)) == 2


@pytest.mark.parametrize("task", ["detect", "obb", "pose"])
def test_ultralytics_takes_a_training_step(task):
    tasks = pytest.importorskip("ultralytics.nn.tasks")
    model = {
        "detect": lambda: tasks.DetectionModel("yolov8n.yaml", nc=16, verbose=False),
        "obb": lambda: tasks.OBBModel("yolov8n-obb.yaml", nc=16, verbose=False),
        "pose": lambda: tasks.PoseModel("yolov8n-pose.yaml", nc=16, data_kpt_shape=(4, 3), verbose=False),
    }[task]()
    model.args = pytest.importorskip("ultralytics.cfg").get_cfg()
    batch = collate_dict(draws(task, 2))
    loss = model.loss(batch | {"img": batch["img"] / 255})[0]
    loss.sum().backward()
    assert loss.isfinite().all()
    assert loss[0] > 0


def test_angles_are_as_ultralytics_gives_them():
    ops = pytest.importorskip("ultralytics.utils.ops")
    samples = draws("obb", 8)
    theirs = ops.xyxyxyxy2xywhr(np.concatenate([sample.oriented for sample in samples]).astype(np.float32))
    np.testing.assert_allclose(collate_dict(samples)["bboxes"], theirs / (128, 128, 128, 128, 1), atol=1e-4)


def test_the_bridges_of_ultralytics_converter_come_apart():
    converter = pytest.importorskip("ultralytics.data.converter")
    parts = [[(x, y), (x + 4, y), (x + 4, y + 4), (x, y + 4)] for x, y in ((0, 0), (10, 7), (20, 1), (31, 9))]
    joined = np.concatenate(converter.merge_multi_segment([np.ravel(part).tolist() for part in parts]))
    assert sorted(map(sorted, split_parts(list(map(tuple, joined.tolist()))))) == sorted(map(sorted, parts))


@pytest.mark.parametrize(("task", "metric"), [("detect", "bbox"), ("segment", "bbox"), ("pose", "keypoints")])
def test_pycocotools_scores_the_labels_as_perfect(tmp_path, task, metric):
    evaluation = pytest.importorskip("pycocotools.cocoeval")
    samples = draws(task, 12)
    ya.save(samples, tmp_path, "coco")
    truth = pytest.importorskip("pycocotools.coco").COCO(tmp_path / "annotations/instances_train.json")
    found = []
    for number, sample in enumerate(samples, 1):
        for i, (x1, y1, x2, y2) in enumerate(sample.boxes):
            place = (
                {"keypoints": sample.keypoints[i].ravel()}
                if task == "pose"
                else {"bbox": [x1, y1, x2 - x1, y2 - y1]}
            )
            found.append({"image_id": number, "category_id": sample.classes[i] + 1, "score": 1, **place})
            if task == "pose" and not sample.keypoints[i, :, 2].any():
                found.pop()
    scorer = evaluation.COCOeval(truth, truth.loadRes(found), metric)
    scorer.params.kpt_oks_sigmas = np.full(4, 0.05)
    scorer.evaluate(), scorer.accumulate(), scorer.summarize()
    assert scorer.stats[0] == pytest.approx(1)
    for annotation in truth.anns.values():
        if annotation["segmentation"] and annotation["area"] > 300:
            assert truth.annToMask(annotation).sum() == pytest.approx(annotation["area"], rel=0.15)
