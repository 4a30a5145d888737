"""Choose the other images that a mixing step needs."""

from collections.abc import Sequence

import numpy as np

from yoloaug.sample import Sample
from yoloaug.scene import Scene
from yoloaug.trace import Values

GUESSES = 1000


def partners(scene: Scene, values: Values, count: int) -> list[Scene]:
    """Draw `count` samples of the scene's own split from the pool, or in a replay fetch them again."""
    own, pool, rng = scene.sample, scene.run.pool, scene.run.rng
    if pool is None or not len(pool):
        raise ValueError("a step mixes images, so call the pipeline with pool=dataset (or a list of samples)")
    if rng is None:
        given = values["partners"]
        if np.shape(given) != (count,) or not all(index in range(len(pool)) for index in given):
            raise ValueError(
                f"partners is {given!r}; it must be a list of {count} places in the pool, from 0 to {len(pool) - 1}"
            )
        picks = [(index, pool[index]) for index in map(int, given)]
    else:
        picks = [_pick(pool, own.split, rng) for _ in range(count)]
    values["partners"] = [index for index, _ in picks]
    for index, other in picks:
        if other.split != own.split:
            raise ValueError(f"pool[{index}] is in split {other.split!r}; a partner must be in {own.split!r}")
        if other.names is not own.names and other.names and own.names and other.names != own.names:
            raise ValueError(f"pool[{index}] has the class names {other.names}; they must be {own.names}")
    return [Scene(other, scene.run) for _, other in picks]


def _pick(pool: Sequence[Sample], split: str | None, rng: np.random.Generator) -> tuple[int, Sample]:
    """Guess until the split matches, which needs no pass over the pool unless that split is very rare."""
    places: Sequence[int] = getattr(pool, "at_hand", range(len(pool)))
    for _ in range(GUESSES):
        index = places[int(rng.random() * len(places))]
        if (sample := pool[index]).split == split:
            return index, sample
    if not (matches := [index for index in range(len(pool)) if pool[index].split == split]):
        raise ValueError(
            f"the sample is in split {split!r}, but nothing in the pool is; splits are never mixed"
        )
    index = matches[rng.integers(len(matches))]
    return index, pool[index]
