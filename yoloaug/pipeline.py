"""Draw, fold, apply once."""

import os
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from yoloaug.checks import check_choice, check_number
from yoloaug.labels import BOX_RULES, Filter
from yoloaug.sample import Sample
from yoloaug.scene import Run, Scene
from yoloaug.steps.base import Step, check_steps, run_steps
from yoloaug.trace import Source, Trace, Values

Seed = int | Sequence[int] | np.random.Generator | None
INTERPOLATIONS = ("bilinear", "bicubic", "nearest")


@lru_cache(1)
def _unseeded(process: int) -> np.random.Generator:
    """Making a generator costs more than a small step. A forked worker must still get one of its own."""
    return np.random.default_rng()


class Pipeline:
    """Steps applied in order. A run of geometric steps is multiplied into one matrix and resampled once.

    Labels travel as outlines, and are enclosed and filtered at the end. Only three things cut pixels and
    labels: a crop or mosaic tile, the canvas when a colour or blending step needs pixels, and the last canvas.

    Args:
        box_rule: What a box without a polygon is taken to hold: "rounded", "ellipse" or "corners".
        filter: The thresholds for keeping a label.
        fill: The padding, in levels out of 255 whatever the dtype: one grey, RGB or RGBA.
        interpolation: "bilinear", "bicubic" or "nearest". The first two average before a shrink beyond 2×.

    >>> import yoloaug as ya
    >>> sample = ya.Sample(np.zeros((480, 640, 3), np.uint8), [[0, 0, 100, 100]])
    >>> Pipeline([ya.Flip()])(sample).boxes
    array([[540.,   0., 640., 100.]])
    """

    def __init__(
        self,
        steps: Iterable[Step],
        box_rule: str = "rounded",
        *,
        filter: Filter = Filter(),
        fill: float | Sequence[float] = 114,
        interpolation: str = "bilinear",
    ) -> None:
        self.steps = check_steps(steps)
        self.box_rule = check_choice(box_rule, "box_rule", BOX_RULES)
        self.interpolation = check_choice(interpolation, "interpolation", INTERPOLATIONS)
        self.fill = tuple(check_number(level, "a level of fill", 0, 255) for level in np.ravel(fill).tolist())
        if len(self.fill) not in (1, 3, 4):
            raise ValueError(f"fill is {fill!r}; it must be one grey level, RGB or RGBA")
        if not isinstance(filter, Filter):
            raise TypeError(f"filter is {filter!r}; it must be a ya.Filter")
        self.filter = filter

    def __call__(self, sample: Sample, seed: Seed = None, pool: Sequence[Sample] | None = None) -> Sample:
        """Return a new sample, with its `trace`. The input is never changed.

        Args:
            seed: The same seed gives the same result; without one, draws are fresh.
            pool: The samples that mixing steps may take partners from.
        """
        rng = _unseeded(os.getpid()) if seed is None else np.random.default_rng(seed)
        return self._run(sample, rng, None, pool)

    def replay(
        self, sample: Sample, values: Sequence[Values | None], pool: Sequence[Sample] | None = None
    ) -> Sample:
        """Apply the `values` of a trace, or your own: a dict for each step, or None to skip it."""
        return self._run(sample, None, values, pool)

    def _run(
        self,
        sample: Sample,
        rng: np.random.Generator | None,
        given: Sequence[Values | None] | None,
        pool: Sequence[Sample] | None,
    ) -> Sample:
        from yoloaug.labels.gather import gather

        if not isinstance(sample, Sample):
            raise TypeError(
                f"got a {type(sample).__name__}; a pipeline takes ya.Sample(image, boxes, classes)"
            )
        scene = Scene(sample, Run(rng, pool, self.fill, self.interpolation))
        values = run_steps(self.steps, scene, given)
        image = scene.pixels()
        if scene.untouched:
            image = image.copy()
        labels, fates = gather(scene.labelled, scene.size, self.box_rule, self.filter)
        sources = [Source(layer.sample.path, layer.sample.size, layer.matrix) for layer in scene.labelled]
        return sample.with_result(image, trace=Trace(values, sources, fates), **labels)

    def __repr__(self) -> str:
        steps = "".join(f"    {step!r},\n" for step in self.steps)
        options = f"filter={self.filter}, fill={self.fill}, interpolation={self.interpolation!r}"
        return f"Pipeline([\n{steps}], box_rule={self.box_rule!r}, {options})"
