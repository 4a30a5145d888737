"""Join the pages of the website and print them as one book: python -m tools.pdf SITE PDF"""

import posixpath
import sys
from importlib.metadata import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from pypdf import PdfReader

from tools.browser import chromium, open_typeset

HOME = "docs/index.html"
SHEET = """<!doctype html><html lang="en"><meta charset="utf-8"><title>yoloaug</title>
<link rel="stylesheet" href="_static/pygments.css"><style>{style}</style>
<script>MathJax = {{options: {{processHtmlClass: "math", enableMenu: false, enableAssistiveMml: false}}}}</script>
<script src="_static/tex-svg-full.js"></script>
<body data-theme="light" class="mathjax_ignore">
<header><p class="title">yoloaug</p><p>{summary}</p><p>Version {version}</p></header>
<nav><h1>Contents</h1>{contents}</nav>{articles}</body></html>"""


def main(site: Path, pdf: Path) -> None:
    menu = _read(site / HOME).select(".sidebar-tree .caption, .sidebar-tree .toctree-l1 > a")
    names = {link: _resolve(link["href"], HOME) for link in menu if link.name == "a"}
    articles = "".join(_article(site, name, set(names.values())) for name in names.values())
    sheet, about = site / "book.html", metadata("yoloaug")
    numbers: dict[str, int] = {}
    with chromium() as page:
        for _ in range(2):  # the first printing finds the page numbers for the contents
            contents = "".join(
                f'<a href="#{_id(names[item])}">{item.decode_contents()}<i></i>{numbers.get(_id(names[item]), 0)}</a>'
                if item in names
                else f"<p>{item.get_text()}</p>"
                for item in menu
            )
            style = Path(__file__).with_name("pdf.css").read_text("utf-8")
            parts = {"contents": contents, "articles": articles, "style": style}
            sheet.write_text(
                SHEET.format(summary=about["Summary"], version=about["Version"], **parts), "utf-8"
            )
            open_typeset(page, sheet)
            page.pdf(path=pdf, prefer_css_page_size=True, print_background=True, outline=True, tagged=True)
            reader = PdfReader(pdf)
            numbers = {
                name.lstrip("/"): (reader.get_destination_page_number(place) or 0) + 1
                for name, place in reader.named_destinations.items()
            }
    sheet.unlink()
    print(f"{pdf}: {len(reader.pages)} pages")


def _article(site: Path, name: str, printed: set[str]) -> str:
    """One page of the site, with ids that are unique in the book and its solutions moved to the end."""
    soup = _read(site / name)
    article = soup.article
    for link in article.select(".headerlink"):
        link.decompose()
    for element in article.select("[id]"):
        element["id"] = _id(name, element["id"])
    for image in article.select("img"):
        image["src"] = _resolve(image["src"], name)
    for link in article.select("a[href]"):
        address = urlsplit(link["href"])
        if not address.scheme:
            target = _resolve(address.path, name) if address.path else name
            link.attrs = {"href": f"#{_id(target, address.fragment)}"} if target in printed else {}
    if solutions := article.select(".tag_solution"):
        article.append(soup.new_tag("h2", string="Solutions"))
        for solution in solutions:
            article.append(solution.extract().select_one(".cell_input"))
    for details in article.select("details"):
        details["open"] = ""
    article.attrs = {"id": _id(name)}
    return str(article)


def _read(path: Path) -> Any:
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def _resolve(link: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), link))


def _id(name: str, fragment: str = "") -> str:
    return f"{Path(name).stem}-{fragment}"


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
