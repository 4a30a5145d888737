import json
import re
import subprocess
import sys

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

import yoloaug as ya
from yoloaug.book import workbook
from yoloaug.cli import main


def command(*words):
    return main(["workbook", *map(str, words)])


def chapters(folder):
    found = sorted(folder.glob("*.ipynb"))
    assert found
    return found


def sources(path, without=None):
    cells = nbformat.read(path, 4).cells
    return [c.source for c in cells if c.cell_type == "code" and without not in c.metadata.get("tags", [])]


def test_every_chapter_and_the_photos_are_copied(tmp_path):
    folder = tmp_path / "my book" / "第一"
    assert command(folder, "--no-open") == 0
    originals = chapters(workbook.SOURCE / "notebooks")
    assert {p.name: sources(p) for p in chapters(folder)} == {p.name: sources(p) for p in originals}
    assert len(ya.load(folder / "data")) == len(ya.examples())
    assert not list(folder.rglob(".*"))


def test_edits_are_kept_and_missing_files_come_back(tmp_path, capsys):
    command(tmp_path, "--no-open")
    edited, deleted = chapters(tmp_path)[0], tmp_path / "data" / "data.yaml"
    edited.write_text("my notes")
    deleted.unlink()
    capsys.readouterr()
    assert command(tmp_path, "--no-open") == 0
    assert edited.read_text() == "my notes" and deleted.exists()
    said = capsys.readouterr().out
    assert "Copied 1 of" in said and said.endswith(f": {edited.name}\n")


def test_no_link_dangles(tmp_path):
    command(tmp_path, "--no-open")
    pages = {path: path.read_text("utf-8") for path in tmp_path.rglob("*.md")}
    for path in chapters(tmp_path):
        pages[path] = "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")
    links = [
        path.parent / link
        for path, text in pages.items()
        for link in re.findall(r"\]\(([\w./-]*(?:/|\.[a-z]+))[#)]", text)
    ]
    assert links and not [link for link in links if not link.exists()]


@given(st.text("ab[]()#./ \n", min_size=1), st.sampled_from(["`", "```", "$", "$$"]))
def test_code_and_maths_are_never_taken_for_links(text, fence):
    markdown = f"{fence}{text}f[i](x){fence}"
    assert workbook.relink(markdown, "a.md", {"a.md": "a.md"}) == markdown


def test_student_edition_lacks_the_solutions_and_nothing_else(tmp_path):
    assert command(tmp_path, "--no-open", "--student") == 0
    for original in chapters(workbook.SOURCE / "notebooks"):
        copy = tmp_path / original.name
        notebook = json.loads(copy.read_bytes())
        nbformat.validate(notebook)
        assert sources(copy) == sources(original, without="solution")
        assert not re.search(r"# Solution \d", copy.read_text("utf-8"))
        counts = [cell["execution_count"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
        assert counts == list(range(1, len(counts) + 1))


def test_student_edition_over_a_full_one_fails(tmp_path, capsys):
    command(tmp_path, "--no-open")
    assert command(tmp_path, "--no-open", "--student") == 1
    assert "still holds solutions" in capsys.readouterr().err


def test_a_file_in_the_way_is_reported(tmp_path, capsys):
    (tmp_path / "taken").write_text("mine")
    assert command(tmp_path / "taken", "--no-open") == 1
    assert "taken" in capsys.readouterr().err
    assert (tmp_path / "taken").read_text() == "mine"


@pytest.mark.parametrize("use", ["sys.exit(main(['workbook', 'book']))", "from yoloaug.book import prove"])
def test_without_the_extra_the_message_says_how_to_get_it(tmp_path, use):
    hide = "sys.modules.update(dict.fromkeys(['sympy', 'IPython', 'ipywidgets', 'jupyterlab', 'nbformat']))"
    code = f"import sys; {hide}; from yoloaug.cli import main; {use}"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and 'pip install ".[workbook]"' in done.stderr
