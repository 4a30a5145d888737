"""The notebooks bite: each of three small faults in a copy of the module fails a chapter."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MUTATIONS = {
    "a flipped sign in the rotation": (
        "07",
        "matrices.py",
        "(cos, sin, 0), (-sin, cos, 0)",
        "(cos, -sin, 0), (sin, cos, 0)",
    ),
    "the other root of the quadratic": ("09", "tilt.py", "+ h * m.sqrt(radicand)", "- h * m.sqrt(radicand)"),
    "a lost half pixel": ("01", "matrices.py", "compose(_HALF_BACK, transform, _HALF_FORWARD)", "transform"),
}


@pytest.mark.parametrize(("chapter", "file", "right", "wrong"), MUTATIONS.values(), ids=MUTATIONS)
def test_a_chapter_fails(tmp_path, chapter, file, right, wrong):
    for folder in ("yoloaug", "data", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (notebook,) = tmp_path.glob(f"notebooks/{chapter}_*.ipynb")

    def nbval():
        command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "--color=no", notebook]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    control = nbval()
    assert control.returncode == 0, control.stdout

    module = tmp_path / "yoloaug" / "geometry" / file
    source = module.read_text("utf-8")
    assert source.count(right) == 1
    module.write_text(source.replace(right, wrong), "utf-8")
    mutant = nbval()
    assert mutant.returncode == 1
    assert "Not proved" in mutant.stdout or "They differ by" in mutant.stdout, "a claim must be what fails"
