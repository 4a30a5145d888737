"""The `yoloaug` command."""

import argparse
import re
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import Any

from yoloaug import recipes
from yoloaug.book import workbook
from yoloaug.datasets import Dataset, DatasetWarning, Summary, augment, load
from yoloaug.datasets.loading import READERS
from yoloaug.datasets.output import Output
from yoloaug.datasets.yolo import TASKS
from yoloaug.pipeline import Pipeline
from yoloaug.recipes.hyperparameters import HYPERPARAMETERS

PREVIEW_POOL = 200  # images that a preview draws from
_OPTION_FOR = {name: f"--{name}" for name in ("images", "names", "split", "task")} | {
    "format": "--source-format"
}
_EXAMPLES = """examples:
  yoloaug preview my_dataset --set degrees=10 --set mosaic=0
  yoloaug augment my_dataset/data.yaml augmented --copies 3 --hyp hyp.yaml
  yoloaug augment instances_train.json augmented --images photos --format coco"""


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    arguments = _parser().parse_args(argv)
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # or the workers would outlive us
    try:
        with warnings.catch_warnings(action="ignore", category=DatasetWarning):  # summaries are printed
            return int(arguments.run(arguments))
    except (ValueError, OSError) as error:
        message = re.sub(
            rf"\b({'|'.join(_OPTION_FOR)})=(?=$|[ ,\n])", lambda m: _OPTION_FOR[m[1]], str(error)
        )
        print(f"yoloaug: {message}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("yoloaug: stopped; the same command again finishes the job", file=sys.stderr)
        return 130
    finally:
        signal.signal(signal.SIGTERM, usual)


def _parser() -> argparse.ArgumentParser:
    layout: dict[str, Any] = {"formatter_class": argparse.RawDescriptionHelpFormatter, "epilog": _EXAMPLES}
    parser = argparse.ArgumentParser("yoloaug", description="Augment images with their labels.", **layout)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    preview = commands.add_parser(
        "preview",
        help="picture some draws, and count the labels that they lose",
        description="Write draws.jpg, a grid of originals and draws with their labels, and report.png,\n"
        "which plots the labels lost and the box sizes. A later preview replaces both.",
        **layout,
    )
    _add_shared_options(preview)
    preview.add_argument(
        "output",
        metavar="OUTPUT",
        nargs="?",
        default="yoloaug-preview",
        help="a folder (default: %(default)s)",
    )
    preview.add_argument("--rows", type=_whole, default=4, metavar="N", help="images shown (default: 4)")
    preview.add_argument("--draws", type=_whole, default=3, metavar="N", help="draws of each (default: 3)")
    preview.set_defaults(run=_preview)

    export = commands.add_parser(
        "augment",
        help="write augmented copies of a dataset, with their labels",
        description="Augment the training split, and copy the others unchanged. The source is never written to.\n"
        "If a run is stopped, the same command finishes it.",
        **layout,
    )
    _add_shared_options(export)
    export.add_argument("output", metavar="OUTPUT", help="a new or empty folder")
    export.add_argument(
        "--copies", type=_whole, default=1, metavar="N", help="draws of each image (default: 1)"
    )
    export.add_argument("--originals", action="store_true", help="also copy the untouched training images")
    export.add_argument("--format", choices=READERS, default="yolo", help="of the output (default: yolo)")
    export.add_argument(
        "--jobs",
        type=int,
        default=-1,
        metavar="N",
        help="processes, which never change the result (default: one a core)",
    )
    export.set_defaults(run=_augment)

    workbook.add_command(commands)
    return parser


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="SOURCE", help="a dataset's folder, or its .yaml, .data, .json or .txt"
    )
    add = parser.add_argument_group("the source").add_argument
    add("--images", metavar="DIR", help="the folder of images, if it is not with the labels")
    add("--names", metavar="FILE", help="class names, one a line, if the dataset lacks them")
    add("--split", default="train", metavar="NAME", help="the split to augment (default: train)")
    add("--task", choices=TASKS, help="keep only this kind of label (default: all that there are)")
    add("--source-format", choices=READERS, help="for a folder that holds more than one")
    add("--details", action="store_true", help="give the file and line of all that is skipped or repaired")
    add = parser.add_argument_group("the pipeline").add_argument
    add("--recipe", choices=("yolov5", "keras-yolo3"), default="yolov5", help="(default: yolov5)")
    add("--size", type=_whole, metavar="PIXELS", help="of the square canvas (default: 640; keras-yolo3: 416)")
    add("--hyp", metavar="FILE", help="a YOLOv5 hyp.yaml")
    add(
        "--set",
        type=_setting,
        action="append",
        default=[],
        metavar="NAME=NUMBER",
        help=f"one setting, which overrides --hyp; may be repeated. yolov5 has {', '.join(HYPERPARAMETERS)}; "
        "keras-yolo3 has jitter, hue, sat, val",
    )
    add(
        "--seed",
        type=lambda text: _whole(text, 0),
        default=0,
        metavar="N",
        help="the same seed gives the same files (default: 0)",
    )


