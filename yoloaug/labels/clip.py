"""Clip outlines to half-planes, and map what is left.

Outlines are packed: `points` holds the vertices of all rings end to end, ring r is
`points[starts[r]:starts[r + 1]]`, and `owners[r]` is the object that it belongs to.
"""

import numpy as np
from numba import njit

from yoloaug.checks import Array, Size

ROUNDING = 1e-9  # a length or an area this small, in pixels, is rounding error


@njit(cache=True, nogil=True, error_model="numpy")
def clip_and_map(
    points: Array, starts: Array, owners: Array, count: int, planes: Array, matrix: Array, canvas: Size
) -> tuple[Array, Array, Array, Array, Array]:
    """Return the packed outlines on the canvas, then each object's box and the share of its area left.

    The share is measured before mapping, since perspective can make an area infinite. An object with nothing
    left has the box (∞, ∞, −∞, −∞), and one that never had an area has the share NaN.
    """
    whole, left = np.zeros(count), np.zeros(count)
    for r in range(len(owners)):
        whole[owners[r]] += _area(points, starts[r], starts[r + 1])
    for plane in planes:
        points, starts, owners = _clip(points, starts, owners, plane)

    mapped, boxes = np.empty((starts[-1], 2)), np.full((count, 4), np.inf)
    for owner in range(count):
        boxes[owner, 2] = boxes[owner, 3] = -np.inf
    for r, owner in enumerate(owners):
        left[owner] += _area(points, starts[r], starts[r + 1])
        for i in range(starts[r], starts[r + 1]):
            w = _dot(matrix[2], points, i)
            for axis in range(2):
                at = _dot(matrix[axis], points, i) / w
                mapped[i, axis] = at = (
                    0 if at < ROUNDING else canvas[axis] if at > canvas[axis] - ROUNDING else at
                )
                boxes[owner, axis] = min(boxes[owner, axis], at)
                boxes[owner, axis + 2] = max(boxes[owner, axis + 2], at)
    for owner in range(count):
        left[owner] /= whole[owner]
    return mapped, starts, owners, boxes, left


@njit(error_model="numpy")
def _clip(points: Array, starts: Array, owners: Array, plane: Array) -> tuple[Array, Array, Array]:
    """Clip every ring to one half-plane.

    The line breaks a ring into chains that enter and leave. The textbook method joins each chain to the next
    in the ring, which draws bridges along the line across the gaps of a concave shape. Joining them in their
    order along the line instead closes each piece by itself.
    """
    total = starts[-1]
    side = np.empty(total)
    outside, on_line = 0, ROUNDING * (abs(plane[0]) + abs(plane[1]))
    for i in range(total):
        side[i] = _dot(plane, points, i)
        side[i] *= abs(side[i]) > on_line
        outside += side[i] < 0
    if not outside:
        return points, starts, owners

    out, rings, end = np.empty((2 * total, 2)), 0, 0
    out_starts, out_owners = np.zeros(total + 1, np.int64), np.empty(total, np.int64)
    entry, leave = np.empty(total, np.int64), np.empty(total, np.int64)  # the edges that cross the line
    entry_at, leave_at = np.empty(total), np.empty(total)  # and where along it
    entering, leaving = np.empty(total, np.int64), np.empty(total, np.int64)  # in their order along it
    following = np.empty(total, np.int64)
    for r, owner in enumerate(owners):
        first, stop = starts[r], starts[r + 1]
        lowest = first
        for i in range(first, stop):
            lowest = i if side[i] < side[lowest] else lowest
        if side[lowest] >= 0:
            for i in range(first, stop):
                end = _append(out, end, points, side, i, i)
            out_starts[rings + 1], out_owners[rings], rings = end, owner, rings + 1
            continue

        chains, i = 0, lowest  # from outside, so that each chain enters before it leaves
        for _ in range(first, stop):
            j = i + 1 if i + 1 < stop else first
            if (side[i] > 0) != (side[j] > 0):
                _append(out, end, points, side, i, j)
                along = plane[0] * out[end, 1] - plane[1] * out[end, 0]
                if side[j] > 0:
                    entry[chains], entry_at[chains] = i, along
                else:
                    leave[chains], leave_at[chains], chains = i, along, chains + 1
            i = j
        _order(entry_at, chains, entering)
        _order(leave_at, chains, leaving)
        for rank in range(chains):
            following[leaving[rank]] = entering[rank]

        for chain in range(chains):
            while following[chain] >= 0:
                i = entry[chain]
                j = i + 1 if i + 1 < stop else first
                end = _append(out, end, points, side, i, j)
                while i != leave[chain]:
                    i, j = j, j + 1 if j + 1 < stop else first
                    end = _append(out, end, points, side, i, i)
                end = _append(out, end, points, side, i, j)
                following[chain], chain = -1, following[chain]
            if _area(out, out_starts[rings], end) > ROUNDING:
                out_starts[rings + 1], out_owners[rings], rings = end, owner, rings + 1
            end = out_starts[rings]
    return out, out_starts[: rings + 1], out_owners[:rings]


@njit(error_model="numpy")
def _append(out: Array, end: int, points: Array, side: Array, i: int, j: int) -> int:
    """Write vertex i, or if j differs, the point where the edge from i to j meets the line."""
    t = 0.0 if i == j else side[i] / (side[i] - side[j])
    for axis in range(2):
        out[end, axis] = points[i, axis] + t * (points[j, axis] - points[i, axis])
    return end + 1


@njit()
def _order(values: Array, count: int, order: Array) -> None:
    """Argsort the first `count` values into `order`, by Shell's method: NumPy's takes seconds to compile."""
    for i in range(count):
        order[i] = i
    gap = count
    while gap > 1:
        gap = (gap + 1) // 3
        for i in range(gap, count):
            while i >= gap and values[order[i - gap]] > values[order[i]]:
                order[i - gap], order[i] = order[i], order[i - gap]
                i -= gap


@njit()
def _dot(row: Array, points: Array, i: int) -> float:
    return float(row[0] * points[i, 0] + row[1] * points[i, 1] + row[2])


@njit()
def _area(points: Array, first: int, stop: int) -> float:
    """The shoelace formula."""
    twice = 0.0
    for i in range(first + 1, stop - 1):
        twice += (points[i, 0] - points[first, 0]) * (points[i + 1, 1] - points[first, 1])
        twice -= (points[i, 1] - points[first, 1]) * (points[i + 1, 0] - points[first, 0])
    return abs(twice) / 2
