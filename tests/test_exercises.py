"""Every exercise has a key, a folded solution that passes, and hints that can be reached."""

import re
import symtable
from pathlib import Path

import nbformat
import pytest
import sympy as sp
from IPython.core.inputtransformer2 import TransformerManager

from yoloaug.book.exercises import RIGHT, UNANSWERED, chapter_keys

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9]*.ipynb"))
NONSENSE = [object(), "no idea", {"a": 1}, [[1], [2, 3]], float("nan"), sp.Symbol("nonsense"), print, []]

pytestmark = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def cells_of(path):
    return nbformat.read(path, 4).cells


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def checked_id(cell):
    (exercise,) = re.findall(r'book\.check\(\s*"(\d+\.\d+)"', cell.source)
    return exercise


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def test_exercises_are_numbered_in_order_and_match_the_keys(path):
    chapter = int(path.name[:2])
    ids = [checked_id(cell) for cell in cells_of(path) if tagged(cell, "exercise")]
    assert ids == [f"{chapter}.{n + 1}" for n in range(len(ids))]
    assert set(ids) == set(chapter_keys(str(chapter)))
    assert len(ids) >= 3 or not 1 <= chapter <= 14


def test_each_exercise_has_a_prompt_and_a_folded_solution_that_is_right(path):
    cells = cells_of(path)
    places = [i for i, cell in enumerate(cells) if tagged(cell, "exercise")]
    assert [i - 1 for i, cell in enumerate(cells) if tagged(cell, "solution")] == places
    for i in places:
        prompt, exercise, solution = cells[i - 1 : i + 2]
        name = checked_id(exercise)
        assert prompt.cell_type == "markdown" and f"Exercise {name}" in prompt.source, name
        assert UNANSWERED in printed(exercise), name
        assert checked_id(solution) == name and printed(solution) == f"{RIGHT}\n", name
        assert len(solution.outputs) == 1, "running a solution unfolds its output, which must not spoil it"
        assert solution.source.splitlines()[0] == f"# Solution {name}", "a folded cell shows its first line"
        assert solution.metadata.jupyter == {"source_hidden": True, "outputs_hidden": True}, name


def test_keys_tell_right_from_wrong(path):
    for name, key in chapter_keys(path.name[:2]).items():
        assert key.verdict(key.right) == RIGHT, name
        assert key.verdict(...) == UNANSWERED, name
        assert key.mistakes, f"{name} has no usual mistake"
        for wrong, hint in key.mistakes:
            assert key.verdict(wrong) == f"✗ Not quite. {hint}", name
        for nonsense in NONSENSE:
            assert key.verdict(nonsense) != RIGHT, (name, nonsense)


def global_names(table):
    """The global names that a cell reads, and those that it sets."""
    symbols = [s for s in table.get_symbols() if s.is_global() or table.get_type() == "module"]
    read = {s.get_name() for s in symbols if s.is_referenced()}
    written = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    return read.union(*(global_names(child)[0] for child in table.get_children())), written


def test_nothing_depends_on_an_answer(path):
    from_answers, from_exercise = set(), set()
    for cell in cells_of(path):
        if cell.cell_type == "code":
            code = TransformerManager().transform_cell(cell.source)
            read, written = global_names(symtable.symtable(code, path.name, "exec"))
            given = from_exercise if tagged(cell, "solution") else set()
            assert not (read - written - given) & from_answers, f"cell {cell.execution_count}"
            from_exercise = written if tagged(cell, "exercise") else set()
            is_answer = tagged(cell, "exercise") or tagged(cell, "solution")
            from_answers = from_answers | written if is_answer else from_answers - written
