"""Time what a reader waits for: the import, the first call, and a redraw of each slider in the book."""

import io
import os
import subprocess
import sys
import tempfile
import timeit
from contextlib import chdir, redirect_stdout
from pathlib import Path
from statistics import median

import matplotlib.pyplot as plt
import nbformat
from IPython.core.interactiveshell import InteractiveShell

from yoloaug import book
from yoloaug.book.sliders import Slider

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
FIRST_CALL = "photos = ya.examples(); ya.recipes.yolov5(degrees=10)(photos[0], 0, photos)"


def seconds_in_new_process(code, setup="", **environment):
    script = f"import time\n{setup}\nstart = time.perf_counter()\n{code}\nprint(time.perf_counter() - start)"
    return float(subprocess.check_output([sys.executable, "-c", script], env=os.environ | environment))


def redraws(path):
    """The median milliseconds that each slider of a chapter takes to draw and encode its picture."""
    found = {}

    def timed(function, **controls):
        slider = Slider(function, controls)
        found[function.__name__] = 1000 * median(
            timeit.repeat(lambda: slider.redraw(None), number=1, repeat=9)
        )

    book.slider = timed
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    last = max((n for n, cell in enumerate(cells) if "book.slider(" in cell), default=-1)
    namespace = {}
    with chdir(NOTEBOOKS), redirect_stdout(io.StringIO()):
        for cell in cells[: last + 1]:
            exec(cell, namespace)
            plt.close("all")
    return {f"{name} in chapter {path.name[:2]}": time for name, time in found.items()}


def main():
    print(f"import yoloaug: {median(seconds_in_new_process('import yoloaug') for _ in range(9)):.2f} s")
    with tempfile.TemporaryDirectory() as cache:
        for state in ("compiling", "cached"):
            seconds = seconds_in_new_process(FIRST_CALL, "import yoloaug as ya", NUMBA_CACHE_DIR=cache)
            print(f"First call, {state}: {seconds:.1f} s")
    plt.switch_backend("agg")
    InteractiveShell.instance()
    times = {
        name: time for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")) for name, time in redraws(path).items()
    }
    print(f"{len(times)} sliders: median {median(times.values()):.0f} ms. The slowest:")
    for name in sorted(times, key=times.get, reverse=True)[:8]:
        print(f"{times[name]:6.0f} ms  {name}")


if __name__ == "__main__":
    main()
