"""Saving samples, and augmenting a whole dataset on disk."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from yoloaug.checks import check_choice
from yoloaug.datasets.dataset import Dataset
from yoloaug.datasets.export import WRITERS, Export, Namer, make_writer
from yoloaug.datasets.images import ImageError, ImageFile
from yoloaug.datasets.output import Output
from yoloaug.datasets.parallel import check_whole, in_chunks
from yoloaug.datasets.splits import standard_name
from yoloaug.datasets.summary import DatasetError, Summary
from yoloaug.sample import Sample

Augmenter = Callable[..., Sample]  # called as a Pipeline is: (sample, seed=, pool=)


def save(
    samples: Iterable[Sample], folder: str | os.PathLike[str], format: str = "yolo", *, jobs: int = 1
) -> Summary:
    """Write a dataset, or any samples, to a new or empty folder, and return what had to be skipped or changed.

    Args:
        samples: A Dataset, a list, or a generator, whose first sample sets the names and kinds of label.
        format: "yolo", "voc", "coco" or "keras-yolo3".
        jobs: Processes that share the work on a Dataset.

    Warns once if the format cannot hold some of the labels.
    """
    check_choice(format, "format", WRITERS)
    if isinstance(samples, Dataset):
        summary = _save_dataset(samples, Output(folder), format, jobs)
    else:
        summary = _save_samples([samples] if isinstance(samples, Sample) else samples, Output(folder), format)
    summary.warn()
    return summary


def augment(
    dataset: Dataset,
    pipeline: Augmenter,
    folder: str | os.PathLike[str],
    format: str = "yolo",
    *,
    copies: int = 1,
    seed: int = 0,
    jobs: int = 1,
    split: str = "train",
    originals: bool = False,
    progress: bool = False,
) -> Summary:
    """Write `copies` draws of each image of `split`, copy the other splits, and return what was skipped.

    The files depend on `seed` and not on `jobs`. The same call again finishes a run that was stopped.

    Args:
        jobs: Processes that share the work, through joblib; -1 for one on each core.
        originals: Whether to copy the untouched images of `split` too.
        progress: Whether to show progress bars.
    """
    copies, seed = check_whole(copies, "copies", 1), check_whole(seed, "seed")
    if not isinstance(dataset, Dataset):
        raise TypeError("augment needs a Dataset from load(); for other samples, pass the results to save()")
    check_choice(format, "format", WRITERS)
    dataset.select(split)  # a wrong name should fail before every image has been checked
    output = Output(folder)
    readable, summary = _readable(dataset, output, jobs, progress)
    parts = {name: readable.select(name) for name in readable.splits}
    if (split := standard_name(split)) not in parts:
        raise DatasetError(f"no image of {split} can be read:\n{Summary(summary[:3]).details()}")
    plan: dict[str, list[int | None]] = {name: [None] for name in parts}
    plan[split] = [*[None] * originals, *range(copies)]
    run = {"copies": copies, "seed": seed, "split": split, "originals": bool(originals)}
    run["pipeline"] = _pipeline_digest(pipeline, parts[split])
    summary += _write(parts, plan, output, format, run, jobs, progress, pipeline, seed)
    summary.warn()
    return summary


def _save_samples(samples: Iterable[Sample], output: Output, format: str) -> Summary:
    rest = iter(samples)
    known = list(rest if isinstance(samples, list | tuple) else islice(rest, 1))
    if not known:
        raise DatasetError("there are no samples to save")
    writer = make_writer(format, known)
    output.check({Path(s.file.path).parent for s in known if isinstance(s.file, ImageFile)})
    output.claim(None)
    export, namer, summary, class_count = Export(writer, output), Namer(writer), Summary(), 1
    for sample in chain(known, rest):
        try:
            if sample.file:
                sample.file.read(8)
        except ImageError as error:
            summary.add("skipped: unreadable image", error)
            continue
        split = standard_name(sample.split or "train")
        summary += export.add(sample, split, namer.name(sample.path, split))
        class_count = max(class_count, sample.classes.max(initial=0) + 1)
    if not namer.stems:
        raise DatasetError(f"no image can be read:\n{Summary(summary[:3]).details()}")
    writer.names = writer.names or tuple(map(str, range(class_count)))
    export.finish(namer.stems, summary)
    return summary


def _save_dataset(dataset: Dataset, output: Output, format: str, jobs: int) -> Summary:
    readable, summary = _readable(dataset, output, jobs, False)
    once = replace(readable, entries=[entry._replace(splits=entry.splits[:1]) for entry in readable.entries])
    parts = {name: once.select(name) for name in once.splits}
    summary += _write(parts, {name: [None] for name in parts}, output, format, {}, jobs)
    return summary


def _readable(dataset: Dataset, output: Output, jobs: int, progress: bool) -> tuple[Dataset, Summary]:
    """Weed out unreadable images first, so that none is ever drawn as a partner in a mosaic."""
    output.check(dataset.folders)
    readable = dataset.checked(jobs, progress)
    summary = Summary(readable.summary[len(dataset.summary) :])
    if not readable:
        raise DatasetError(f"there is no readable image to save\n{Summary(summary[:3]).details()}".strip())
    return readable, summary


class _Job(NamedTuple):
    split: str
    position: int
    copy: int | None  # None for the image as it is
    stem: str


def _write(
    parts: dict[str, Dataset],
    plan: dict[str, list[int | None]],
    output: Output,
    format: str,
    run: dict[str, Any],
    jobs: int,
    progress: bool = False,
    pipeline: Augmenter | None = None,
    seed: int = 0,
) -> Summary:
    """Write the copies that `plan` lists for each split, but for those that an earlier run finished."""
    first = next(iter(parts.values()))
    writer = make_writer(format, [first[0]])
    writer.names, writer.keypoint_names = writer.names or ("0",), first.keypoint_names
    export, namer = Export(writer, output), Namer(writer)
    every = [
        _Job(split, position, copy, namer.name(entry.file.path, split, "" if copy is None else f"_aug{copy}"))
        for split, part in parts.items()
        for position, entry in enumerate(part.entries)
        for copy in plan[split]
    ]
    output.claim({"format": format, "source": _source_digest(parts), **run})
    waiting = [job for job in every if not export.has(job.split, job.stem)]
    summary = Summary()
    for notes in in_chunks(
        _do, waiting, (export, parts, pipeline, seed), jobs, "writing" if progress else None
    ):
        summary += notes
    export.finish(namer.stems, summary)
    return summary


def _do(job: _Job, export: Export, parts: dict[str, Dataset], pipeline: Augmenter, seed: int) -> Summary:
    part = parts[job.split]
    if job.copy is None:
        return export.add(part[job.position], job.split, job.stem, part.entries[job.position].extras)
    result = pipeline(part[job.position], seed=(seed, job.copy, job.position), pool=part)
    return export.add(result, job.split, job.stem)


def _source_digest(parts: dict[str, Dataset]) -> str:
    """Changes with any image, label or name, but not when the dataset is moved."""
    first = next(iter(parts.values()))
    digest = hashlib.sha256(repr((first.names, first.flip_index, first.keypoint_names)).encode())
    for column in first.objects:
        digest.update(b"" if column is None else column.tobytes())
    for split, part in parts.items():
        for entry in part.entries:
            extras = {key: value for key, value in (entry.extras or {}).items() if key != "yolo"}
            facts = split, Path(entry.file.path).name, entry.start, entry.stop, entry.digest, extras
            digest.update(ascii(facts).encode())
    return digest.hexdigest()


def _pipeline_digest(pipeline: Augmenter, pool: Dataset) -> str:
    """Functions among a pipeline's settings cannot be compared, so a few trial draws stand in for them.

    The trials also bring out a pipeline's errors, and compile its kernels, before any worker starts.
    """
    digest = hashlib.sha256(re.sub(r" at 0x\w+", "", repr(pipeline)).encode())
    for trial in range(8):
        result = pipeline(pool[trial % len(pool)], seed=trial, pool=pool)
        facts = result.trace.values, result.size, result.boxes.round(2).tolist()
        digest.update(json.dumps(facts).encode())
    return digest.hexdigest()
