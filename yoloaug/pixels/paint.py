"""Paint layers onto a canvas: the one place where pixels move."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from yoloaug.checks import Array, Size
from yoloaug.geometry import compose, map_points, translation
from yoloaug.labels.outlines import carry, mask_of, pixel_bounds
from yoloaug.layer import Layer
from yoloaug.pixels.formats import Format
from yoloaug.pixels.resample import ALIASING, average, rearrange, warp, whole_pixels
from yoloaug.pixels.spans import Bounds, copy_spans, find_spans, footprint

LARGE_JPEG = 1_000_000  # pixels; a smaller file gains little from a reduced decode
WASTE = 40_000  # pixels warped for nothing, past which a second, smaller warp is cheaper
DEEP = 1.15  # a spread of w past which one amount of smoothing no longer suits a whole block


class Block(NamedTuple):
    """The runs of canvas pixels that a layer covers within one rectangle, and how they lie in its picture."""

    spans: Array
    bounds: Bounds
    covered: int
    reads: Bounds
    wide: float
    tall: float
    least: float
    depth: float


def paint(
    layers: list[Layer], size: Size, format: Format, fill: tuple[float, ...], interpolation: str
) -> Array:
    """Return a new canvas with the layers on it, the last on top. One that misses it is never decoded."""
    plans = []
    for layer in layers:
        bounds, rings = (0, 0, *size), None
        if layer.stencil:
            outline = carry(layer.stencil, size, "corners")
            if not (rings := outline.rings()[0]):
                continue
            bounds = pixel_bounds(outline.boxes[0])
        inverse = np.linalg.inv(layer.matrix)
        if blocks := list(_blocks(layer, inverse, bounds)):
            plans.append((layer, inverse, blocks, rings))
    # Layers without a stencil never overlap.
    covered = sum(block.covered for *_, blocks, rings in plans if not rings for block in blocks)
    canvas = format.empty(size) if covered == size[0] * size[1] else format.filled(size, fill)
    for layer, inverse, blocks, rings in plans:
        _paint_layer(canvas, layer, inverse, blocks, rings, interpolation)
    return canvas


def _blocks(layer: Layer, inverse: Array, bounds: Bounds) -> Iterator[Block]:
    """Cover the layer's part of `bounds`, halving a block that is largely empty or that recedes steeply."""
    spans, bounds, covered = find_spans(inverse, layer.cuts, layer.sample.size, bounds)
    if not covered:
        return
    left, top, right, bottom = bounds
    width, height = right - left, bottom - top
    block = Block(spans, bounds, covered, *footprint(inverse, spans, top))
    if block.depth > DEEP and max(block.wide, block.tall) > ALIASING:
        side_by_side = abs(inverse[2, 0]) * width > abs(inverse[2, 1]) * height
        split = (width if side_by_side else height) > 8
    else:
        side_by_side, split = False, width * height - covered > WASTE
    if not split:
        yield block
    elif side_by_side:
        yield from _blocks(layer, inverse, (left, top, left + width // 2, bottom))
        yield from _blocks(layer, inverse, (left + width // 2, top, right, bottom))
    else:
        yield from _blocks(layer, inverse, (left, top, right, top + height // 2))
        yield from _blocks(layer, inverse, (left, top + height // 2, right, bottom))


def _paint_layer(
    canvas: Array,
    layer: Layer,
    inverse: Array,
    blocks: list[Block],
    rings: list[Array] | None,
    interpolation: str,
) -> None:
    format, smooth = Format(canvas.dtype, canvas.shape[2:]), interpolation != "nearest"
    image, to_image, reduction = _decode(layer, min(block.least for block in blocks) if smooth else 1)
    image, uncut = format.convert(image), _uncut(layer)
    for block in blocks:
        left, top, right, bottom = block.bounds
        size, target = (right - left, bottom - top), canvas[top:bottom, left:right]
        patch = target if block.covered == size[0] * size[1] and not rings else format.empty(size)
        to_source = compose(inverse, translation(left, top))
        if rows := whole_pixels(to_source):
            rearrange(image, rows, patch)
        else:
            part, to_part = _part(image, to_image, block, uncut)
            to_part = compose(to_part, to_source)
            if smooth and max(block.wide, block.tall) > ALIASING:
                part, to_part = average(part, to_part, block.wide / reduction, block.tall / reduction)
            warp(part, to_part, patch, interpolation)
        if rings:
            columns = np.arange(left, right)
            inside = (
                mask_of(rings, left, top, *size)
                & (block.spans[:, :1] <= columns)
                & (columns < block.spans[:, 1:])
            )
            cv2.copyTo(patch, inside.view(np.uint8), target)
        elif patch is not target:
            copy_spans(_bytes(patch), _bytes(canvas), block.spans, left, top, canvas[0, :1].nbytes)


def _decode(layer: Layer, shrink: float) -> tuple[Array, Array | None, int]:
    """Return the layer's pixels, the matrix from full size to them (None if the same), and their reduction."""
    sample = layer.sample
    if shrink > ALIASING and sample.file and sample.file.is_jpeg and math.prod(sample.size) > LARGE_JPEG:
        reduction = 8 if shrink >= 8 else 4 if shrink >= 4 else 2
        image, to_full_size = sample.file.read(reduction)
        return image, np.linalg.inv(to_full_size), reduction
    return sample.image, None, 1


def _uncut(layer: Layer) -> list[float]:
    """The box of the picture that upright cuts have left, so that no sample reads what a crop removed."""
    box = [0.0, 0.0, *layer.sample.size]
    for a, b, c in layer.cuts.tolist():
        if (a == 0) != (b == 0):
            side = (a == 0) + 2 * (a + b < 0)
            box[side] = (max if side < 2 else min)(box[side], -c / (a + b))
    return box


def _part(image: Array, to_image: Array | None, block: Block, uncut: list[float]) -> tuple[Array, Array]:
    """Slice out what `block` needs, and return it with the matrix from the full-size picture to it."""
    margin = 2 * max(block.wide, block.tall) + 3
    x1, y1 = max(block.reads[0] - margin, uncut[0]), max(block.reads[1] - margin, uncut[1])
    x2, y2 = min(block.reads[2] + margin, uncut[2]), min(block.reads[3] + margin, uncut[3])
    if to_image is not None:
        x1, y1, x2, y2 = map_points(to_image, [(x1, y1), (x2, y2)]).ravel().tolist()
    left, top = int(x1 + 1e-9), int(y1 + 1e-9)
    part = image[top : max(math.ceil(y2 - 1e-9), top + 1), left : max(math.ceil(x2 - 1e-9), left + 1)]
    shift = translation(-left, -top)
    return part, shift if to_image is None else compose(shift, to_image)


def _bytes(image: Array) -> Array:
    return image.reshape(len(image), -1).view(np.uint8)
