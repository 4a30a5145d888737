import numpy as np
import pytest

from yoloaug.datasets import DatasetError, DatasetWarning, ImageError, examples, load

pytestmark = pytest.mark.filterwarnings("ignore::yoloaug.datasets.DatasetWarning")
SIZE = (200, 100)
ROW, BOX = "1 0.5 0.5 0.2 0.4\n", [[80, 30, 120, 70]]
YAML = "train: images/train\nnames: [cat, dog]\n"


def one_image(make, rows, config=YAML, **options):
    files = {"data.yaml": config, "images/train/a.jpg": SIZE, "labels/train/a.txt": rows}
    return load(make(files), **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rows",
    [
        ROW,
        "1.0 .5 5e-1 0.2 0.4",
        "\ufeff\r\n1\t0.5\t0.5  0.2 0.4 \r\n\r\n",
        "1,0.5,0.5,0.2,0.4\n,,,,\n",
        "1, 0.5, 0.5, 0.2, 0.4",
        "1 0.5 0.5 0.2 0.4,",
        "1 0,5 0,5 0,2 0,4",
        "1;0,5;0,5;0,2;0,4",
        "# class x y w h\n1 0.5 0.5 0.2 0.4 # a dog",
    ],
)
def test_untidy_rows_equal_clean_ones(make, rows):
    (sample,) = one_image(make, rows)
    np.testing.assert_allclose(sample.boxes, BOX)
    assert sample.classes.tolist() == [1]


def test_a_rounding_overhang_is_no_complaint(make):
    dataset = one_image(make, "0 0.5 0.482319 0.2 0.964639")
    assert dataset[0].boxes[0, 1] == 0
    assert not dataset.summary


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1 100 50 40 40", "pixels"),
        ("2 0.5 0.5 0.2 0.4", "class is 2"),
        ("0.5 0.5 0.5 0.2 0.4", "class is 0.5"),
        ("1 0.5 0.5 0.2", "4 numbers"),
        ("1 0.5 0.5 0.2 0.4 0.9", "confidence"),
        ("1 0.5 nan 0.2 0.4", "finite"),
        ("1 0.1 0.1 0.5 nan 0.2 0.4", "finite"),
        ("dog 0.5 0.5 0.2 0.4", "not a class id"),
    ],
)
def test_a_bad_row_names_file_line_and_cause(make, row, cause):
    with pytest.raises(DatasetError, match=rf"a\.txt, line 3: .*{cause}"):
        one_image(make, f"{ROW}\n{row}")


def test_repairs_are_counted_in_one_warning(make):
    with pytest.warns(DatasetWarning) as caught:
        dataset = one_image(make, "0 0.5 0.5 0 0.4\n0 1 0.5 0.2 0.4\n0 1.5 0.5 0.2 0.4\n1 0.5 0.5 -0.2 0.4")
    assert len(caught) == 1
    np.testing.assert_allclose(dataset[0].boxes, [[180, 30, 200, 70], *BOX])
    assert [note.kind.split(":")[0] for note in dataset.summary] == ["skipped", "repaired"] * 2
    assert "a.txt, line 3: skipped: box outside its image" in dataset.summary.details()


def test_backgrounds_and_orphans(make):
    images = {f"images/train/{stem}.jpg": SIZE for stem in "ab"}
    dataset = load(make({"data.yaml": YAML, "labels/train/a.txt": "", "labels/train/c.txt": ROW, **images}))
    assert [len(sample.boxes) for sample in dataset] == [0, 0]
    assert dataset.summary.counts["skipped: label file with no image"] == 1


