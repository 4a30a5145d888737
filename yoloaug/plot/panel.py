"""Paint one sample with its labels. Every picture of a sample comes from `paint`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageColor, ImageDraw

from yoloaug.checks import WHITE, Array, Size
from yoloaug.plot.text import font_for
from yoloaug.sample import Sample

Colour = tuple[int, ...]

# Brighter than the CSS colours of these names, to stand out on photos.
COLOURS = {"red": "#ff2020", "blue": "#1070ff", "green": "#10e040", "yellow": "#ffe010"}
CLASS_COLOURS = (
    *("#00e5ff", "#ffe010", "#ff4fd8", "#50f050", "#ff9a1f"),
    *("#b79cff", "#20e0b0", "#ff7070", "#c8f020", "#70b0ff"),
)
TAG_SIZE = 11
MOST_TAGS = 100
TAGS_PER_CLASS = 4  # a class with more objects is named once: its colour says the rest


class Marks(NamedTuple):
    """Rings and dots of one colour. A ring's rows are homogeneous: x·w, y·w, w."""

    rings: list[Array]
    dots: Array
    colour: Colour


@dataclass(frozen=True)
class Panel:
    """A sample, with marks to draw over it. `colour` replaces the colours of the classes."""

    sample: Sample
    marks: tuple[Marks, ...] = ()
    colour: str | None = None
    zoom: float = 1  # relative to the panels beside it

    @property
    def size(self) -> Array:
        return np.multiply(self.sample.size, self.zoom)

    def _repr_jpeg_(self) -> bytes:
        from yoloaug.plot.sheet import to_jpeg

        return to_jpeg(self)

    def __repr__(self) -> str:
        return f"Marked {self.sample}"


def as_panel(item: Any) -> Panel:
    """Accept a panel, a sample or an image, which may also be a mask or of float64."""
    if isinstance(item, Panel):
        return item
    if not isinstance(item, Sample):
        image = np.asarray(item)
        item = Sample(image.astype(np.float32) if image.dtype.kind in "bf" else item)
    return Panel(item)


def mark(
    item: Any,
    boxes: ArrayLike = (),
    *,
    rings: Iterable[ArrayLike] = (),
    points: ArrayLike = (),
    colour: str = "red",
    matrix: ArrayLike | None = None,
) -> Panel:
    """Add boxes, closed rings or points to a sample or image, for `show`. Nest calls for more colours.

    They pass through `matrix` first, if there is one. Nothing behind its horizon is drawn.
    """
    panel = as_panel(item)
    matrix = np.eye(3) if matrix is None else np.array(matrix, float)
    mapped = [_lift(ring) @ matrix.T for ring in [*_corners(boxes), *rings]]
    marks = Marks(mapped, _lift(points) @ matrix.T, _rgb(colour))
    return replace(panel, marks=(*panel.marks, marks))


def paint(
    panel: Panel, zoom: float, *, boxes: bool = True, outlines: bool = False, names: bool = True
) -> Image.Image:
    """Return the picture at `zoom` times its size, with lines and letters of a fixed size."""
    sample = panel.sample
    width, height = (max(1, round(side * zoom)) for side in panel.size.tolist())
    scale = np.array([width, height]) / sample.size
    pixels = _rgb_pixels(sample.image, (width, height))
    colours = [_rgb(panel.colour or CLASS_COLOURS[i % len(CLASS_COLOURS)]) for i in sample.classes]

    # OpenCV's smooth lines come only in coarse widths, so they are drawn at twice the size.
    double = cv2.resize(pixels, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    for marks in [*_label_marks(sample, colours, boxes, outlines), *panel.marks]:
        _stroke(double, marks, 2 * scale)
    picture = Image.fromarray(cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA))
    if boxes and names and sample.names:
        _tag(picture, sample.boxes * np.tile(scale, 2), [sample.names[i] for i in sample.classes], colours)
    return picture


def _rgb(colour: str) -> Colour:
    return ImageColor.getrgb(COLOURS.get(colour, colour))


def _corners(boxes: ArrayLike) -> Array:
    return np.array(boxes, float).reshape(-1, 4)[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]


def _lift(points: ArrayLike) -> Array:
    flat = np.array(points, float).reshape(-1, 2)
    return np.column_stack([flat, np.ones(len(flat))])


