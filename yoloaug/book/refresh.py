"""Run notebooks again and store their outputs: python -m yoloaug.book.refresh NOTEBOOK..."""

import argparse
import hashlib
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
FOLDED = {"source_hidden": True, "outputs_hidden": True}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> bool:
    """Run a notebook in its folder, and return whether its file changed. A failed run changes nothing."""
    before = path.read_text("utf-8")
    notebook = nbformat.reads(before, 4)  # type: ignore[no-untyped-call]
    client = NotebookClient(notebook, timeout=300, kernel_name="python3", coalesce_streams=True)
    client.execute(cwd=str(path.parent))
    tidy(notebook)
    after = nbformat.writes(notebook) + "\n"  # type: ignore[no-untyped-call]
    if after != before:
        draft = path.with_suffix(".tmp")
        draft.write_text(after, "utf-8", newline="\n")
        draft.replace(path)
    return bool(after != before)


def tidy(notebook: Any) -> None:
    """Remove all that differs from run to run, and fold the solutions."""
    notebook.metadata, notebook.nbformat_minor = METADATA, 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:10]
        tags = cell.metadata.get("tags", [])
        cell.metadata = {"tags": tags} if tags else {}
        if "solution" in tags:
            cell.metadata |= {"jupyter": FOLDED, "collapsed": True}
        for output in cell.get("outputs", []):
            # The widget dies with its kernel. Without it, every viewer shows the still picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="+", type=Path)
    failed = False
    for path in parser.parse_args().notebooks:
        start = time.perf_counter()
        try:
            outcome = "rewritten" if refresh(path) else "unchanged"
        except (CellExecutionError, OSError) as error:
            print(error, file=sys.stderr)
            failed, outcome = True, "FAILED"
        print(f"{path}: {outcome}, {time.perf_counter() - start:.1f} s")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