def _whole(text: str, least: int = 1) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least {least}")
    return int(text)


def _setting(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name.strip(), float(value)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=NUMBER, such as degrees=10") from None


def _pipeline(arguments: argparse.Namespace) -> Pipeline:
    settings: dict[str, Any] = dict(arguments.set)
    known = HYPERPARAMETERS if arguments.recipe == "yolov5" else ("jitter", "hue", "sat", "val")
    if unknown := sorted(settings.keys() - known):
        raise ValueError(f"{arguments.recipe} has no setting {unknown[0]!r}; it has {', '.join(known)}")
    if arguments.size:
        settings["size"] = arguments.size
    if arguments.recipe == "yolov5":
        return recipes.yolov5(hyp=arguments.hyp, **settings)
    if arguments.hyp:
        raise ValueError("--hyp is for the yolov5 recipe; give keras-yolo3 its settings with --set")
    return recipes.keras_yolo3(**settings)


def _load(arguments: argparse.Namespace) -> Dataset:
    options = {"format": arguments.source_format, "task": arguments.task}
    dataset = load(arguments.source, None, arguments.images, arguments.names, **options)
    print(dataset)
    _print_summary(dataset.summary, arguments.details)
    return dataset


def _print_summary(summary: Summary, details: bool) -> None:
    """Unreadable images are always named."""
    named = Summary(note for note in summary if details or "unreadable" in note.kind)
    if named:
        print(named.details(), file=sys.stderr)
    if summary:
        print(
            summary, *["(--details names each file)"] * (len(named) < len(summary)), sep="\n", file=sys.stderr
        )


def _preview(arguments: argparse.Namespace) -> int:
    from yoloaug.plot import grid
    from yoloaug.plot.report import report

    pipeline, dataset, output = _pipeline(arguments), _load(arguments), Output(arguments.output)
    output.check(dataset.folders)
    part = dataset.select(arguments.split)
    pool = part[:: -(-len(part) // PREVIEW_POOL)].checked()
    _print_summary(Summary(pool.summary[len(dataset.summary) :]), arguments.details)
    found = report(pipeline, pool, seed=arguments.seed)
    output.claim({"preview": True})
    output.tidy()
    shown = pool[:: max(1, len(pool) // arguments.rows)][: arguments.rows]
    grid(pipeline, shown, arguments.draws, arguments.seed, pool, output.folder / "draws.jpg", outlines=True)
    found.figure().savefig(output.folder / "report.png")
    print(f"{found}\nWrote draws.jpg and report.png to {arguments.output}")
    return 0


def _augment(arguments: argparse.Namespace) -> int:
    pipeline, dataset = _pipeline(arguments), _load(arguments)
    options = {name: getattr(arguments, name) for name in ("copies", "seed", "jobs", "split", "originals")}
    summary = augment(dataset, pipeline, arguments.output, arguments.format, progress=True, **options)
    _print_summary(summary, arguments.details)
    print(f"Wrote the {arguments.format} dataset to {arguments.output}")
    return 0
