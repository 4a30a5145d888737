"""Measure how true the labels and pixels are, and print the tables of docs/accuracy.md.

YOLOAUG_DATASETS names a folder that holds coco128-seg and tiny-coco. Without it, only data/ is measured.
The exit status is 1 if a figure misses its bound.
"""

import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

import yoloaug as ya
from yoloaug import geometry
from yoloaug.datasets.summary import DatasetWarning

Floats = NDArray[np.float64]

PUBLIC = {
    "coco128-seg": "coco128-seg/coco128-seg.yaml",
    "tiny-coco": "tiny-coco/annotations/instances_val2017.json",
}
RULES = ("corners", "ellipse", "rounded")
ANGLES = np.arange(-29.75, 30, 0.5)  # the middles of 120 equal parts of ±30°
INTERPOLATIONS = ("bilinear", "bicubic", "nearest")
SHRINKS = (2.01, 2.25, 2.49, 2.51, 2.75, 3, 10 / 3, 3.49, 3.51, 3.99, 4, 4.99, 5.5, 7, 8, 9.9, 12, 16)
LEAST_IOU, MOST_DRIFT, MOST_NOISE = 0.82, 0.02, 1.5


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n{title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(row), "|")


def outlines_of(dataset: Iterable[ya.Sample]) -> list[Floats]:
    """All the vertices of each object that has a polygon."""
    return [np.concatenate(rings) for sample in dataset for rings in sample.polygons or [] if rings]


def true_boxes(outlines: list[Floats], degrees: float) -> Floats:
    """Turn each outline about the origin and enclose it, with no help from yoloaug."""
    points = np.concatenate(outlines) @ (1, 1j) * np.exp(-1j * np.radians(degrees))
    starts = np.cumsum([0, *map(len, outlines[:-1])])
    ends = (np.minimum, np.maximum)
    return np.column_stack(
        [end.reduceat(axis, starts) for end in ends for axis in (points.real, points.imag)]
    )


def iou(first: Floats, second: Floats) -> Floats:
    low, high = np.maximum(first[:, :2], second[:, :2]), np.minimum(first[:, 2:], second[:, 2:])
    shared = (high - low).clip(0).prod(1)
    both = sum((boxes[:, 2:] - boxes[:, :2]).prod(1) for boxes in (first, second))
    return np.asarray(shared / (both - shared))


def scores(outlines: list[Floats], rule: str, angles: Iterable[float]) -> Floats:
    """The IoU of the rule's box with the true one, for each angle and object."""
    boxes = true_boxes(outlines, 0)
    far = int(2 * boxes.max())  # turn about the middle of a canvas so large that nothing is clipped
    rows = []
    for degrees in angles:
        matrix = geometry.translation(far, far) @ geometry.rotation(np.radians(degrees))
        guessed = ya.map_boxes(boxes, matrix, (2 * far, 2 * far), rule) - far
        rows.append(iou(guessed, true_boxes(outlines, degrees)))
    return np.array(rows)


def safe_range(outlines: list[Floats], rule: str) -> str:
    """The widest range at every whole angle of which nine boxes in ten keep an IoU of 0.75."""
    for degrees in range(1, 91):
        if (scores(outlines, rule, (-degrees, degrees)) >= 0.75).mean() < 0.9:
            return f"±{degrees - 1}°"
    return "any"


def measure_boxes(folder: str | None) -> bool:
    groups = {name: outlines_of(ya.load(Path(folder, entry))) for name, entry in PUBLIC.items() if folder}
    groups["data/"] = outlines_of(ya.examples())
    means = {
        name: {rule: scores(group, rule, ANGLES).mean() for rule in RULES} for name, group in groups.items()
    }
    rows = [
        [name, str(len(groups[name])), *(f"{m:.3f}" for m in row.values())] for name, row in means.items()
    ]
    print_table("Mean IoU with the box of the turned outline, ±30°", ["Dataset", "Objects", *RULES], rows)
    rows = [[name, *(safe_range(group, rule) for rule in RULES)] for name, group in groups.items()]
    print_table("Safe range of angles", ["Dataset", *RULES], rows)
    default = ya.Pipeline([]).box_rule
    return all(row[default] >= LEAST_IOU for row in means.values())


