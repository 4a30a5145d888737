"""The photos and labels that every side of the speed benchmark is given."""

import os
import pickle
import warnings
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

COUNT = 128  # photos in memory
FILES = 4096  # so many that the few photos which a loader keeps decoded seldom come round again
SIZES = {"64²": (64, 64), "640²": (640, 640), "4K": (3840, 2160)}


def prepare(folder):
    """Write the inputs to `folder`, and return a description of the photos."""
    import yoloaug as ya
    from yoloaug.datasets.summary import DatasetWarning

    warnings.filterwarnings("ignore", category=DatasetWarning)
    root = os.environ.get("YOLOAUG_DATASETS")
    dataset = ya.load(Path(root, "coco128-seg/coco128-seg.yaml")) if root else ya.examples()
    photos = []
    for index in range(COUNT):
        sample = dataset[index % len(dataset)]
        size = [round(side * 640 / max(sample.size)) for side in sample.size]
        out = ya.Pipeline([ya.Resize(size)])(sample)
        photos.append((out.image, out.boxes, [max(rings, key=len) for rings in out.polygons]))
    (folder / "photos").write_bytes(pickle.dumps(photos))

    kinds = {
        "ordinary": [image for image, _, _ in photos],
        "large": [collage(photos[n:] + photos[:n], (4000, 3000)) for n in range(8)],
    }
    for name, pictures in kinds.items():
        for kind in ("images", "labels"):
            (folder / name / kind).mkdir(parents=True)
        for n, (image, boxes, _) in zip(range(FILES), cycle(photos)):
            path = folder / name / "images" / f"{n}.jpg"
            if n < len(pictures):
                cv2.imwrite(str(path), pictures[n][..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 90])
            else:
                path.hardlink_to(path.with_stem(str(n % len(pictures))))
            unit = boxes / np.tile(image.shape[1::-1], 2)
            rows = np.column_stack(
                (np.zeros(len(unit)), (unit[:, :2] + unit[:, 2:]) / 2, unit[:, 2:] - unit[:, :2])
            )
            np.savetxt(folder / name / "labels" / f"{n}.txt", rows, "%.6g")
    labels = np.mean([len(boxes) for _, boxes, _ in photos])
    return f"{'coco128-seg' if root else 'the example photos'}, {labels:.1f} labels a photo"


def photos_in(folder):
    """Rows of image, boxes and polygons."""
    return pickle.loads((Path(folder) / "photos").read_bytes())


def collage(photos, size):
    """Tile photos at their own resolution. An enlarged photo would make an unrealistically small JPEG."""
    tiles = cycle(image[:300, :300] for image, _, _ in photos if min(image.shape[:2]) >= 300)
    rows = [np.hstack([next(tiles) for _ in range(0, size[0], 300)]) for _ in range(0, size[1], 300)]
    return np.vstack(rows)[: size[1], : size[0]].copy()


def boxes_on(size, count):
    rng = np.random.default_rng(0)
    corner = rng.uniform(0, 0.7, (count, 2))
    return np.hstack((corner, corner + rng.uniform(0.1, 0.3, (count, 2)))) * np.tile(size, 2)
