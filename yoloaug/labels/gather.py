"""The end of a pipeline: enclose and filter each layer's labels, and join them."""

from typing import Any

import numpy as np

from yoloaug.checks import Array, Size
from yoloaug.labels.filter import Filter
from yoloaug.labels.judge import judge
from yoloaug.labels.keypoints import carry_keypoints
from yoloaug.labels.occlusion import mark_covered, uncovered_share
from yoloaug.labels.oriented import carry_oriented
from yoloaug.labels.outlines import Outlines, carry, corners
from yoloaug.layer import Layer
from yoloaug.trace import Fates

Labels = dict[str, Any]  # keyword arguments of Sample


def gather(layers: list[Layer], canvas: Size, box_rule: str, keep: Filter) -> tuple[Labels, list[Fates]]:
    """Return the result's labels, and what became of each layer's."""
    limits = float(keep.min_visibility), float(keep.min_size), float(keep.max_aspect)
    carried = {layer: carry(layer, canvas, box_rule) for layer in layers if len(layer.sample.boxes)}
    parts, fates = [], []
    for source, layer in enumerate(layers):
        if (outlines := carried.get(layer)) is None:
            continue
        sample, pastes = layer.sample, [carried[paste] for paste in layer.pastes]
        uncovered = uncovered_share(outlines, pastes) if pastes else None
        verdicts, rows, visibility = judge(
            sample.boxes, outlines.boxes, sample.visibility, outlines.in_view, uncovered, layer.matrix, limits
        )
        fates.append(Fates(source, layer.first_label, sample.classes.copy(), sample.boxes.copy(), verdicts))
        if len(rows):
            parts.append(_survivors(layer, outlines, visibility, rows, pastes, canvas))
    return _join(parts, layers), fates


def _survivors(
    layer: Layer, outlines: Outlines, visibility: Array, rows: Array, pastes: list[Outlines], canvas: Size
) -> Labels:
    sample, boxes = layer.sample, outlines.boxes.take(rows, 0)
    labels: Labels = {"boxes": boxes, "classes": sample.classes[rows], "visibility": visibility}
    if sample.polygons is not None:
        rings = outlines.rings()
        labels["polygons"] = [rings[n] if sample.polygons[n] else [] for n in rows.tolist()]
    if sample.oriented is not None:
        labels["oriented"] = carry_oriented(layer, sample.oriented[rows], boxes, canvas)
    if sample.keypoints is not None:
        labels["keypoints"] = carry_keypoints(layer, sample.keypoints[rows], canvas)
        mark_covered(labels["keypoints"], pastes)
    return labels


def _join(parts: list[Labels], layers: list[Layer]) -> Labels:
    """Concatenate the parts. A kind of label that any layer has is filled in for the others."""
    parts = parts or [
        {"boxes": np.empty((0, 4)), "classes": np.empty(0, np.int64), "visibility": np.empty(0)}
    ]
    kinds = ["boxes", "classes", "visibility"]
    labels: Labels = {"names": None}
    polygons, oriented, posed = False, False, []
    for layer in layers:
        sample = layer.sample
        polygons, oriented = polygons or sample.polygons is not None, oriented or sample.oriented is not None
        posed += [] if sample.keypoints is None else [(sample.keypoints.shape[1], sample.flip_index)]
        labels["names"] = labels["names"] or sample.names
    if polygons:
        labels["polygons"] = [
            p for part in parts for p in part.get("polygons") or [[] for _ in part["boxes"]]
        ]
    if oriented:
        kinds.append("oriented")
        parts = [{"oriented": corners(part["boxes"]), **part} for part in parts]
    if posed:
        if len(counts := {count for count, _ in posed} - {0}) > 1:
            raise ValueError(f"the mixed images have {sorted(counts)} keypoints an object; they must agree")
        kinds.append("keypoints")
        parts = [{"keypoints": np.zeros((len(p["boxes"]), max(counts, default=0), 3)), **p} for p in parts]
        labels["flip_index"] = next((index for _, index in posed if index), None)
    for kind in kinds:
        labels[kind] = parts[0][kind] if len(parts) == 1 else np.concatenate([part[kind] for part in parts])
    return labels
