"""Lay panels out side by side, and show or save the result."""

import io
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image, ImageDraw

from yoloaug.checks import check_number, check_size
from yoloaug.plot.panel import Panel, as_panel, mark, paint
from yoloaug.plot.text import font_for, wrap
from yoloaug.sample import Sample

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDTH, PANEL_HEIGHT, GAP = 880, 340, 8
TITLE_SIZE, LINE_HEIGHT, TITLE_WIDTH = 14, 19, 150


def picture(
    *items: Any,
    titles: str | Sequence[str] | None = None,
    columns: int | None = None,
    boxes: bool | None = None,
    outlines: bool = False,
    names: bool = True,
    quads: bool = False,
    zoom: float | None = None,
) -> Image.Image:
    """Return samples or images side by side, all at one scale, with their labels.

    Args:
        items: Samples, images or results of `mark`; or one list of them.
        titles: One for each item.
        columns: Panels in a row. By default up to four.
        boxes: Whether to draw boxes, or oriented boxes where a sample has them. By default, yes.
        outlines: Whether to draw polygons.
        names: Whether to write class names.
        quads: Draw the first sample's boxes in red, and on each of its results the quadrilaterals that
            they map to, in blue. `boxes=True` adds the results' own boxes, in green.
        zoom: Screen pixels for each image pixel. By default the panels fit a page.
    """
    if len(items) == 1 and hasattr(items[0], "__len__") and not hasattr(items[0], "shape"):
        items = tuple(items[0]) if not isinstance(items[0], str) else items
    panels = [as_panel(item) for item in items]
    if not panels:
        raise ValueError("there is nothing to show; give at least one sample or image")
    titles = [titles] if isinstance(titles, str) else [""] * len(panels) if titles is None else list(titles)
    if len(titles) != len(panels):
        raise ValueError(f"there are {len(panels)} pictures but {len(titles)} titles; give one for each")
    if columns is None:
        columns = 3 if len(panels) in (5, 6, 9) else 4
    columns = min(int(check_number(columns, "columns", 1)), len(panels))
    zoom = _fitting_zoom(panels, columns) if zoom is None else check_number(zoom, "zoom", 1e-3, 1e3)
    check_size(np.ceil(np.max([panel.size for panel in panels], 0) * zoom), "the zoomed size")

    boxed = [boxes is not False] * len(panels)
    if quads:
        panels = _with_quads(panels)
        boxed[1:] = [bool(boxes)] * len(panels[1:])
    painted = [
        paint(panel, zoom, boxes=wanted, outlines=outlines, names=names)
        for panel, wanted in zip(panels, boxed, strict=True)
    ]
    return arrange(painted, [str(title) for title in titles], columns)


def show(*items: Any, path: str | PathLike[str] | None = None, **options: Any) -> None:
    """Show `picture(*items, **options)` in the notebook, or in a window; or save it to `path`."""
    sheet = picture(*items, **options)
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if path is not None:
        sheet.save(path, quality=90)
    elif hasattr(shell, "kernel"):
        from yoloaug.plot.notebook import publish

        publish("<picture>", jpeg=encode(sheet))
    else:
        from matplotlib import pyplot as plt

        plt.figure(figsize=(sheet.width / 100, sheet.height / 100), dpi=100).figimage(np.asarray(sheet))
        plt.show()


def grid(
    pipeline: Callable[..., Sample],
    samples: Sample | Sequence[Sample],
    draws: int = 8,
    seed: int = 0,
    pool: Sequence[Sample] | None = None,
    path: str | PathLike[str] | None = None,
    **options: Any,
) -> None:
    """Show each sample, followed by `draws` results of `pipeline`; or save them to `path`.

    Draw j of sample i is `pipeline(sample, seed=(seed, i, j), pool=pool)`. `options` are those of `picture`.
    """
    samples = [samples] if isinstance(samples, Sample) else samples
    draws = int(check_number(draws, "draws", 1, 1000))
    items, titles = [], []
    for i, sample in enumerate(samples):
        results = [pipeline(sample, seed=(seed, i, j), pool=pool) for j in range(draws)]
        share = max(max(result.size) for result in results) / max(sample.size)
        small = share < 2 / 3  # at one scale, a 12-megapixel photo would dwarf its results
        items += [Panel(sample, zoom=share if small else 1), *results]
        titles += [f"original, at {share:.0%}" if small else "original"]
        titles += [f"draw {j + 1}" for j in range(draws)]
    columns = next(
        (n for n in (5, 4, 3, 6, 2) if (draws + 1) % n == 0), 4 if len(samples) == 1 else draws + 1
    )
    show(items, path=path, **{"titles": titles, "columns": columns, **options})