def _rgb_pixels(image: Array, size: Size) -> Array:
    """Resize to 8-bit RGB. Enlarged pixels stay square, and transparency shows a chequerboard."""
    if image.dtype != np.uint8:
        image = np.rint(np.nan_to_num(image / np.float32(WHITE[image.dtype])).clip(0, 1) * 255)
    method = cv2.INTER_AREA if size[0] < image.shape[1] else cv2.INTER_NEAREST_EXACT
    pixels = cv2.resize(np.ascontiguousarray(image, np.uint8), size, interpolation=method)
    if pixels.ndim == 2:
        return cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
    if pixels.shape[2] == 3:
        return pixels
    board = 255 - 50 * ((np.indices(size[::-1]) // 8).sum(0) % 2)[..., None]
    return np.asarray(np.rint(board + (pixels[..., :3] - board) * (pixels[..., 3:] / 255)), np.uint8)


def _label_marks(sample: Sample, colours: list[Colour], boxes: bool, outlines: bool) -> Iterable[Marks]:
    shapes = _corners(sample.boxes) if sample.oriented is None else sample.oriented
    for i, colour in enumerate(colours):
        rings = [shapes[i]] if boxes else []
        if outlines and sample.polygons:
            rings += sample.polygons[i]
        keypoints = np.empty((0, 3)) if sample.keypoints is None else sample.keypoints[i]
        yield Marks([_lift(ring) for ring in rings], _lift(keypoints[keypoints[:, 2] > 0, :2]), colour)


def _stroke(canvas: Array, marks: Marks, scale: Array) -> None:
    size = np.array(canvas.shape[1::-1])
    right, bottom = size / scale
    # A point is on the canvas where all four products with these are positive, and is then in front.
    sides = np.array([[1, 0, 0], [0, 1, 0], [-1, 0, right], [0, -1, bottom]]).T + np.c_[[0, 0, 1e-6]]

    def fixed_point(points: Array, inset: int) -> Array:
        inside = (points[..., :2] / points[..., 2:] * scale).clip(inset, size - inset)
        return np.asarray(np.rint((inside - 0.5) * 16), np.int32)

    if marks.rings:
        ends = np.concatenate([np.roll(ring, -1, 0) for ring in marks.rings])
        edges = _visible_parts(np.concatenate(marks.rings), ends, sides)
        cv2.polylines(canvas, list(fixed_point(edges, 2)), False, marks.colour, 2, cv2.LINE_AA, 4)
    for x, y in fixed_point(marks.dots[(marks.dots @ sides > 0).all(1)], 0).tolist():
        for radius, colour in ((9, (0, 0, 0)), (7, marks.colour)):
            cv2.circle(canvas, (x, y), radius * 16, colour, -1, cv2.LINE_AA, 4)


def _visible_parts(starts: Array, ends: Array, sides: Array) -> Array:
    """Cut each edge to the canvas before dividing by w, so that the horizon needs no special case."""
    a, b = starts @ sides, ends @ sides
    crossing = a / np.where(a == b, 1, a - b)
    enter, leave = np.where(a < 0, crossing, 0).max(1), np.where(b < 0, crossing, 1).min(1)
    parts = starts[:, None] + np.column_stack([enter, leave])[..., None] * (ends - starts)[:, None]
    return np.asarray(parts[(enter <= leave) & ~((a < 0) & (b < 0)).any(1) & (parts[..., 2] > 0).all(1)])


def _tag(picture: Image.Image, boxes: Array, names: list[str], colours: list[Colour]) -> None:
    """Write each name at a free corner of its box, or nowhere."""
    pen, height = ImageDraw.Draw(picture), TAG_SIZE + 3
    taken: list[tuple[float, float, float]] = []
    named = set()
    for (x1, y1, x2, y2), name, colour in zip(boxes[:MOST_TAGS].tolist(), names, colours, strict=False):
        if name in named and names.count(name) > TAGS_PER_CLASS:
            continue
        text = " ".join(str(name)[:40].split())
        font = font_for(text, TAG_SIZE)
        width = font.getlength(text) + 4
        for x, y in ((x1 - 1, y1 - height), (x1 - 1, y1), (x2 - width, y1), (x1 - 1, y2 - height), (x1, y2)):
            x, y = max(0, min(x, picture.width - width)), max(0, min(y, picture.height - height))
            if not any(
                x < right and left < x + width and abs(y - top) < height for left, top, right in taken
            ):
                pen.rectangle((x, y, x + width, y + height - 1), colour)
                ink = "black" if np.dot(colour, (0.3, 0.6, 0.1)) > 125 else "white"
                pen.text((round(x) + 2, round(y)), text, ink, font)
                taken.append((x, y, x + width))
                named.add(name)
                break
