"""Paint layers onto a canvas: the one place where pixels move."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from yoloaug.checks import Array, Size
from yoloaug.geometry import compose, map_points, translation
from yoloaug.labels.outlines import carry, mask_of, pixel_bounds
from yoloaug.layer import Layer
from yoloaug.pixels.formats import RGB, Format
from yoloaug.pixels.resample import ALIASING, Runs, average, rearrange, warp, whole_pixels
from yoloaug.pixels.spans import Bounds, Box, find_spans, footprint, invert

LARGE_JPEG = 1_000_000  # pixels; a smaller file gains little from a reduced decode
WASTE = 40_000  # pixels that OpenCV would warp for nothing, past which a second, smaller warp is cheaper
DEEP = 1.15  # a spread of w past which one amount of smoothing no longer suits a whole block


class Block(NamedTuple):
    """Runs of canvas pixels, and how they lie in the layer's picture, as `footprint` measures it."""

    runs: Runs
    reads: Box
    wide: float
    tall: float
    least: float
    depth: float


def paint(
    layers: list[Layer], size: Size, format: Format, fill: tuple[float, ...], interpolation: str
) -> Array:
    """Return a new canvas with the layers on it, the last on top. One that misses it is never decoded."""
    plans, covered = [], 0
    waste = math.inf if format == RGB and interpolation == "bilinear" else WASTE
    for layer in layers:
        bounds, rings = (0, 0, *size), None
        if layer.stencil:
            outline = carry(layer.stencil, size, "corners")
            if not (rings := outline.rings()[0]):
                continue
            bounds = pixel_bounds(outline.boxes[0])
        inverse = invert(layer.matrix)
        if blocks := _blocks(layer, inverse, bounds, waste):
            plans.append((layer, inverse, blocks, rings))
        for block in () if rings else blocks:  # layers without a stencil never overlap
            covered += block.runs.covered
    canvas = format.empty(size) if covered == size[0] * size[1] else format.filled(size, fill)
    for layer, inverse, blocks, rings in plans:
        if not rings:
            _paint_layer(canvas, format, layer, inverse, blocks, interpolation)
            continue
        for block in blocks:
            left, top, right, bottom = block.runs.bounds
            target = canvas[top:bottom, left:right]
            beneath, outside = target.copy(), ~mask_of(rings, left, top, right - left, bottom - top)
            _paint_layer(canvas, format, layer, inverse, [block], interpolation)
            cv2.copyTo(beneath, outside.view(np.uint8), target)
    return canvas


def _blocks(layer: Layer, inverse: Array, bounds: Bounds, waste: float) -> list[Block]:
    """Cover the layer's part of `bounds`, halving a block that is largely empty or that recedes steeply."""
    size = layer.sample.size
    spans, bounds, covered = find_spans(inverse, layer.cuts, size, bounds)
    if not covered:
        return []
    left, top, right, bottom = bounds
    width, height = right - left, bottom - top
    block = Block(Runs(spans, bounds, covered), *footprint(inverse, layer.cuts, size, spans, top))
    if block.depth > DEEP and max(block.wide, block.tall) > ALIASING:
        side_by_side = abs(inverse[2, 0]) * width > abs(inverse[2, 1]) * height
        split = (width if side_by_side else height) > 8
    else:
        side_by_side, split = False, width * height - covered > waste
    if not split:
        return [block]
    if side_by_side:
        first, second = (left, top, left + width // 2, bottom), (left + width // 2, top, right, bottom)
    else:
        first, second = (left, top, right, top + height // 2), (left, top + height // 2, right, bottom)
    return _blocks(layer, inverse, first, waste) + _blocks(layer, inverse, second, waste)


def _paint_layer(
    canvas: Array, format: Format, layer: Layer, inverse: Array, blocks: list[Block], interpolation: str
) -> None:
    smooth, rows = interpolation != "nearest", whole_pixels(inverse)
    picture, to_picture, reduction = _decode(layer, min([block.least for block in blocks]) if smooth else 1)
    picture = format.convert(picture)
    if to_picture is not None:
        inverse = compose(to_picture, inverse)
    for block in blocks:
        if rows:
            rearrange(picture, rows, canvas, block.runs)
            continue
        image, to_image, reads = picture, inverse, _whole(block.reads, to_picture)
        if smooth and max(block.wide, block.tall) > ALIASING:
            left, top, right, bottom = reads
            image, to_image = image[top:bottom, left:right], compose(translation(-left, -top), inverse)
            image, to_image = average(image, to_image, block.wide / reduction, block.tall / reduction)
            reads = 0, 0, image.shape[1], len(image)
        warp(image, reads, to_image, canvas, block.runs, interpolation)


def _decode(layer: Layer, shrink: float) -> tuple[Array, Array | None, int]:
    """Return the layer's pixels, the matrix from full size to them (None if the same), and their reduction."""
    sample = layer.sample
    if shrink > ALIASING and sample.file and sample.file.is_jpeg and math.prod(sample.size) > LARGE_JPEG:
        # An eighth decodes hardly faster than a quarter, and would be one more version for a loader to keep.
        reduction = 4 if shrink >= 4 else 2
        image, to_full_size = sample.file.read(reduction)
        return image, invert(to_full_size), reduction
    return sample.image, None, 1


def _whole(box: Box, to_picture: Array | None) -> Bounds:
    """The whole pixels of the decoded picture, at least one, that a box of the full-size picture touches."""
    x1, y1, x2, y2 = (
        box if to_picture is None else map_points(to_picture, [box[:2], box[2:]]).ravel().tolist()
    )
    left, top = int(x1 + 1e-9), int(y1 + 1e-9)
    return left, top, max(math.ceil(x2 - 1e-9), left + 1), max(math.ceil(y2 - 1e-9), top + 1)
