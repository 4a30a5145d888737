"""Write docs/transforms.md, its pictures and the README's from the module: make transforms"""

import inspect
import io
import re
from pathlib import Path

import sympy as sp
from PIL import Image

import yoloaug as ya
from tools.catalogue import SECTIONS, Entry
from yoloaug import plot

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "transforms.md"
COVER_SEED = 3
OPENING = """<!-- Written by `make transforms` from the module and tools/catalogue.py. Edit those, not this. -->

# Every step

A parameter is a number, a pair for a uniform range, or a function of the random generator. Every step also
takes `p`, the probability that it runs. Steps take degrees, and `size` is (width, height) or one number.

A matrix $M$ moves the point $(x, y, 1)$, with $y$ pointing down, from a canvas of $w \\times h$ pixels to one of
$W \\times H$. "About the centre" means that the centre is first shifted to the origin, and afterwards back.
A level $v$ runs from 0 (black) to 1 (white), and is clipped to that range. Each picture shows the example beside
the photo that it started from.
"""


def result(entry: Entry) -> tuple[ya.Sample, ya.Sample]:
    """The example photo, and what the entry's step makes of it."""
    astronaut, cat, _, rocket, *_ = ya.examples()
    pipeline = ya.Pipeline([entry.step])
    if isinstance(entry.step, ya.Mosaic):
        values = {"quadrant": 3, "partners": [0, 1, 2]}
        return cat, pipeline.replay(cat, [values], pool=[astronaut, rocket, astronaut])
    return cat, pipeline(cat, seed=1, pool=[astronaut])


def picture(entry: Entry) -> bytes:
    return _jpeg(plot.picture(*result(entry), names=False, zoom=0.4))


def cover() -> bytes:
    """The README's picture."""
    photos = ya.examples()
    pipelines = {
        'Tilt(k=0.7, hinge="top")': ya.Pipeline([ya.Tilt(k=0.7, hinge="top")]),
        "Rotate(25), Scale(0.8)": ya.Pipeline([ya.Rotate(25), ya.Scale(0.8)]),
        "recipes.yolov5(degrees=10)": ya.recipes.yolov5(512, degrees=10),
    }
    draws = [pipeline(photos[0], seed=COVER_SEED, pool=photos) for pipeline in pipelines.values()]
    return _jpeg(
        plot.picture(photos[0], *draws, titles=["a labelled photo", *pipelines], columns=4, zoom=0.5)
    )


def _jpeg(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.convert("RGB").save(stream, "JPEG", quality=75, subsampling=0, optimize=True)
    return stream.getvalue()


def picture_path(entry: Entry) -> Path:
    return PAGE.parent / "steps" / f"{type(entry.step).__name__}.jpg"


def page() -> str:
    parts = [OPENING, "| Kind | Steps |\n|---|---|"]
    for title, entries in SECTIONS.items():
        names = (type(entry.step).__name__ for entry in entries)
        parts[1] += f"\n| {title} | {', '.join(f'[{name}](#{name.lower()})' for name in names)} |"
        parts += [f"## {title}", *map(_section, entries)]
    return "\n\n".join(part.strip() for part in parts) + "\n"


def _section(entry: Entry) -> str:
    kind = type(entry.step)
    (chapter,) = (ROOT / "notebooks").glob(f"{entry.chapter:02}_*.ipynb")
    about = re.sub(r"(?m)^ {4}(\w+): ", r"- `\1`: ", inspect.getdoc(kind) or "").replace("Args:\n", "")
    parts = [
        f"### {kind.__name__}",
        f"`{_signature(kind)}`",
        about,
        f"$$\n{_latex(entry)}\n$$" if entry.formula is not None else "",
        entry.note,
        f"![{kind.__name__}, before and after]({picture_path(entry).relative_to(PAGE.parent).as_posix()})",
        f"`{entry.code}`. See [chapter {entry.chapter:02}](../notebooks/{chapter.name}).",
    ]
    return "\n\n".join(filter(None, parts))


def _signature(kind: type) -> str:
    parameters = [p.replace(annotation=p.empty) for p in inspect.signature(kind).parameters.values()]
    return f"{kind.__name__}{inspect.Signature(parameters)}".replace("'", '"')


def _latex(entry: Entry) -> str:
    if isinstance(entry.formula, str):
        return entry.formula
    if not isinstance(entry.formula, sp.MatrixBase):
        return rf"v \mapsto {sp.latex(entry.formula)}"
    rows = " \\\\\n".join(" & ".join(map(sp.latex, row)) for row in entry.formula.tolist())
    return (
        f"M = \\begin{{bmatrix}}\n{rows}\n\\end{{bmatrix}}"
        + r" \quad \text{about the centre}" * entry.centred
    )


if __name__ == "__main__":
    for entries in SECTIONS.values():
        for entry in entries:
            picture_path(entry).parent.mkdir(exist_ok=True)
            picture_path(entry).write_bytes(picture(entry))
    PAGE.with_name("cover.jpg").write_bytes(cover())
    PAGE.write_text(page(), "utf-8", newline="\n")
