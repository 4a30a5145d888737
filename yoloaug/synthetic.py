"""Made-up images whose labels are exact."""

from collections.abc import Sequence

import numpy as np

from yoloaug.checks import Array, Size, check_choice, check_number, check_size
from yoloaug.sample import Sample


def _around(corners: int, radii: Sequence[float] = (1,), start: float = 0) -> Array:
    angles = start + np.arange(corners) * 2 * np.pi / corners
    return np.column_stack([np.resize(radii, corners) * wave(angles) for wave in (np.cos, np.sin)])


# Each lies within the unit circle.
SHAPES = {
    "ellipse": _around(48),
    "rectangle": _around(4, start=np.pi / 4),
    "triangle": _around(3),
    "star": _around(10, (1, 0.45)),
}


def scene(
    seed: int | Sequence[int] = 0,
    size: int | Size = 256,
    objects: int = 3,
    shapes: Sequence[str] = tuple(SHAPES),
    *,
    angle: tuple[float, float] = (-180, 180),
    aspect: tuple[float, float] = (0.5, 1),
    radius: tuple[float, float] = (0.5, 0.95),
) -> Sample:
    """Return bright shapes on a dark ground, wholly in view and apart. The polygons are what was drawn.

    Each object gets a cell of a grid to itself. Its class is its place in `shapes`.

    Args:
        angle: The range of turns, in degrees anticlockwise.
        aspect: The range of the factor that squeezes a shape vertically before it is turned.
        radius: The range of sizes, as a share of the largest circle that fits a cell.

    >>> scene(size=(64, 48), objects=2)
    Sample(64 × 48, 2 labels)
    """
    width, height = check_size(size)
    objects = int(check_number(objects, "objects", 0, max(1, width * height // 16)))
    names = [shapes] if isinstance(shapes, str) else list(shapes)
    outlines = [SHAPES[check_choice(name, "shape", SHAPES)] for name in names or [""]]
    for name, limits in (("aspect", aspect), ("radius", radius)):
        for limit in limits:
            check_number(limit, name, 0.01, 1)

    rng = np.random.default_rng(seed)
    count = max(objects, 1)
    columns = max(range(1, count + 1), key=lambda n: min(width / n, height / -(-count // n)))
    rows = -(-count // columns)
    cell = np.array([width / columns, height / rows])
    ground = rng.uniform(20, 80, 3)
    image = np.full((height, width, 3), ground, np.float32)
    classes, polygons = rng.integers(len(names), size=objects), []
    for place, class_id in zip(rng.permutation(rows * columns), classes, strict=False):
        reach, turn = rng.uniform(*radius) * cell.min() / 2, np.radians(rng.uniform(*angle))
        rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        ring = reach * outlines[class_id] * (1, rng.uniform(*aspect)) @ rotation.T
        ring += cell * (place % columns, place // columns) + rng.uniform(-ring.min(0), cell - ring.max(0))
        (x1, y1), (x2, y2) = ring.min(0).astype(int), np.ceil(ring.max(0)).astype(int)
        cover = coverage(ring - (x1, y1), (x2 - x1, y2 - y1))
        image[y1:y2, x1:x2] += cover[..., None] * (rng.uniform(130, 255, 3) - ground)
        polygons.append([ring])
    return Sample(np.rint(image).astype(np.uint8), None, classes, polygons=polygons, names=names)


def coverage(ring: Array, size: Size) -> Array:
    """Return the share of each pixel that lies inside a simple polygon, exactly.

    >>> coverage(np.array([[0.5, 0], [2, 0], [2, 1], [0.5, 1]]), (3, 1)).round(2).tolist()
    [[0.5, 1.0, 0.0]]
    """
    lines = np.arange(size[0] + 1)
    area = np.zeros((size[1], size[0] + 1))  # of the polygon in each row, left of each grid line
    start, end = ring, np.roll(ring, -1, 0)
    # Green's theorem: that area is the integral of min(x, line) dy along the edges, cut to the row.
    ys = np.arange(size[1])[:, None]
    y0, y1 = start[:, 1].clip(ys, ys + 1), end[:, 1].clip(ys, ys + 1)
    row, edge = np.nonzero(y0 != y1)
    y = np.stack([y0[row, edge], y1[row, edge]])
    step = (end - start)[edge]
    x = start[edge, 0] + (y - start[edge, 1]) / step[:, 1] * step[:, 0]
    low, high = x.min(0)[:, None], x.max(0)[:, None]
    cut = lines.clip(low, high)
    share = (cut - low) / np.maximum(high - low, 1e-12)  # of the piece that is left of the line
    mean = share * (low + cut) / 2 + (1 - share) * np.minimum(lines, high)
    np.add.at(area, row, mean * (y[1] - y[0])[:, None])
    return np.abs(np.diff(area))


def blob(size: int | Size = 128, centre: tuple[float, float] | None = None, sigma: float = 6) -> Sample:
    """Return a grey float32 Gaussian of height 1, in a box that reaches 3 `sigma` from its centre.

    >>> blob(100, (40, 50), 5).boxes.tolist()
    [[25.0, 35.0, 55.0, 65.0]]
    """
    width, height = check_size(size)
    x, y = (width / 2, height / 2) if centre is None else centre
    reach = 3 * check_number(sigma, "sigma", 1e-3)
    across, down = (
        np.exp(-(((np.arange(n) + 0.5 - c) / sigma) ** 2) / 2) for n, c in ((width, x), (height, y))
    )
    box = [x - reach, y - reach, x + reach, y + reach]
    return Sample(np.outer(down, across).astype(np.float32), [box], names=["blob"])
