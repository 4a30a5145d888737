"""The Python examples in the README and the manual run, and their links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from yoloaug.book.workbook import LINK

ROOT = Path(__file__).parents[1]
PAGES = sorted((*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")))
EXAMPLE = re.compile(r"^(<!-- not run: .+ -->\n+)?```python\n((?s:.*?))^```$", re.M)
OPTIONAL = re.compile(r"^\s*(?:from|import) (torch|ultralytics|pycocotools|dask|distributed)\b", re.M)


def script_of(page):
    """The examples that can run here, each on the lines that it has in the page."""
    text, script = page.read_text("utf-8"), ""
    for example in EXAMPLE.finditer(text):
        if not example[1] and all(map(find_spec, OPTIONAL.findall(example[2]))):
            script += "\n" * (text.count("\n", 0, example.start(2)) - script.count("\n")) + example[2]
    return script


@pytest.mark.parametrize("page", [page for page in PAGES if script_of(page)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    for name in ("data", "my_dataset"):
        shutil.copytree(ROOT / "data", tmp_path / name)
    script = tmp_path / f"{page.stem}_page.py"
    script.write_text(script_of(page), "utf-8")
    environment = os.environ | {"MPLBACKEND": "agg", "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, script], cwd=tmp_path, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    files = [link["file"] for link in LINK.finditer(page.read_text("utf-8")) if link["file"]]
    assert not [file for file in files if not (page.parent / file).exists()]