@pytest.mark.parametrize(
    "paths",
    [
        "train: ../train/images\nval: ../valid/images",
        "path: /content/gone\ntrain: train/images\nval: valid/images",
        "train: /home/test/set/train/images\nvalidation: /home/test/set/valid/images/",
        "Train: C:\\me\\train\\images\nval: [.\\valid\\images]\ntest:",
        "path: ../datasets/set\ntrain: train\nval: val.txt\ndownload: raise SystemExit",
        "",
    ],
)
@pytest.mark.parametrize("entry", ["set", "set/data.yaml"])
def test_stale_paths(make, paths, entry):
    files = {"set/data.yaml": f"{paths}\nnames: [cat, dog]", "set/val.txt": "D:\\old\\valid\\images\\1.JPG"}
    for split, row in (("train", ROW), ("valid", "0" + ROW[1:])):
        files |= {f"set/{split}/images/1.jpg": SIZE, f"set/{split}/labels/1.txt": row}
    if not paths:
        del files["set/val.txt"]
    dataset = load(make(files) / entry)
    assert [(sample.split, *sample.classes) for sample in dataset] == [("train", 1), ("val", 0)]


def test_two_candidate_folders_are_an_error(make):
    root = make(
        {"set/d.yaml": "train: ../train/images", "set/train/images/a.jpg": SIZE, "train/images/a.jpg": SIZE}
    )
    with pytest.raises(DatasetError, match="could be"):
        load(root / "set")


def test_a_missing_split_is_not_replaced_by_another(make):
    dataset = one_image(make, ROW, YAML + "val: ../valid/images\ntest: images/test")
    assert dataset.splits == {"train": 1}
    assert dataset.summary.counts["skipped: split whose folder or list is missing"] == 2


def test_one_folder_for_two_splits_is_loaded_once(make):
    dataset = one_image(make, ROW, YAML + "val: ./images/train/")
    assert [sample.split for sample in dataset] == ["train"]
    assert [sample.split for sample in dataset.select("valid")] == ["val"]
    with pytest.raises(DatasetError, match="has 'train', 'val'"):
        dataset.select("test")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.jpg": SIZE, "a.png": SIZE, "a.txt": ROW}, "could belong to"),
        ({"images/a.jpg": SIZE, "images/a.txt": "", "labels/a.txt": ROW}, "two label files"),
        ({"a.jpg": SIZE, "a.txt": ROW, "classes.txt": "a\nb", "obj.names": "b\na"}, "names="),
        ({"a.jpg": SIZE, "a.yaml": YAML, "b.yaml": YAML}, "each describe"),
        ({"a.jpg": SIZE, "a.txt": ROW, "a.xml": "<annotation/>"}, "format="),
        ({"a.txt": ROW}, "images="),
        ({"a.jpg": SIZE, "a.json": '{"shapes": []}'}, "a.json is not YOLO"),
        ({"a.jpg": SIZE, "a.json": '[{"image": "a.jpg", "annotations": []}]'}, "a.json is not YOLO"),
        ({"a.jpg": SIZE, "a.xml": "<annotations><image/></annotations>"}, "a.xml is not YOLO"),
        ({"a.jpg": SIZE, "a.csv": "filename,class"}, "a.csv is not YOLO"),
        ({"a.jpg": SIZE, "a.yaml": "names: [a"}, "not valid YAML"),
        ({"a.jpg": SIZE, "a.yaml": "names: [a]\nnc: 2"}, "2 classes, but 1"),
        ({"a.jpg": SIZE, "a.txt": ROW.encode("utf-16")}, "UTF-8"),
    ],
)
def test_what_is_ambiguous_names_its_cause(make, files, cause):
    with pytest.raises(DatasetError, match=cause):
        load(make(files))


@pytest.mark.parametrize(
    "files",
    [
        {
            "图片/1.jpg": SIZE,
            "图片/1.txt": ROW,
            "图片/classes.txt": "\ufeffno\r\ncafé\r\n",
            "图片/._1.jpg": b"",
        },
        {
            "images/Ab.JPG": SIZE,
            "labels/aB.TXT": ROW,
            "d.yml": "names: {0: no, 1: café}",
            "hyp.yaml": "lr0: 1",
        },
        {
            "images/a.jpg": SIZE,
            "labels/a.txt": ROW,
            "classes.txt": "no\ncafé",
            "notes.json": '{"categories": []}',
        },
        {
            "a.jpg": SIZE,
            "a.txt": ROW,
            "o.data": 'train = "t.txt"\nnames=o.names',
            "t.txt": "a.jpg",
            "o.names": "no\ncafé",
        },
        {"photos/a.b.png": SIZE, "boxes/a.b.txt": ROW, "obj.names": "no\ncafé"},
        {
            "x/a.jpg": SIZE,
            "x/a.txt": ROW,
            "x/b.jpg": SIZE,
            "train.txt": "data/x/a.jpg",
            "o.names": "no\ncafé",
        },
    ],
)
def test_bare_folders(make, files):
    (sample,) = load(make(files))
    np.testing.assert_allclose(sample.boxes, BOX)
    assert (sample.names, sample.split) == (("no", "café"), "train")


