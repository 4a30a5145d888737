import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

from yoloaug.book.refresh import refresh

CELLS = [
    "import numpy as np, sympy as sp\nfrom yoloaug import book, plot, synthetic\nbook.setup()",
    "book.slider(synthetic.scene, seed=(0, 9, 1, 3))",
    "plot.show(synthetic.scene())",
    "book.equation('v', np.array([1 / 3, -1e-17, 12345.6]))",
    "[sp.sqrt(2)]",
]


def write(path, sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)
    return path


def test_outputs_are_stored_the_same_way_each_time(tmp_path):
    path = write(tmp_path / "chapter.ipynb", CELLS)
    assert refresh(path) and not refresh(path)
    (slider,), (picture,), (equation,), (roots,) = (c.outputs for c in nbformat.read(path, 4).cells[1:])
    assert set(slider.data) == set(picture.data) == {"image/jpeg", "text/plain"}
    assert slider.data["text/plain"] == "<slider: seed = 3>"
    assert r"0.3333\\0\\12346" in equation.data["text/latex"]
    assert r"\sqrt{2}" in roots.data["text/latex"]


def test_a_failed_run_leaves_the_file_alone(tmp_path):
    path = write(tmp_path / "chapter.ipynb", ["1 / 0"])
    before = path.read_bytes()
    with pytest.raises(CellExecutionError):
        refresh(path)
    assert path.read_bytes() == before
