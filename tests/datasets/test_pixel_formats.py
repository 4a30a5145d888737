"""Pascal VOC, COCO and keras-yolo3, whose coordinates are pixels."""

import json

import pytest
from PIL import Image

from yoloaug.datasets import DatasetError, ImageError, load, save

pytestmark = pytest.mark.filterwarnings("ignore::yoloaug.datasets.DatasetWarning")
SIZE, BOX = (200, 100), [[10, 20, 72, 90]]


def voc(name="café", filename="a.jpg", size=SIZE, extra=""):
    box = "<bndbox><xmin> 10 </xmin><ymin>20</ymin><xmax>72.0</xmax><ymax>90</ymax></bndbox>"
    return (
        f"<annotation><filename>{filename}</filename><size><width>{size[0]}</width><height>{size[1]}</height>"
        f"</size><object><name>{name}</name>{extra}{box}</object></annotation>"
    )


def coco(file_name="a.jpg", *annotations, **changes):
    shared = {"image_id": 7, "category_id": 90, "bbox": [10, 20, 62, 70]}
    document = {
        "images": [{"id": 7, "file_name": file_name, "width": 200, "height": 100}],
        "categories": [{"id": 90, "name": "café"}, {"id": 9, "name": "cat"}],
        "annotations": [shared | annotation for annotation in annotations or [{}]],
    }
    return json.dumps(document | changes)


@pytest.mark.parametrize(
    "files",
    [
        {"Annotations/a.xml": voc(), "JPEGImages/a.jpg": SIZE, "SegmentationClass/a.png": SIZE},
        {"a.xml": "\ufeff\n" + voc(size=(0, 0), filename="C:\\old\\a.jpeg"), "a.PNG": SIZE},
        {"1.xml": voc(), "img/a.jpg": SIZE},
        {"b.xml": voc(), "b.jpg": SIZE},
        {"a.xml": voc(extra="<part><name>hand</name><bndbox><xmin>1</xmin></bndbox></part>"), "a.jpg": SIZE},
        {"x.json": coco(" a.jpg "), "a.jpg": SIZE},
        {"x.json": json.dumps({"categories": [], "info": "x" * 70_000} | json.loads(coco())), "a.jpg": SIZE},
        {"annotations/x.json": coco("/gone/images/a.jpg"), "images/a.jpg": SIZE},
        {
            "x.json": "\ufeff" + coco("图片\\a.jpg", {"image_id": "7", "category_id": 90.0}),
            "图片/a.jpg": SIZE,
        },
        {"x.txt": "/gone/img (1).jpg 10,20,72.0,90,1.0", "x/img (1).jpg": SIZE, "classes.txt": "cat\ncafé"},
        {"x.txt": '\r\n"a.jpg"\t10, 20, 72, 90, 0 \r\n', "a.jpg": SIZE, "model_data/my_classes.txt": "café"},
    ],
)
def test_one_box_however_it_is_written(make, files):
    (sample,) = load(make(files))
    assert (sample.boxes.tolist(), sample.names[sample.classes[0]]) == (BOX, "café")
    assert sample.path.parent.name != "SegmentationClass"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"x.json": coco(), "b/a.jpg": SIZE, "c/a.jpg": SIZE}, "could be"),
        ({"a.xml": voc(), "b/a.jpg": SIZE, "c/a.jpg": SIZE}, "could be"),
        ({"x.txt": "/gone/a.jpg 1,2,3,4,0", "b/a.jpg": SIZE, "c/a.jpg": SIZE}, "could be"),
        ({"train.json": coco(), "val/a.jpg": SIZE}, "no usable image"),
        ({"x.json": coco("b/a.jpg"), "b/other.jpg": SIZE, "c/a.jpg": SIZE}, "no usable image"),
        ({"x.json": coco(), "y.json": coco(), "a.jpg": SIZE}, "labelled twice"),
        ({"x.json": coco("a.jpg", {}, {"category_id": 1}), "a.jpg": SIZE}, "annotation 2: category 1"),
        ({"x.json": coco("a.jpg", {"bbox": [1, 2]}), "a.jpg": SIZE}, "annotation 1"),
        ({"x.json": coco("a.jpg", {"bbox": [0.1, 0.1, 0.5, 0.5]}), "a.jpg": SIZE}, "not fractions"),
        ({"x.json": coco(None), "a.jpg": SIZE}, "id 7 has no file_name"),
        ({"x.json": coco(annotations=[{"image_id": 7}]), "a.jpg": SIZE}, "annotation 1: it needs"),
        ({"train.json": coco(), "val.json": "", "a.jpg": SIZE}, "val.json cannot be read"),
        ({"x.json": "", "a.jpg": SIZE}, "x.json is not"),
        ({"x.json": coco()[:-9], "a.jpg": SIZE}, "cannot be read as JSON"),
        ({"a.xml": voc()[:-9], "a.jpg": SIZE}, "cannot be read as XML"),
        ({"a.xml": '<!DOCTYPE a [<!ENTITY e "x">]>' + voc("&e;"), "a.jpg": SIZE}, "cannot be read as XML"),
        ({"a.xml": voc().replace("72.0", ""), "a.jpg": SIZE}, "object 1: it needs a bndbox"),
        ({"x.txt": "a.jpg 1,2,3,4,0\na.jpg 1,2,3,4", "a.jpg": SIZE}, "line 2: '1,2,3,4' is not"),
        ({"x.txt": "a.jpg 50,50,10,10,0", "a.jpg": SIZE}, "not x,y,width,height"),
    ],
)
def test_what_is_wrong_or_ambiguous_names_its_cause(make, files, cause):
    with pytest.raises(DatasetError, match=cause):
        load(make(files))


