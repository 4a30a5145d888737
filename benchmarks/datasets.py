"""Time loading and exporting datasets, and print Markdown tables. It needs Linux and 2 GB of free disk.

Each figure comes from a new process. The files have just been written, so they are in the page cache.
"""

import argparse
import json
import multiprocessing
import re
import shutil
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import numpy as np

import yoloaug as ya
from yoloaug.datasets import augment, load

WIDTH, HEIGHT, BOXES, CLASSES = 640, 480, 7, 80  # about an average image of COCO
LINKS_PER_FILE = 10_000  # file systems limit them


def write_images(root, count):
    """Hard links to the example photos, which cost no disk space."""
    photos = [cv2.resize(sample.image[..., ::-1], (WIDTH, HEIGHT)) for sample in ya.examples()]
    (folder := root / "images/train").mkdir(parents=True)
    for i in range(count):
        if (place := i % LINKS_PER_FILE) < len(photos):
            cv2.imwrite(str(folder / f"{i:06}.jpg"), photos[place])
        else:
            (folder / f"{i:06}.jpg").hardlink_to(folder / f"{i - place + place % len(photos):06}.jpg")


def random_labels(count):
    """For each image, rows of class, x, y, width and height in pixels."""
    rng = np.random.default_rng(0)
    for _ in range(count):
        yield rng.integers([0, 0, 0, 16, 16], [CLASSES, 440, 280, 200, 200], (BOXES, 5)).tolist()


def write_yolo(root, count):
    (root / "labels/train").mkdir(parents=True)
    for i, rows in enumerate(random_labels(count)):
        lines = (
            f"{c} {(x + w / 2) / WIDTH:.6f} {(y + h / 2) / HEIGHT:.6f} {w / WIDTH:.6f} {h / HEIGHT:.6f}\n"
            for c, x, y, w, h in rows
        )
        (root / f"labels/train/{i:06}.txt").write_text("".join(lines))
    (root / "data.yaml").write_text(f"train: images/train\nnc: {CLASSES}\n")
    return root / "data.yaml"


def write_coco(root, count):
    rows = ((i, row) for i, rows in enumerate(random_labels(count)) for row in rows)
    document = {
        "categories": [{"id": c, "name": f"class {c}"} for c in range(CLASSES)],
        "images": [
            {"id": i, "file_name": f"{i:06}.jpg", "width": WIDTH, "height": HEIGHT} for i in range(count)
        ],
        "annotations": [
            {"id": n, "image_id": i, "category_id": c, "bbox": box, "area": box[2] * box[3], "iscrowd": 0}
            for n, (i, (c, *box)) in enumerate(rows)
        ],
    }
    (root / "train.json").write_text(json.dumps(document))
    return root / "train.json"


def peak_mb(pid="self"):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def time_load(path, count):
    before, start = peak_mb(), time.perf_counter()
    dataset = load(path)
    seconds = time.perf_counter() - start
    assert (len(dataset), len(dataset[-1].boxes)) == (count, BOXES) and not dataset.summary
    return f"{seconds:.1f}", f"{peak_mb():.0f}", f"{before:.0f}"


def time_export(path, count, jobs):
    from joblib.externals.loky import get_reusable_executor

    start, folder = time.perf_counter(), path.parent / "export"
    augment(load(path), ya.recipes.yolov5(640), folder, jobs=jobs)
    seconds = time.perf_counter() - start
    workers = [peak_mb(child.pid) for child in multiprocessing.active_children()]
    get_reusable_executor(reuse=True).shutdown()
    assert len(list(folder.glob("images/train/*"))) == count
    shutil.rmtree(folder)
    return f"{count / seconds:.0f}", f"{peak_mb():.0f}", f"{max(workers):.0f}" if workers else ""


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row("---", *["---:"] * (len(cells) - 1))


def loading(root, count):
    heading(f"Loading {count:,} images with {BOXES} boxes each", "Seconds", "Peak MB", "MB before loading")
    write_images(root, count)
    for name, write in {"YOLO": write_yolo, "COCO": write_coco}.items():
        row(name, *in_new_process(time_load, write(root, count), count))


def exporting(root, counts):
    heading("Images exported, mosaic at 640", "Jobs", "Images a second", "Peak MB, main", "Peak MB, a worker")
    ya.recipes.yolov5(640)(ya.examples()[0], pool=ya.examples())  # so that no run compiles the kernels
    for count in counts:
        write_images(root / str(count), count)
        path = write_yolo(root / str(count), count)
        for jobs in (1, 2) if count == counts[0] else (2,):
            row(f"{count:,}", jobs, *in_new_process(time_export, path, count, jobs))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--load", type=int, default=100_000, metavar="N", help="images; 0 skips this part")
    parser.add_argument("--export", type=int, nargs="*", default=[1000, 10_000], metavar="N", help="images")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.load:
            loading(Path(scratch, "index"), arguments.load)
        if arguments.export:
            exporting(Path(scratch), arguments.export)
