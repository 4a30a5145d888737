"""Install as a user would, away from the clone, and run the whole book there."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted(path.name for path in (ROOT / "notebooks").glob("[0-9]*.ipynb"))
LITTER = [
    "notebooks/.ipynb_checkpoints/00-checkpoint.ipynb",
    "notebooks/Untitled.ipynb",
    "docs/.ipynb_checkpoints/install-checkpoint.md",
    "data/labels/train.cache",
    "yoloaug/__pycache__/kernel.nbi",
]


def run(*command, cwd, status=0):
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == status, done.stdout[-20_000:]
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """The working tree as it stands, committed to a repository of its own."""
    folder = tmp_path / "clone"
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "-m",
        "Copy",
        cwd=folder,
    )
    return folder


@pytest.fixture
def programs(tmp_path):
    """The bin folder of a new environment."""
    run(sys.executable, "-m", "venv", "environment", cwd=tmp_path)
    yield tmp_path / "environment" / "bin"
    shutil.rmtree(tmp_path / "environment")


def install(programs, requirement):
    """pip resolves what the package declares. The pins only keep tomorrow's releases out of this test."""
    pins = programs.parent / "pins.txt"
    pins.write_text((ROOT / "requirements" / "book.txt").read_text().replace("-headless==", "=="))
    run(programs / "pip", "install", "--no-compile", "--constraint", pins, requirement, cwd=programs)


def run_the_book(programs, folder, *options):
    run(programs / "yoloaug", "workbook", folder.name, "--no-open", *options, cwd=folder.parent)
    assert sorted(path.name for path in folder.glob("*.ipynb")) == CHAPTERS
    said = run(programs / "python", "-m", "pytest", "--nbval", "--nbval-current-env", *CHAPTERS, cwd=folder)
    assert " passed" in said and "skipped" not in said.splitlines()[-1]


def test_from_a_wheel(tmp_path, clone, programs):
    for name in LITTER:
        (clone / name).parent.mkdir(exist_ok=True)
        (clone / name).write_text("{}")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=clone)
    shutil.rmtree(clone)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"yoloaug/data/CREDITS.md", "yoloaug/py.typed"} <= set(archive.namelist())
        assert not [name for name in archive.namelist() if name.endswith(tuple(LITTER))]

    install(programs, str(wheel))
    assert not (programs / "jupyter").exists()
    use = "import yoloaug as ya; pool = ya.examples(); print(ya.recipes.yolov5()(pool[0], pool=pool).size)"
    assert run(programs / "python", "-c", use, cwd=tmp_path) == "(640, 640)\n"
    assert "[workbook]" in run(programs / "yoloaug", "workbook", "book", cwd=tmp_path, status=1)

    install(programs, f"{wheel}[workbook]")
    run_the_book(programs, tmp_path / "book")


def test_student_edition_from_a_git_url(tmp_path, clone, programs):
    install(programs, f"yoloaug[workbook] @ git+file://localhost{clone}")  # pip 23 needs a host
    shutil.rmtree(clone)
    run_the_book(programs, tmp_path / "book", "--student")
