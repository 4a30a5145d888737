"""What `make pdf` built, opened from disk as a reader would."""

import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from tools.browser import chromium, open_typeset

ROOT = Path(__file__).parents[2]
SITE = ROOT / "build" / "site"
PHONE = {"width": 390, "height": 800}
NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
PAGES = sorted(
    p.relative_to(SITE).as_posix() for p in (*SITE.glob("[!_]*/*.html"), *SITE.glob("[A-Z]*.html"))
)
SOLUTIONS = {
    path.stem: [
        c["source"][0].strip()
        for c in json.loads(path.read_bytes())["cells"]
        if "solution" in c["metadata"].get("tags", [])
    ]
    for path in NOTEBOOKS
}


@pytest.fixture(scope="module")
def page():
    with chromium() as page:
        page.set_viewport_size(PHONE)
        yield page


@pytest.mark.parametrize("name", PAGES)
def test_a_page_needs_no_network_and_is_typeset(page, name):
    faults = []
    watchers = {
        "request": lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url),
        "requestfailed": lambda request: faults.append(request.url),
        "pageerror": lambda error: faults.append(error.message),
    }
    for event, watcher in watchers.items():
        page.on(event, watcher)
    open_typeset(page, SITE / name)
    for event, watcher in watchers.items():
        page.remove_listener(event, watcher)
    assert not faults
    assert not page.locator(
        ".math:not(:has(mjx-container)), [data-mjx-error], mjx-container [fill=red]"
    ).count()
    assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    prose = page.evaluate("""() => {
        document.querySelectorAll("pre, code, .math").forEach(element => element.remove());
        return document.querySelector("article").innerText;
    }""")
    assert not re.findall(r".*(?:[$`]|\]\().*", prose), "maths, code or a link was left as text"


@pytest.mark.parametrize("name", [name for name in SOLUTIONS if SOLUTIONS[name]])
def test_solutions_are_folded_and_open_on_a_click(page, name):
    page.goto((SITE / "notebooks" / f"{name}.html").as_uri())
    assert not [first for first in SOLUTIONS[name] if first in page.inner_text("article")]
    page.get_by_text("Show the solution").first.click()
    assert SOLUTIONS[name][0] in page.inner_text("article")


def test_search_finds_a_chapter_and_a_function(page):
    page.goto((SITE / "search.html").as_uri() + "?q=tilt")
    page.get_by_text("Search finished").wait_for()
    assert page.locator("#search-results a[href*='09_perspective_tilt']").count()
    assert page.locator("#search-results a[href*='geometry.tilt_angle']").count()


def test_search_finds_part_of_a_chinese_term(page):
    page.goto((SITE / "search.html").as_uri() + "?q=透视")
    page.get_by_text("Search finished").wait_for()
    assert "Glossary" in page.inner_text("#search-results")


def test_the_front_door_leads_to_every_chapter(page):
    page.goto((SITE / "index.html").as_uri())
    page.wait_for_url("**/docs/index.html")
    for path in NOTEBOOKS:
        assert page.locator(f"article a[href$='{path.stem}.html']").count()


def test_the_pdf_is_whole_and_its_contents_are_right():
    pages = [page.extract_text() for page in PdfReader(ROOT / "build" / "yoloaug.pdf").pages]
    squeezed = ["".join(page.split()) for page in pages]
    entries = re.findall(r"(?m)^(.+?) *(\d+)$", pages[1])
    assert len(entries) == len(PAGES) - 1  # all but the home page
    for title, number in entries:
        assert squeezed[int(number) - 1].startswith(number + "".join(title.split())), title
    text = "".join(squeezed)
    assert all(first.replace(" ", "") in text for firsts in SOLUTIONS.values() for first in firsts)
    assert "数据增强" in text
    assert not re.findall(r"\\[(\[]|\\displaystyle|\\begin\{", text), "maths was left as text"
