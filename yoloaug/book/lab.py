"""Open the book in JupyterLab. In a clone: python -m yoloaug.book.lab [JUPYTERLAB OPTION]..."""

import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import yoloaug as ya


def compile_kernels() -> None:
    """Run each numba kernel once, so that no chapter waits for the compiler. Later calls find them on disk."""
    pool = list(ya.examples())
    steps = [ya.CopyPaste(1), ya.Mosaic(128), ya.Rotate(20), ya.Tilt(0.8), ya.HSV(hue=0.1)]
    pipelines = [
        ya.Pipeline(steps),
        ya.Pipeline(steps[2:]),
        ya.Pipeline([ya.Scale(0.3), ya.Rotate(20), ya.Contrast(1.2), ya.Gamma(2)], interpolation="bicubic"),
        ya.recipes.keras_yolo3(),
    ]
    for sample in (pool[0], pool[0].replace(polygons=None)):
        for pipeline in pipelines:
            pipeline(sample, seed=0, pool=pool)


def open_lab(root: Path, chapter: Path, options: Sequence[str] = ()) -> None:
    """Serve the folder `root`, starting at `chapter` within it, until the reader stops the server."""
    from jupyterlab.labapp import main

    print("Preparing the compiled code, which is slow only the first time.", flush=True)
    compile_kernels()
    main(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={root.resolve()}",
            f"--LabApp.default_url=/lab/tree/{quote(chapter.as_posix())}",
            "--allow-root",  # as in a container; the server still listens on localhost only, behind a token
            *options,
        ]
    )


if __name__ == "__main__":
    open_lab(Path(), min(Path("notebooks").glob("[0-9]*.ipynb")), sys.argv[1:])
