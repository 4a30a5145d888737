"""Oriented boxes under a warp."""

import numpy as np

from yoloaug.checks import Array, Size
from yoloaug.geometry import map_points
from yoloaug.labels.outlines import carry_quads, corners
from yoloaug.layer import Layer


def carry_oriented(layer: Layer, quads: Array, boxes: Array, canvas: Size) -> Array:
    """Fit a rectangle around what shows of each quadrilateral, along the direction of its long side.

    The least rectangle would turn as the canvas cuts a corner off. This one keeps the object's angle, and so
    may reach past the canvas. `boxes` are the same objects' plain boxes on the canvas.
    """
    m = layer.matrix
    seen = carry_quads(quads, layer.planes(canvas), m, canvas)
    first, second = quads[:, 1] - quads[:, 0], quads[:, 3] - quads[:, 0]
    sides = np.stack((first + quads[:, 2] - quads[:, 3], second + quads[:, 2] - quads[:, 1]), 1) @ m[:, :2].T
    centres = (boxes[:, None, :2] + boxes[:, None, 2:]) / 2
    u, v = _complex(sides[..., :2] - centres * sides[..., 2:]).T  # where the sides point, at the centre

    handed = np.where((u.conj() * v).imag < 0, -1j, 1j)
    along = np.exp(1j * np.angle(np.where(abs(u) >= abs(v) * (1 - 1e-9), u, v / handed)))
    across = along * handed
    owner = np.repeat(seen.owners, np.diff(seen.starts))
    points = _complex(seen.points[: len(owner)])
    extent = np.tile([np.inf, np.inf, -np.inf, -np.inf], (len(quads), 1))
    for axis, direction in enumerate((along, across)):
        reach = (points * direction[owner].conj()).real
        np.minimum.at(extent[:, axis], owner, reach)
        np.maximum.at(extent[:, axis + 2], owner, reach)

    missed = ~(seen.in_view > 0)  # the object's polygon shows, but its oriented box does not
    extent[missed], along[missed], across[missed] = boxes[missed], 1, 1j
    local = corners(extent)
    fitted = local[..., 0] * along[:, None] + local[..., 1] * across[:, None]
    result: Array = np.stack((fitted.real, fitted.imag), -1)
    if _keeps_shape(m):  # then a whole quadrilateral needs no refitting, rectangle or not
        whole = seen.in_view > 1 - 1e-9
        result[whole] = map_points(m, quads[whole])
    return result


def _complex(points: Array) -> Array:
    numbers: Array = points[..., 0] + 1j * points[..., 1]
    return numbers


def _keeps_shape(matrix: Array) -> bool:
    (a, b, _), (c, d, _), (g, h, _) = matrix.tolist()
    stretch = abs(a * b + c * d) + abs(a * a + c * c - b * b - d * d)
    return bool(g == h == 0 and stretch < 1e-9 * (a * a + c * c))
