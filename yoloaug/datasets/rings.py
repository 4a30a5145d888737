"""A YOLO row holds one ring, so the parts of an object are joined by bridges of no width."""

from collections.abc import Sequence

import cv2
import numpy as np

from yoloaug.checks import Array

Point = tuple[float, float]


def join_parts(rings: Sequence[Array]) -> Array:
    """Return one ring that crosses to each part at a near vertex, goes round it, and comes back."""
    joined = rings[0]
    for ring in rings[1:]:
        arrival = 0
        for _ in range(3):  # taking turns finds a short bridge without measuring every pair
            departure = np.square(joined - ring[arrival]).sum(1).argmin()
            arrival = np.square(ring - joined[departure]).sum(1).argmin()
        detour = [ring[arrival:], ring[: arrival + 1]]
        joined = np.concatenate([joined[: departure + 1], *detour, joined[departure:]])
    return joined


def split_parts(ring: list[Point]) -> list[list[Point]]:
    """Undo `join_parts`. A ring with a bridge to a hole stays whole, since a part is never a hole.

    >>> split_parts([(0, 0), (1, 0), (5, 0), (6, 0), (6, 1), (5, 0), (1, 0), (0, 1)])
    [[(0, 0), (1, 0), (0, 1)], [(5, 0), (6, 0), (6, 1)]]
    """
    if len(set(ring)) == len(ring):
        return [ring]
    edges = set(zip(ring, ring[1:] + ring[:1], strict=True))
    if not any(start != end and (end, start) in edges for start, end in edges):
        return [ring]
    loops: list[list[Point]] = []
    path: dict[Point, None] = {}  # a stack that can be searched
    for point in ring:
        if point in path:  # back at an earlier vertex, so all since then is a loop
            loop = [path.popitem()[0]]
            while loop[-1] != point:
                loop.append(path.popitem()[0])
            loops.append(loop[::-1])
        path[point] = None
    parts = [loop for loop in [list(path), *loops] if len(loop) > 2]
    return parts if len(parts) > 1 and not _has_hole(parts) else [ring]


def _has_hole(parts: list[list[Point]]) -> bool:
    contours = [np.array(part, np.float32) for part in parts]
    low, high = np.array([c.min(0) for c in contours]), np.array([c.max(0) for c in contours])
    return any(
        outer != inner and all(cv2.pointPolygonTest(contours[outer], point, False) >= 0 for point in part)
        for inner, part in enumerate(parts)
        for outer in np.flatnonzero(((low <= low[inner]) & (high >= high[inner])).all(1))
    )
