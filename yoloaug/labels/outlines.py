"""Carry the outlines of a layer's objects onto the canvas."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from yoloaug.checks import Array, Size
from yoloaug.labels.clip import clip_and_map
from yoloaug.labels.enclose import tighten
from yoloaug.labels.raster import fill
from yoloaug.labels.rules import BOX_RULES
from yoloaug.layer import Layer

_CORNERS = np.array([0, 1, 2, 1, 2, 3, 0, 3])


class Outlines(NamedTuple):
    """Clipped outlines on the canvas, packed as in `clip`, with each object's box and share in view."""

    points: Array
    starts: Array
    owners: Array
    boxes: Array
    in_view: Array

    def rings(self) -> list[list[Array]]:
        """Unpack into a list of rings for each object."""
        rings: list[list[Array]] = [[] for _ in range(len(self.boxes))]
        for owner, (start, stop) in zip(self.owners.tolist(), pairwise(self.starts.tolist()), strict=True):
            rings[owner].append(self.points[start:stop])
        return rings


def corners(boxes: Array) -> Array:
    """The (n, 4, 2) corners of boxes, clockwise from the top left."""
    return boxes.take(_CORNERS, 1).reshape(-1, 4, 2)


def carry_quads(quads: Array, planes: Array, matrix: Array, canvas: Size) -> Outlines:
    """Clip and map one quadrilateral for each object."""
    count = len(quads)
    packed = quads.reshape(-1, 2), np.arange(0, 4 * count + 1, 4), np.arange(count)
    return Outlines(*clip_and_map(*packed, count, planes, matrix, canvas))


def carry(layer: Layer, canvas: Size, box_rule: str) -> Outlines:
    """Use each object's best outline: its polygon, or else its oriented box, or else its box and the rule."""
    sample, planes = layer.sample, layer.planes(canvas)
    count = len(sample.boxes)
    quads = corners(sample.boxes) if sample.oriented is None else sample.oriented
    if sample.polygons is None or not count:
        outlines, plain = carry_quads(quads, planes, layer.matrix, canvas), [True] * count
    else:
        parts = [rings or [quads[n]] for n, rings in enumerate(sample.polygons)]
        rings = [ring for part in parts for ring in part]
        starts = np.array([0, *accumulate(map(len, rings))])
        owners = np.array([n for n, part in enumerate(parts) for _ in part])
        outlines = Outlines(
            *clip_and_map(np.concatenate(rings), starts, owners, count, planes, layer.matrix, canvas)
        )
        plain = [not rings for rings in sample.polygons]
    if box_rule != "corners" and sample.oriented is None and any(plain):
        tighten(outlines.boxes, sample.boxes, np.array(plain), layer.matrix, BOX_RULES[box_rule])
    return outlines


def pixel_bounds(box: Array) -> tuple[int, int, int, int]:
    """The least box of whole pixels around `box`."""
    return math.floor(box[0]), math.floor(box[1]), math.ceil(box[2]), math.ceil(box[3])


def mask_of(rings: list[Array], left: float, top: float, width: int, height: int) -> Array:
    """Mark the pixels of a patch of canvas whose centres are inside any of the rings."""
    mask = np.zeros((height, width), bool)
    for ring in rings:
        fill(mask, float(left), float(top), ring)
    return mask
