"""What nbval does not check: that the stored notebooks are complete, tidy and readable."""

import base64
import io
import re
from pathlib import Path
from urllib.parse import unquote

import nbformat
import numpy as np
import pytest
from PIL import Image

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9]*.ipynb"))
ABSOLUTE_PATH = re.compile(r"(?<![\w.])/(home|Users|tmp|work|root|usr|opt|var|mnt)/|\b[A-Z]:\\\w+\\")

pytestmark = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def cells_of(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def outputs_of(path):
    return [output for cell in cells_of(path, "code") for output in cell.outputs]


def text_of(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def prose_of(path):
    return re.sub(r"```.*?```", "", "\n".join(c.source for c in cells_of(path, "markdown")), flags=re.S)


def test_every_cell_ran_in_order_and_cleanly(path):
    counts = [cell.execution_count for cell in cells_of(path, "code")]
    assert counts and counts == list(range(1, len(counts) + 1))
    assert not [o for o in outputs_of(path) if o.output_type == "error" or o.get("name") == "stderr"]


def test_no_cell_escapes_nbval(path):
    for cell in cells_of(path, "code"):
        assert not re.search("nbval|raises-exception", f"{cell.metadata} {cell.source}", re.I)


def test_no_absolute_path(path):
    texts = [prose_of(path), *(c.source for c in cells_of(path, "code")), *map(text_of, outputs_of(path))]
    assert not [text for text in texts if ABSOLUTE_PATH.search(text)]


def test_file_and_cells_are_small(path):
    assert path.stat().st_size < 1_500_000
    assert not [c.execution_count for c in cells_of(path, "code") if len(c.source.splitlines()) > 25]


def test_no_widget_is_stored(path):
    assert "application/vnd.jupyter.widget" not in path.read_text("utf-8")


def test_pictures_decode_and_are_not_blank(path):
    forms = [form for output in outputs_of(path) for form in output.get("data", {}).items()]
    pictures = [data for kind, data in forms if kind in ("image/jpeg", "image/png")]
    assert pictures
    for data in pictures:
        assert np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("L")).std() > 3


def test_links_resolve(path):
    prose = re.sub(r"`[^`]*`|\$\$.*?\$\$|\$[^$\n]*\$", "", prose_of(path), flags=re.S)
    for link in re.findall(r"\]\((?!https?:)((?:[^()\s]|\([^()\s]*\))+)\)", prose):
        name, _, anchor = unquote(link).partition("#")
        target = path.parent / name if name else path
        assert target.exists(), link
        if anchor and target.suffix == ".ipynb":
            headings = re.findall(r"^#+ +(.+?) *$", prose_of(target), re.M)
            assert anchor in [re.sub("[`*]", "", h).replace(" ", "-") for h in headings], link


def test_derivation_chapters_have_a_proof_and_a_slider(path):
    texts = "\n".join(map(text_of, outputs_of(path)))
    assert ("✓ Proved:" in texts and "<slider:" in texts) or not 1 <= int(path.name[:2]) <= 14
