"""Datasets on disk."""

from pathlib import Path

import numpy as np
import yaml

from yoloaug.datasets.images import ImageFile
from yoloaug.sample import Sample


def load(path: str | Path) -> list[Sample]:
    """Read a YOLO dataset of boxes or polygons from its data.yaml."""
    config = yaml.safe_load(Path(path).read_bytes())
    names = list(config["names"].values()) if isinstance(config["names"], dict) else config["names"]
    samples = []
    for split in ("train", "val"):
        for image in sorted((Path(path).parent / config[split]).glob("*.jpg")):
            file = ImageFile(image)
            labels = image.parents[2] / "labels" / image.parent.name / f"{image.stem}.txt"
            rows = [np.array(line.split(), float) for line in labels.read_text("utf-8").splitlines()]
            polygons = [[row[1:].reshape(-1, 2) * file.size] for row in rows]
            classes = [row[0] for row in rows]
            samples.append(
                Sample(file, None, classes, polygons=polygons, names=names, path=image, split=split)
            )
    return samples


def examples() -> list[Sample]:
    """Return the small labelled dataset that comes with yoloaug, training images first."""
    package = Path(__file__).parents[1]
    return load((package if (package / "data").is_dir() else package.parent) / "data" / "data.yaml")