def test_a_class_without_a_name_keeps_its_id(make):
    assert one_image(make, ROW, "names:\n  0:\n  1: dog\n  3: cat").names == ("0", "dog", "2", "cat")


def test_a_download_is_never_run(make, tmp_path):
    script = f"download: open({str(tmp_path / 'ran')!r}, 'w')"
    assert len(one_image(make, ROW, f"{YAML}val: gone\n{script}")) == 1
    assert not (tmp_path / "ran").exists()


def test_a_background_does_not_take_its_namesakes_labels(make):
    dataset = load(
        make(
            {
                "images/train/1.jpg": SIZE,
                "labels/val/1.txt": ROW,
                "labels/val/2.txt": ROW,
                "images/val/2.jpg": SIZE,
            }
        )
    )
    assert [len(sample.boxes) for sample in dataset] == [0, 1]


DIAMOND = "0 0.5 0.1 0.7 0.5 0.5 0.9 0.3 0.5\n"


@pytest.mark.parametrize(
    ("rows", "line", "kind"),
    [
        (DIAMOND, "", "oriented"),
        (DIAMOND, "task: segment", "polygons"),
        (DIAMOND + "0 0.1 0.1 0.5 0.1 0.1 0.5", "", "polygons"),
        (DIAMOND + ROW, "", "polygons"),
        ("0 0.4 0.1 0.6 0.1 0.9 0.9 0.1 0.9", "", "polygons"),
        ("0 0.4 0.1 0.6 0.1 0.9 0.9 0.1 0.9", "task: obb", "oriented"),
        ("0 0.5 0.5 0.4 0.4 0.4 0.4 0.6 0.6", "kpt_shape: [2, 2]", "keypoints"),
        ("0 0.5 0.5 0.4 0.4 0.4 0.4 2 0.6 0.6 1", "", "keypoints"),
    ],
)
def test_kinds_of_row(make, rows, line, kind):
    (sample,) = one_image(make, rows, YAML + line)
    assert [name for name in ("polygons", "oriented", "keypoints") if getattr(sample, name) is not None] == [
        kind
    ]


@pytest.mark.parametrize(
    "rows", ["0 0.1 0.1 0.5 0.1 0.54 0.5 0.1 0.5", "0 0.5 0.5 0.4 0.4 0.4 0.4 0.6 0.6\n" * 3]
)
def test_rows_of_doubtful_kind_ask(make, rows):
    with pytest.raises(DatasetError, match="task="):
        one_image(make, rows)


def test_a_box_among_polygons_has_no_rings(make):
    (sample,) = one_image(make, ROW + DIAMOND)
    assert sample.polygons[0] == []
    np.testing.assert_allclose(sample.polygons[1], [[[100, 10], [140, 50], [100, 90], [60, 50]]])
    assert one_image(make, ROW + DIAMOND, task="detect")[0].polygons is None


def test_images_stay_closed_until_needed(make):
    dataset = load(make({"a.jpg": SIZE, "b.jpg": b"not an image"}))
    assert dataset[0].image.shape == (100, 200, 3)
    assert dataset[0].image is not dataset[0].image
    with pytest.raises(ImageError, match=r"b\.jpg"):
        dataset[1]
    checked = dataset.checked()
    assert (len(checked), checked.summary.counts["skipped: unreadable image"]) == (1, 1)


def test_examples_start_with_train_and_need_no_repair():
    dataset = examples()
    assert [sample.split for sample in dataset] == ["train"] * 4 + ["val"] * 2
    assert not dataset.summary
    assert dataset[1:][0].path == dataset[-5].path
