import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from PIL import Image

import yoloaug as ya
from yoloaug.cli import main

DATA = ya.examples()[0].path.parents[2]


def run(*arguments):
    return main(list(map(str, arguments)))


def visible(folder):
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path: (folder / path).read_bytes() for path in files if not path.parts[0].startswith(".")}


def test_preview_can_be_repeated(tmp_path, capsys):
    for degrees in (0, 30):
        assert run("preview", DATA, tmp_path, "--size", 64, "--set", f"degrees={degrees}") == 0
    assert "200 draws lost" in capsys.readouterr().out
    for name in ("draws.jpg", "report.png"):
        with Image.open(tmp_path / name) as picture:
            assert len(set(picture.convert("L").tobytes())) > 50


def test_settings_reach_the_pipeline(tmp_path):
    (tmp_path / "hyp.yaml").write_text("lr0: 0.01\nmosaic: 0\nscale: 0\ntranslate: 0\nfliplr: 0\n")
    options = "--hyp", tmp_path / "hyp.yaml", "--set", "fliplr=1", "--size", 256, "--format", "coco"
    assert run("augment", DATA, tmp_path / "out", "--jobs", 1, *options) == 0
    (x1, _, x2, _), result = ya.examples()[0].boxes[0], ya.load(tmp_path / "out")[0]
    assert result.boxes[0, ::2] == pytest.approx([256 - x2 / 2, 256 - x1 / 2], abs=0.01)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing"], "does not exist"),
        ([DATA / "labels" / "train"], "say where with --images"),
        ([DATA, "--set", "turn=3"], "no setting 'turn'"),
        ([DATA, "--hyp", "missing.yaml"], "missing.yaml"),
        ([DATA, "--recipe", "keras-yolo3", "--hyp", "h.yaml"], "--hyp is for"),
        ([DATA, "--split", "test"], "has 'train', 'val': choose with --split"),
        ([DATA, "--jobs", "0"], "jobs is 0"),
    ],
)
def test_a_mistake_is_a_message_and_writes_nothing(tmp_path, capsys, arguments, message):
    assert run("augment", arguments[0], tmp_path / "out", *arguments[1:]) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("command", ["preview", "augment"])
def test_an_unreadable_image_is_named(tmp_path, capsys, command):
    source = shutil.copytree(DATA, tmp_path / "source")
    (source / "images/train/cat.jpg").write_bytes(b"")
    assert run(command, source, tmp_path / "out", "--size", 64) == 0
    assert "cat.jpg: it is damaged" in capsys.readouterr().err


def started(out, options):
    """Start an export in a process group of its own, and return once ten images are written."""
    code = "from yoloaug.cli import main; raise SystemExit(main())"
    command = [sys.executable, "-c", code, "augment", DATA, out, *map(str, options)]
    process = subprocess.Popen(command, start_new_session=True, stderr=subprocess.PIPE)
    while process.poll() is None and len(list(out.glob("images/train/*"))) < 10:
        time.sleep(0.002)
    return process


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_terminated_run_takes_its_workers_along(tmp_path):
    with started(tmp_path, ["--size", 96, "--copies", 500, "--jobs", 2]) as process:
        process.terminate()
        errors = process.communicate(timeout=60)[1]  # a worker that lived on would hold the pipe open
    assert process.returncode == 130
    assert b"the same command again" in errors


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.parametrize(("format", "jobs"), [("yolo", 2), ("coco", 1)])
def test_a_killed_run_is_finished_by_the_next(tmp_path, format, jobs):
    out, options = tmp_path / "out", ["--size", 96, "--copies", 100, "--format", format, "--jobs", jobs]
    with started(out, options) as process:
        os.killpg(process.pid, signal.SIGKILL)
    left, times = visible(out), {path: path.stat().st_mtime_ns for path in out.glob("images/train/*")}
    assert 10 <= len(times) < 400
    assert format == "coco" or all((out / f"labels/train/{path.stem}.txt").exists() for path in times)

    with pytest.raises(ValueError, match="export that was stopped"):
        ya.load(out)

    assert run("augment", DATA, out, *options) == run("augment", DATA, tmp_path / "whole", *options) == 0
    assert left.items() < visible(out).items()
    assert visible(out) == visible(tmp_path / "whole")
    assert times == {path: path.stat().st_mtime_ns for path in times}
    assert not (out / ".yoloaug-unfinished").exists()
