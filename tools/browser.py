"""Headless Chromium, for the PDF and for tests."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")


@contextmanager
def chromium() -> Iterator[Page]:
    """A blank page in the browser that CHROMIUM names, or else in the one on PATH."""
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        raise SystemExit("Chromium is not on PATH. Install it, or set CHROMIUM to the path of Chrome.")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        page = browser.new_page()
        page.set_default_timeout(180_000)
        yield page


def open_typeset(page: Page, path: Path) -> None:
    """Open a file, and wait until its maths is typeset."""
    page.goto(path.resolve().as_uri())
    page.evaluate("async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }")
