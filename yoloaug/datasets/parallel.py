"""Spreading work over joblib's workers, which may be local processes or a Dask cluster."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import cv2
import numpy as np

Result = TypeVar("Result")


def check_whole(value: Any, name: str, least: int = 0) -> int:
    """Return a seed or a count as an int. It never passes through a float, which would round a long seed."""
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} is {value!r}; it must be a whole number of at least {least}")
    return int(value)


def in_chunks(
    work: Callable[..., Result], items: Sequence[Any], shared: tuple[Any, ...], jobs: int, title: str | None
) -> Iterator[Result]:
    """Yield `work(item, *shared)` for each item in order, with a progress bar if there is a `title`."""
    import joblib
    from tqdm import tqdm

    if not isinstance(jobs, int) or jobs == 0:
        raise ValueError(f"jobs is {jobs!r}; it must be a number of processes, or -1 for one on each core")
    workers = min(joblib.effective_n_jobs(jobs), max(2, len(items) // 8))
    # `shared` is sent with every chunk, so the number of chunks must not grow with the dataset.
    length = max(8, len(items) // (32 * workers)) if workers > 1 else 8
    tasks = (
        joblib.delayed(_run)(work, items[start : start + length], shared)
        for start in range(0, len(items), length)
    )
    with tqdm(total=len(items), desc=title, unit=" images", disable=title is None or not items) as bar:
        for results in joblib.Parallel(workers, return_as="generator")(tasks):
            bar.update(len(results))
            yield from results


def _run(work: Callable[..., Result], items: Sequence[Any], shared: tuple[Any, ...]) -> list[Result]:
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)  # a job is one core
    try:
        return [work(item, *shared) for item in items]
    finally:
        cv2.setNumThreads(threads)
