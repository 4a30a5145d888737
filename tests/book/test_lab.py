import subprocess
import sys

SCRIPT = """
import importlib, pathlib, yoloaug
from numba.core.dispatcher import Dispatcher
from yoloaug.book.lab import compile_kernels

compile_kernels()
package = pathlib.Path(yoloaug.__file__).parent
for path in package.glob("*/*.py"):
    if "cache=True" in path.read_text("utf-8"):
        for name, value in vars(importlib.import_module(f"yoloaug.{path.parent.name}.{path.stem}")).items():
            if isinstance(value, Dispatcher) and value.stats.cache_path:
                print(name, bool(value.signatures))
"""


def test_set_up_compiles_every_cached_kernel():
    said = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True).stdout
    assert "adjust_hsv True" in said and "False" not in said, said