def test_namesakes_go_to_their_own_splits(make):
    files = {f"annotations/instances_{split}2017.json": coco() for split in ("val", "train")}
    dataset = load(make(files | {"train2017/a.jpg": SIZE, "val2017/a.jpg": SIZE}))
    assert [(s.split, s.path.parent.name) for s in dataset] == [("train", "train2017"), ("val", "val2017")]


def test_voc_splits_share_their_class_ids(make):
    files = {f"Annotations/{s}.xml": voc(s, f"{s}.jpg") for s in "abcd"} | {
        f"JPEGImages/{s}.jpg": SIZE for s in "abcd"
    }
    root = make(files | {"ImageSets/Main/trainval.txt": "a\nb\nc", "ImageSets/Main/val.txt": "b"})
    assert [(s.path.stem, s.split) for s in load(root)] == [
        ("a", "train"),
        ("c", "train"),
        ("b", "val"),
        ("d", "unlisted"),
    ]
    assert load(root, "val")[0].classes.tolist() == [1]
    assert load(root, "val", names=["d", "c", "b", "a"])[0].classes.tolist() == [2]
    with pytest.raises(DatasetError, match="'b' is not in names"):
        load(root, names=["a"])


def test_what_has_no_partner_is_counted(make):
    root = make({"v/a.xml": voc(), "v/a.jpg": SIZE, "v/b.jpg": SIZE, "v/masks/b.png": SIZE, "c/a.jpg": SIZE})
    make({"c/x.json": coco("a.jpg", {}, {"image_id": 8})})
    assert load(root / "v").summary.details().endswith("b.jpg: skipped: image with no XML file")
    assert len(load(root / "v").summary) == 1
    assert "x.json, annotation 2: skipped: annotation of an image" in load(root / "c").summary.details()


def test_labels_made_for_another_size_are_refused(make):
    root = make({"a.xml": voc()})
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", SIZE).save(root / "a.jpg", exif=exif)
    with pytest.raises(ImageError, match="it is 100 × 200 but its labels say 200 × 100: EXIF"):
        load(root)[0]


def test_coco_polygons_masks_and_crowds(make):
    rle = {"segmentation": {"counts": [1], "size": [100, 200]}}
    two_parts = {"segmentation": [[0, 0, 9, 0, 9, 9], [20, 20, 30, 20, 30, 40]], "bbox": []}
    dataset = load(make({"x.json": coco("a.jpg", two_parts, rle, rle | {"iscrowd": 1}), "a.jpg": SIZE}))
    assert dataset.names == ("cat", "café")
    assert dataset[0].boxes.tolist() == [[0, 0, 30, 40], *BOX]
    assert list(map(len, dataset[0].polygons)) == [2, 0]
    assert [note.kind[:17] for note in dataset.summary] == ["skipped: run-leng", "skipped: crowd re"]


@pytest.mark.parametrize(
    ("names", "flip_index"),
    [
        (["nose", "Left ear", "Right ear"], (0, 2, 1)),
        (["l_paw", "r_paw", "tail"], (1, 0, 2)),
        (["a", "b", "left"], None),
    ],
)
def test_flip_index_comes_from_the_names(make, names, flip_index):
    document = coco(
        "a.jpg", {"keypoints": [1, 2, 2] * 3}, {}, categories=[{"id": 90, "name": "x", "keypoints": names}]
    )
    (sample,) = dataset = load(make({"x.json": document, "a.jpg": SIZE}))
    assert ("without flip_idx" in str(dataset.summary)) == (flip_index is None)
    assert sample.flip_index == flip_index
    assert sample.keypoints[..., 2].tolist() == [[2, 2, 2], [0, 0, 0]]


def test_an_unchanged_copy_keeps_what_evaluation_needs(make):
    root = make({"v/a.xml": voc(extra="<difficult>1</difficult>"), "v/a.jpg": SIZE, "c/a.jpg": SIZE})
    make({"c/x.json": coco("a.jpg", {}, {"iscrowd": 1})})
    save(load(root / "v"), root / "v2", "voc")
    save(load(root / "c"), root / "c2", "coco")
    assert "<difficult>1<" in (root / "v2/Annotations/a.xml").read_text("utf-8")
    written = json.loads((root / "c2/annotations/instances_train.json").read_bytes())
    assert [(a["iscrowd"], a["category_id"]) for a in written["annotations"]] == [(0, 2), (1, 2)]