def draw(ax: "Axes", item: Any, *, boxes: bool = True, outlines: bool = False, names: bool = True) -> None:
    """Put a sample or image on matplotlib axes, where it covers the box (0, 0, w, h) with y down."""
    panel = as_panel(item)
    width, height = panel.sample.size
    zoom = min(ax.bbox.width / width, ax.bbox.height / height)
    painted = paint(panel, np.ceil(zoom) if zoom > 2 else zoom, boxes=boxes, outlines=outlines, names=names)
    ax.imshow(np.asarray(painted), extent=(0, width, height, 0))
    ax.grid(False)


def to_jpeg(item: Any) -> bytes:
    """Return one labelled sample as a JPEG file's bytes."""
    return encode(picture(item))


def encode(sheet: Image.Image) -> bytes:
    """Compress a picture for a notebook. Colour keeps its full resolution, or thin lines would turn grey."""
    file = io.BytesIO()
    sheet.convert("RGB").save(file, "JPEG", quality=68, subsampling=0, optimize=True)
    return file.getvalue()


def arrange(pictures: list[Image.Image], titles: list[str], columns: int) -> Image.Image:
    """Paste pictures in rows, each under its title."""
    cells = [max(p.width, TITLE_WIDTH * bool(title)) for p, title in zip(pictures, titles, strict=True)]
    widths = [max(cells[column::columns]) for column in range(columns)]
    lines = [wrap(title, TITLE_SIZE, widths[i % columns]) for i, title in enumerate(titles)]
    rows = [slice(start, start + columns) for start in range(0, len(pictures), columns)]
    headers = [LINE_HEIGHT * max(map(len, lines[row])) for row in rows]
    heights = [
        header + max(p.height for p in pictures[row]) for header, row in zip(headers, rows, strict=True)
    ]
    lefts, tops = (np.cumsum([0, *np.add(lengths, GAP)]).tolist() for lengths in (widths, heights))

    sheet = Image.new("RGB", (lefts[-1] - GAP, tops[-1] - GAP), "white")
    pen = ImageDraw.Draw(sheet)
    for i, painted in enumerate(pictures):
        row, column = divmod(i, columns)
        left, top = lefts[column], tops[row] + headers[row]
        sheet.paste(painted, (left, top))
        for n, line in enumerate(lines[i], -len(lines[i])):
            pen.text((left, top + n * LINE_HEIGHT), line, "#222", font_for(titles[i], TITLE_SIZE))
    return sheet


def _fitting_zoom(panels: list[Panel], columns: int) -> float:
    sizes = np.array([panel.size for panel in panels])
    across = sum(sizes[column::columns, 0].max() for column in range(columns))
    room = max(WIDTH - GAP * (columns - 1), TITLE_WIDTH * columns)
    zoom = min(room / across, PANEL_HEIGHT / sizes[:, 1].max())
    return float(zoom if zoom < 1 else zoom // 1)  # whole numbers keep enlarged pixels equal


def _with_quads(panels: list[Panel]) -> list[Panel]:
    original, *results = panels
    if not results or any(panel.sample.trace is None for panel in results):
        raise ValueError("quads=True needs a sample, followed by what pipelines made of it")
    return [replace(original, colour="red")] + [
        mark(replace(p, colour="green"), original.sample.boxes, colour="blue", matrix=p.sample.trace.matrix)
        for p in results
    ]
