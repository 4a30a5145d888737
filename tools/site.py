"""A Sphinx extension that adapts notebooks written for JupyterLab to the website."""

import json
import re
from pathlib import Path
from urllib.parse import unquote

from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from yoloaug.book.workbook import LINK


class Search(SearchEnglish):
    """Also index each pair of Chinese characters, since Sphinx finds so short a word only if it is whole."""

    def split(self, input: str) -> list[str]:
        return super().split(input) + re.findall(r"(?=([\u4e00-\u9fff]{2}))", input)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_search_language(Search)
    app.connect("source-read", adapt)
    app.connect("autodoc-process-docstring", mend_docstring)
    app.connect("autodoc-skip-member", skip_bare_fields)
    app.connect("build-finished", add_front_door)
    return {"parallel_read_safe": True}


def adapt(app: Sphinx, name: str, source: list[str]) -> None:
    """Fold each solution, and turn links into those that Sphinx resolves."""
    folder = (Path(app.srcdir) / name).parent

    def mended(link: re.Match[str]) -> str:
        if link["file"] is None:
            return link[0]
        if link["file"] and (folder / link["file"]).is_dir():  # a site has no listings of folders
            return link["text"]
        # Jupyter's anchor keeps a heading's capitals and punctuation, and MyST's does not.
        anchor = f"#{default_slugify(unquote(link['anchor'][1:]))}" if link["anchor"] else ""
        return f"{link['mark']}[{link['text']}]({link['file']}{anchor})"

    if name == "README":  # the home page has the project's name
        source[0] = source[0].replace(f"# {app.config.project}\n", "# Overview\n", 1)
    if not name.startswith("notebooks/"):
        source[0] = LINK.sub(mended, source[0])
        return
    notebook = json.loads(source[0])
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = LINK.sub(mended, "".join(cell["source"]))
        elif "solution" in cell["metadata"].get("tags", []):
            cell["metadata"] = {"tags": ["solution", "hide-cell", "remove-output"]}
        elif "exercise" in cell["metadata"].get("tags", []):
            cell["outputs"] = []  # "run this cell again" is no use on a page
    source[0] = json.dumps(notebook)


def mend_docstring(
    _app: Sphinx, _kind: str, _name: str, _member: object, _options: object, lines: list[str]
) -> None:
    """reStructuredText sees no code straight after a ±, unless an escaped space parts them."""
    lines[:] = [line.replace("±`", "±\\ `") for line in lines]


def skip_bare_fields(_app: Sphinx, _kind: str, _name: str, member: object, *_: object) -> bool | None:
    """Leave out a named tuple's fields, whose only docstring is Python's own."""
    return str(member.__doc__).startswith("Alias for field number") or None


def add_front_door(app: Sphinx, _error: Exception | None) -> None:
    home = f"{app.config.root_doc}.html"
    page = f'<!doctype html><meta http-equiv="refresh" content="0; url={home}"><a href="{home}">yoloaug</a>\n'
    (Path(app.outdir) / "index.html").write_text(page, "utf-8")
