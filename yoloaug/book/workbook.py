"""`yoloaug workbook DIR`: copy the book out of the package. Copying needs neither SymPy nor Jupyter."""

import argparse
import json
import posixpath
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from yoloaug.book import NEEDS_EXTRA
from yoloaug.book.lab import open_lab

_PACKAGE = Path(__file__).parents[1]
SOURCE = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent  # installed, or in a clone
_CONTENTS = (
    "notebooks/[0-9]*.ipynb",
    *(f"{folder}/**/*.{kind}" for folder in ("docs", "data") for kind in ("md", "jpg", "png")),
    "data/**/*.txt",
    "data/*.yaml",
)
_NOT_FOR_READERS = {"docs/index.md", "docs/api.md", "docs/writing-chapters.md"}
# Code and maths are matched too, so that `f[i](x)` in them is not taken for a link.
LINK = re.compile(
    r"(`+)(?s:.+?)\1|(\$\$?)(?s:.+?)\2"
    r"|(?P<mark>!?)\[(?P<text>[^\[\]]*)\]\((?!\w+:)(?P<file>[^#()\s]*)(?P<anchor>#(?:[^()\s]|\([^()\s]*\))*)?\)"
)


def add_command(subparsers: Any) -> None:
    """Add `workbook` to the command line."""
    parser = subparsers.add_parser(
        "workbook",
        help="copy the book to a folder and open it in JupyterLab",
        description="Copy the chapters, the manual and the example photos to a folder, and open JupyterLab "
        "there. A file that already exists is never replaced, so the same command reopens your work.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path, help="where the book goes; made if missing")
    parser.add_argument("--no-open", action="store_true", help="only copy")
    parser.add_argument("--student", action="store_true", help="leave out the solutions and their outputs")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Copy the book, say what happened and open it. Return the exit status."""
    folder, files = arguments.folder.expanduser(), edition(arguments.student)
    written = [name for name, content in files.items() if _create(folder / name, content)]
    kept = [name for name, content in files.items() if (folder / name).read_bytes() != content]
    print(f"Copied {len(written)} of the book's {len(files)} files to {folder}.")
    if kept:
        print(f"Kept your versions of these (delete one to get a fresh copy): {', '.join(kept)}")
    if arguments.student and any(b"# Solution " in (folder / name).read_bytes() for name in kept):
        print(f"yoloaug: {folder} still holds solutions; use a new folder for students", file=sys.stderr)
        return 1
    if arguments.no_open:
        return 0
    if missing := [name for name in ("jupyterlab", "ipywidgets", "sympy") if not find_spec(name)]:
        print(f"yoloaug: {NEEDS_EXTRA.format(missing[0])}", file=sys.stderr)
        return 1
    open_lab(folder, Path(min(files)))
    return 0


def edition(student: bool = False) -> dict[str, bytes]:
    """The files of a reader's copy: the chapters, with docs/ and data/ beside them."""
    found = {path.relative_to(SOURCE).as_posix() for pattern in _CONTENTS for path in SOURCE.glob(pattern)}
    places = {name: name.removeprefix("notebooks/") for name in sorted(found - _NOT_FOR_READERS)}
    files = {}
    for name, place in places.items():
        content = (SOURCE / name).read_bytes()
        if name.endswith(".md"):
            content = relink(content.decode(), name, places).encode()
        elif name.endswith(".ipynb"):
            notebook = json.loads(content)
            if student:
                _remove_solutions(notebook)
            for cell in notebook["cells"]:
                if cell["cell_type"] == "markdown":
                    cell["source"] = relink("".join(cell["source"]), name, places).splitlines(keepends=True)
            content = (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
        files[place] = content
    return files


def relink(markdown: str, name: str, places: dict[str, str]) -> str:
    """Mend the links of the file `name` once files have moved to `places`. A link to any other becomes text.

    >>> places = {"notebooks/a.ipynb": "a.ipynb", "docs/b.md": "docs/b.md"}
    >>> relink("[b](../docs/b.md#top), [c](../c.py)", "notebooks/a.ipynb", places)
    '[b](docs/b.md#top), c'
    """

    def mended(link: re.Match[str]) -> str:
        if not link["file"]:
            return link[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(link["file"])))
        if target not in places:
            return link["text"]
        path = posixpath.relpath(f"/{places[target]}", posixpath.dirname(f"/{places[name]}"))
        return f"{link['mark']}[{link['text']}]({path}{link['anchor'] or ''})"

    return LINK.sub(mended, markdown)


def _remove_solutions(notebook: dict[str, Any]) -> None:
    notebook["cells"] = [c for c in notebook["cells"] if "solution" not in c["metadata"].get("tags", [])]
    for count, cell in enumerate((c for c in notebook["cells"] if c["cell_type"] == "code"), 1):
        for counted in (cell, *(output for output in cell["outputs"] if "execution_count" in output)):
            counted["execution_count"] = count


def _create(path: Path, content: bytes) -> bool:
    """Write a file unless it exists. It appears whole, or a later run would keep half of it as an edit."""
    if path.exists():
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.unfinished")
    draft.write_bytes(content)
    draft.replace(path)
    return True
