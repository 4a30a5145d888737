"""The rows of a YOLO label file: a class, then a box, a polygon, four corners, or a box with keypoints."""

from collections.abc import Iterable, Iterator
from itertools import chain

import cv2
import numpy as np

from yoloaug.checks import Array, Size
from yoloaug.datasets.builder import Builder
from yoloaug.datasets.files import read_lines
from yoloaug.datasets.rings import split_parts
from yoloaug.datasets.summary import DatasetError

MAX_FRACTION = 2  # corners may overhang the image, but anything larger is in pixels
_ASK = "say which with task=, or with a line such as `task: {}` in data.yaml"


def read_rows(path: str) -> Iterator[tuple[int, list[float]]]:
    for line, text in read_lines(path):
        try:
            yield line, list(map(float, text.split()))
        except ValueError:
            if row := _untidy_row(text, f"{path}, line {line}"):
                yield line, row


def _untidy_row(text: str, place: str) -> list[float]:
    """Read a row with a comment, other separators or decimal commas."""
    text = text.partition("#")[0].replace(";", " ").replace(", ", " ").rstrip(",")
    fields = text.replace(",", "." if len(text.split()) >= 5 else " ").split()
    try:
        return list(map(float, fields))
    except ValueError:
        raise DatasetError(f"{place}: {text[:60]!r} is not a class id followed by numbers") from None


def guess_task(label_files: Iterable[str], task: str | None) -> tuple[str | None, tuple[int, int] | None]:
    """Return the task and the keypoints' shape. Only rows that all have one length can be OBB or pose."""
    rows: list[list[float]] = []
    for _, row in chain.from_iterable(map(read_rows, label_files)):
        if len(row) < 7 or (rows and len(row) != len(rows[0])):
            return task, None
        rows.append(row)
    if not rows:
        return task, None
    table = np.array(rows)[:, 1:]
    extra = table.shape[1] - 4
    if (
        extra % 3 == 0
        and np.isin(table[:, 6::3], (0, 1, 2)).all()
        and (extra % 2 or (table == 2).any() or task == "pose")
    ):
        return task, (extra // 3, 3)
    if extra % 2:
        return task, None
    if task == "pose":
        return task, (extra // 2, 2)
    points = table.reshape(len(table), -1, 2)
    if task is None and (abs(points[:, 2:] - points[:, :1]) <= points[:, 1:2] / 2).all() and len(rows) > 2:
        raise DatasetError(f"the rows could be polygons, or boxes with keypoints; {_ASK.format('pose')}")
    if task is None and extra == 4:
        # A rectangle is still a parallelogram in fractions of the image: its diagonals halve each other.
        gap = np.hypot(*(points[:, ::2] - points[:, 1::2]).sum(1).T)
        skew = np.median(gap / np.maximum(np.hypot(*np.ptp(points, axis=1).T), 1e-12))
        if 0.04 < skew < 0.1:
            raise DatasetError(
                f"the rows could be oriented boxes or four-point polygons; {_ASK.format('obb')}"
            )
        return ("obb" if skew <= 0.04 else None), None
    return task, None


def add_rows(builder: Builder, path: str, keypoint_shape: tuple[int, int] | None) -> None:
    is_obb = builder.task == "obb"
    for line, (class_id, *numbers) in read_rows(path):
        count, keypoints = len(numbers), []
        if keypoint_shape:
            if count != (wanted := 4 + keypoint_shape[0] * keypoint_shape[1]):
                raise builder.error(line, f"{count + 1} numbers, but kpt_shape asks for {wanted + 1}")
            numbers, keypoints = numbers[:4], _keypoints(numbers[4:], keypoint_shape[1])
            _check_fractions(
                builder, line, [n for i, n in enumerate(keypoints) if i % 3 < 2 and keypoints[i // 3 * 3 + 2]]
            )
        elif (count != 8) if is_obb else (count < 4 or count % 2):
            wanted_row = "an oriented box has 9" if is_obb else "a box has 5, and a polygon 7, 9, 11 or so on"
            hint = " (is the last a confidence?)" * (count == 5)
            raise builder.error(line, f"{count + 1} numbers{hint}, but {wanted_row}")
        if max(numbers) > MAX_FRACTION:
            _check_fractions(builder, line, numbers)
        if len(numbers) == 4:
            x, y, width, height = numbers
            box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
            builder.add_object(line, class_id, box, keypoints=keypoints)
        elif is_obb:
            builder.add_object(line, class_id, None, corners=numbers)
        else:
            parts = split_parts(list(zip(numbers[::2], numbers[1::2], strict=True)))
            rings = [list(chain.from_iterable(part)) for part in parts] if len(parts) > 1 else [numbers]
            builder.add_object(line, class_id, None, rings)


def _check_fractions(builder: Builder, line: int, numbers: list[float]) -> None:
    if (largest := max(numbers, default=0)) > MAX_FRACTION:
        raise builder.error(line, f"{largest:g} looks like pixels; YOLO needs fractions of the image, 0 to 1")


def _keypoints(numbers: list[float], columns: int) -> list[float]:
    if columns == 3:
        return numbers
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    return [number for x, y in pairs for number in (x, y, 0 if min(x, y) < 0 or x == y == 0 else 2)]


def format_row(class_id: int, numbers: Array) -> str:
    """Seven decimals keep 0.01 px on the largest image."""
    return f"{class_id}{' %.7f' * numbers.size}\n" % tuple(numbers.ravel().tolist())


def trainers_accept(points: Array, size: Size) -> bool:
    """Ultralytics lets points overhang, if the box around them has its centre on the image and is no larger."""
    low, high = points.min(0) / size, points.max(0) / size
    return bool((high - low).max() <= 1.005 and abs(low + high - 1).max() <= 1.01)


def fit_oriented(corners: Array, size: Size) -> Array:
    """Return a rectangle at the same angle that trainers accept: around the visible part, shrunk if need be."""
    canvas = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * np.array(size, np.float32)
    area, visible = cv2.intersectConvexConvex(corners.astype(np.float32), canvas)
    points = visible.reshape(-1, 2) if area > 0 else corners.clip(0, size)
    angle = np.arctan2(*(corners[1] - corners[0])[::-1])
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    along, own = points @ axes.T, corners @ axes.T
    low, high = along.min(0), along.max(0)
    fitted = np.where(own > own.mean(0), high, low) @ axes
    centre = (low + high) / 2 @ axes
    return np.asarray(centre + (fitted - centre) / max(1, *np.ptp(fitted, axis=0) / size))