def drifts(interpolation: str, draws: int = 1000) -> Floats:
    """The distance from a warped blob's centroid to the centre of its box, for each draw."""
    rng = np.random.default_rng(0)
    pipeline = ya.Pipeline(
        [ya.Rotate((-180, 180)), ya.Scale((0.5, 1.5))], fill=0, interpolation=interpolation
    )
    distances = []
    for _ in range(draws):
        blob = ya.synthetic.blob(192, tuple(96 + rng.uniform(-10, 10, 2)), sigma=rng.uniform(4, 8))
        out = pipeline(blob, seed=rng)
        light = out.image / out.image.sum(dtype=float)
        centroid = [light.sum(axis, dtype=float) @ (np.arange(192) + 0.5) for axis in (0, 1)]
        distances.append(np.linalg.norm(centroid - out.boxes.reshape(2, 2).mean(0)))
    return np.array(distances)


def measure_drift() -> bool:
    found = {name: drifts(name) for name in INTERPOLATIONS}
    rows = [[name, f"{drift.mean():.4f}", f"{drift.max():.4f}"] for name, drift in found.items()]
    print_table("Blob centroid to box centre, in pixels", ["Interpolation", "Mean", "Worst"], rows)
    return bool(found["bilinear"].max() <= MOST_DRIFT)


def noise_ratios(noise: NDArray[np.uint8], shrink: float, degrees: float) -> dict[str, float]:
    """The standard deviation of shrunken white noise, as a multiple of what cv2.INTER_AREA leaves."""
    area = cv2.resize(noise, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    side = int(0.7 * len(area))  # a canvas that the picture fills at every angle
    steps = [ya.Scale(1 / shrink), ya.Rotate(degrees), ya.Crop(side, "center", "center")]
    results = {name: ya.Pipeline(steps, interpolation=name)(ya.Sample(noise)) for name in INTERPOLATIONS}
    images = {name: result.image for name, result in results.items()}
    matrix = geometry.to_opencv(results["bilinear"].trace.matrix)
    bare = cv2.warpAffine(noise, matrix[:2], (side, side))
    return {
        name: float(image.std() / area.std()) for name, image in {**images, "cv2.warpAffine": bare}.items()
    }


def measure_noise() -> bool:
    noise = np.random.default_rng(0).integers(0, 256, (2400, 2400), np.uint8)
    found = {(s, degrees): noise_ratios(noise, s, degrees) for s in SHRINKS for degrees in (0, 10, 45)}
    rows, worst = [], {}
    for name, upright in found[10 / 3, 0].items():
        ratios = [row[name] for row in found.values()]
        worst[name] = max(ratios)
        rows.append([name, f"{upright:.2f}", f"{min(ratios):.2f}", f"{worst[name]:.2f}"])
    print_table("Noise over that of cv2.INTER_AREA", ["Method", "At 0.3×", "Least", "Worst"], rows)
    return max(worst["bilinear"], worst["bicubic"]) <= MOST_NOISE


def main() -> None:
    warnings.filterwarnings("ignore", category=DatasetWarning)
    print(f"OpenCV {cv2.__version__}, NumPy {np.__version__}")
    held = {
        f"a mean IoU of at least {LEAST_IOU}": measure_boxes(os.environ.get("YOLOAUG_DATASETS")),
        f"a drift of at most {MOST_DRIFT} px": measure_drift(),
        f"a noise ratio of at most {MOST_NOISE}": measure_noise(),
    }
    if missed := [bound for bound, good in held.items() if not good]:
        sys.exit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
