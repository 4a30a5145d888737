import json
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

import yoloaug as ya
from yoloaug.datasets import DatasetError, DatasetWarning, augment

pytestmark = pytest.mark.filterwarnings("ignore::yoloaug.datasets.DatasetWarning")
FORMATS = ["yolo", "voc", "coco", "keras-yolo3"]
NAMES = ("no", "café <&> $x$", "猫: #1", "010")
MOSAIC = ya.recipes.yolov5(64)


def random_sample(rng, kind, **options):
    size, count = rng.integers(20, 90, 2), rng.integers(4)
    low = rng.uniform(0, 0.4, (count, 1, 2)) * size
    square = low + np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * rng.uniform(2, 5, (count, 1, 2))
    labels = {
        "boxes": {"boxes": square[:, ::2].reshape(-1, 4)},
        "polygons": {"polygons": [[ring, ring[:3] + 6][: rng.integers(1, 3)] for ring in square]},
        "oriented": {"oriented": (square - low) @ [[0.8, 0.6], [-0.6, 0.8]] + low},
        "keypoints": {
            "boxes": square[:, ::2].reshape(-1, 4),
            "keypoints": np.dstack([square, rng.integers(1, 3, (count, 4))]),
            "flip_index": [1, 0, 3, 2],
        },
    }[kind]
    image = rng.integers(0, 256, (*size[::-1], 3), np.uint8)
    return ya.Sample(image, classes=rng.integers(4, size=count), names=NAMES, **labels, **options)


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.mark.parametrize(
    ("format", "kind"),
    [
        *(("yolo", kind) for kind in ("boxes", "polygons", "oriented", "keypoints")),
        *(("coco", kind) for kind in ("boxes", "polygons", "keypoints")),
        ("voc", "boxes"),
        ("keras-yolo3", "boxes"),
    ],
)
@given(seed=st.integers(0, 1000))
@settings(max_examples=15)
def test_round_trip(format, kind, seed):
    rng = np.random.default_rng(seed)
    samples = [random_sample(rng, kind, split=split, path="x/a b.png") for split in ("train", "val", "test")]
    if format == "keras-yolo3":
        samples = [sample.replace(boxes=sample.boxes.round()) for sample in samples]
    with tempfile.TemporaryDirectory() as folder:
        assert not ya.save(samples, folder, format)
        assert not any(Path(folder).name.encode() in data for data in contents(Path(folder)).values())
        for before, after in zip(samples, ya.load(folder), strict=True):
            assert (after.names, after.split, after.flip_index) == (NAMES, before.split, before.flip_index)
            assert (after.image == before.image).all()
            assert after.classes.tolist() == before.classes.tolist()
            np.testing.assert_allclose(after.boxes, before.boxes.clip(0), atol=0.01)
            if kind == "polygons":
                for old, new in zip(before.polygons, after.polygons or [], strict=True):
                    assert len(old) == len(new)
                    old, new = (shapely.MultiPolygon(map(shapely.Polygon, rings)) for rings in (old, new))
                    assert old.hausdorff_distance(new) < 0.01
            else:
                np.testing.assert_allclose(
                    getattr(after, kind).clip(0), getattr(before, kind).clip(0), atol=0.01
                )


@pytest.mark.parametrize(
    ("format", "kind", "said"),
    [
        ("voc", "polygons", "polygons"),
        ("coco", "oriented", "oriented boxes"),
        ("keras-yolo3", "keypoints", "keypoints"),
        ("keras-yolo3", "boxes", "whole pixels"),
    ],
)
def test_says_what_a_format_cannot_hold(tmp_path, format, kind, said):
    rng = np.random.default_rng(0)
    with pytest.warns(DatasetWarning, match=said):
        ya.save((random_sample(rng, kind) for _ in range(4)), tmp_path, format)


@pytest.mark.parametrize("format", FORMATS)
def test_namesakes_do_not_collide(tmp_path, format):
    paths = ["a/x.png", "b/x.png", "X.png", "x-2.png", "classes.png", "readme.png", None, None]
    samples = [
        ya.Sample(np.zeros((20, 30, 3), np.uint8), [[0, 0, 2 + i, 9]], path=p) for i, p in enumerate(paths)
    ]
    ya.save(samples, tmp_path, format)
    assert sorted(round(sample.boxes[0, 2]) for sample in ya.load(tmp_path)) == list(range(2, 10))
    assert len({name.lower() for name in contents(tmp_path)}) == len(contents(tmp_path))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("split", ["val", "test"])
def test_held_out_images_never_come_back_as_train(tmp_path, format, split):
    ya.save([sample.replace(split=split) for sample in ya.examples()[:2]], tmp_path, format)
    assert ya.load(tmp_path).splits == {split: 2}


def test_deep_pixels_survive(tmp_path):
    ya.save([ya.Sample(np.full((9, 9, 3), [1024, 1100, 0], np.uint16), path="a.jpg")], tmp_path)
    assert ya.load(tmp_path)[0].image[0, 0].tolist() == [1024, 1100, 0]


@pytest.fixture
def source(tmp_path):
    return Path(shutil.copytree(ya.examples()[0].path.parents[2], tmp_path / "source"))


def test_only_train_is_augmented_and_only_with_train(source, tmp_path):
    sources = set()

    def watched(sample, **options):
        result = MOSAIC(sample, **options)
        sources.update(source.path.parent.name for source in result.trace.sources)
        return result

    before = contents(source)
    augment(ya.load(source), watched, tmp_path / "out", copies=2, originals=True)
    after = contents(tmp_path / "out")
    assert ya.load(tmp_path / "out").splits == {"train": 12, "val": 2}
    assert all(after[name] == data for name, data in before.items() if name.startswith(("images", "labels")))
    assert after["images/train/cat_aug0.jpg"] != after["images/train/cat_aug1.jpg"]
    assert sources == {"train"}
    assert contents(source) == before


@pytest.mark.parametrize("format", FORMATS)
def test_bytes_depend_on_the_seed_and_not_on_jobs(source, tmp_path, format):
    for name, options in {"a": {}, "b": {"jobs": 2}, "c": {"seed": 1}}.items():
        augment(ya.load(source), MOSAIC, tmp_path / name, format, copies=5, **options)
    a, b, c = (contents(tmp_path / name) for name in "abc")
    assert a == b
    assert all(a[name] != c[name] for name in a if name.endswith("_aug0.jpg"))


def test_an_unreadable_image_changes_nothing_else(source, tmp_path):
    augment(ya.load(source), MOSAIC, tmp_path / "clean", copies=3)
    photo = (source / "images/train/cat.jpg").read_bytes()
    (source / "images/train/broken.jpg").write_bytes(photo[:5000])
    (source / "images/val/empty.png").write_bytes(b"")
    summary = augment(ya.load(source), MOSAIC, tmp_path / "out", copies=3)
    assert summary.counts == {"skipped: unreadable image": 2}
    assert "broken.jpg: it is truncated" in summary.details()
    assert contents(tmp_path / "out") == contents(tmp_path / "clean")


def test_a_val_that_is_train_is_exported_unaugmented(source, tmp_path):
    config = source / "data.yaml"
    config.write_text(config.read_text().replace("images/val", "images/train") + "download: echo hello\n")
    augment(ya.load(source), MOSAIC, tmp_path / "out")
    assert (tmp_path / "out/images/val/cat.jpg").read_bytes() == (
        source / "images/train/cat.jpg"
    ).read_bytes()
    assert b"download" not in (tmp_path / "out/data.yaml").read_bytes()


@pytest.mark.parametrize("change", ["seed", "copies", "pipeline", "function", "label", "image", "version"])
def test_two_runs_are_never_mixed(source, tmp_path, change):
    def turning(degrees):
        return ya.Pipeline([ya.Rotate(lambda rng: degrees * rng.random())])

    out, run = tmp_path / "out", {"pipeline": turning(10), "seed": 0, "copies": 1}
    augment(ya.load(source), folder=out, **run)
    augment(ya.load(source), folder=out, **run | {"pipeline": turning(10)})
    if change == "label":
        (source / "labels/train/cat.txt").write_text("")
    elif change == "image":
        shutil.copy(source / "images/val/coins.jpg", source / "images/val/camera.jpg")
    elif change == "version":
        manifest = out / ".yoloaug.json"
        manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 2}))
    else:
        run |= {"pipeline": {"pipeline": MOSAIC}, "function": {"pipeline": turning(11)}}.get(
            change, {change: 2}
        )
    before = contents(out)
    with pytest.raises(DatasetError, match="earlier export"):
        augment(ya.load(source), folder=out, **run)
    assert contents(out) == before


@pytest.mark.parametrize(
    "place", ["source", "source/labels", "source/data.yaml", "source/images/val/new", "."]
)
def test_other_files_are_never_written_among(source, tmp_path, place):
    before = contents(tmp_path)
    for write in (ya.save, lambda d, f: ya.save(list(d), f), lambda d, f: augment(d, MOSAIC, f)):
        with pytest.raises(DatasetError, match="choose a"):
            write(ya.load(source), tmp_path / place)
    assert contents(tmp_path) == before


def test_an_export_inside_the_source_is_not_read_as_source(source):
    (source / "data.yaml").unlink()
    for _ in range(2):
        augment(ya.load(source), MOSAIC, source / "train_augmented")
    assert len(ya.load(source)) == len(ya.load(source / "train_augmented")) == 6
